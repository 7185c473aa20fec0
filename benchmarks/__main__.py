"""Runs the benchmarks and prints each figure beside its target. The exit status is 1 if one falls short."""

import argparse
import os
import platform
from importlib import import_module
from pathlib import Path

from benchmarks.common import Measurement


def areas() -> list[str]:
    """The modules that define `run()`."""
    modules = sorted(Path(__file__).parent.glob("[!_]*.py"))
    return [module.stem for module in modules if "\ndef run(" in module.read_text(encoding="utf-8")]


def line(found: Measurement) -> str:
    verdict = (
        "" if found.at_most is None else f"{'met' if found.met else 'FALLS SHORT'}: at most {found.at_most:g}"
    )
    figure = f"{found.value:,.0f}" if abs(found.value) >= 100 else f"{found.value:.3g}"
    return f"  {found.name:<58} {figure:>9} {found.unit:<9} {verdict:<24} {found.note}".rstrip()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("areas", nargs="*", help=f"any of {', '.join(areas())}; by default all")
    chosen = parser.parse_args().areas or areas()
    if unknown := set(chosen) - set(areas()):
        parser.error(f"no such area: {', '.join(sorted(unknown))}")
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    all_met = True
    for area in chosen:
        print(f"\n{area}", flush=True)
        for found in import_module(f"benchmarks.{area}").run():
            print(line(found), flush=True)
            all_met &= found.met
    return 0 if all_met else 1


if __name__ == "__main__":
    raise SystemExit(main())
