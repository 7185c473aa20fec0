"""Resleeve as its users get it: built into a wheel, and installed away from the checkout."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def files_in(folder):
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in found if "__pycache__" not in path.parts}


def test_the_wheel_holds_everything_and_works(tmp_path):
    site = tmp_path / "site"
    install = ["install", "--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--quiet"]
    subprocess.run([sys.executable, "-m", "pip", *install, "--target", site, ROOT], check=True)
    assert files_in(site / "resleeve") == files_in(ROOT / "src" / "resleeve")
    environment = {**os.environ, "PYTHONPATH": str(site)}

    def python(*words):
        return subprocess.check_output(
            [sys.executable, *words], cwd=tmp_path, env=environment, encoding="utf-8"
        )

    assert python("-c", "import resleeve; print(resleeve.__file__)").startswith(str(site))
    command = site / "bin" / "resleeve"
    python(command, "new", "eclipse", "Kestrel")
    python(command, "act", "kestrel.yaml", "buy_morph", "morph=guest-account")
    assert "gespeichert" in python(command, "export", "kestrel.yaml", "--to", "pdf", "--language", "de")
    assert (tmp_path / "kestrel.pdf").read_bytes().startswith(b"%PDF")
