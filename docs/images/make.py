"""Takes the README's screenshots again: `python -m docs.images.make`, with the test extra installed."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from resleeve.formats.characters import to_document
from resleeve.library.starter import ready_characters
from tests.server.pages.devices import LAPTOP, PHONE, Device, launch
from tests.server.pages.fight.scene import Scene
from tests.server.pages.phone import Phone
from tests.server.running import Server, ok

FOLDER = Path(__file__).parent
GAP = 24


def shot(device):
    device.settle()
    return Image.open(io.BytesIO(device.page.screenshot(animations="disabled")))


def save(image, name):
    image.convert("RGB").quantize(256, dither=Image.Dither.NONE).save(FOLDER / name, optimize=True)


def party(owner, ruleset, name, **options):
    campaign = owner.campaign(ruleset, name, options=options)
    ready = ready_characters(ruleset)
    return campaign, {key: owner.character(campaign, to_document(one)) for key, one in ready.items()}


def sheets(server, chromium):
    owner = server.owner
    _, brass = party(owner, "phasesix", "Gaslight and Brass", epoch="victorian")
    light = Device(chromium, server.url).open(server.link).open(f"/characters/{brass['barnaby']}")
    light.press("Mechanics")
    light.page.locator(".tray").wait_for()
    phones = [shot(light)]
    light.page.reload()
    light.tab("body")
    light.section("strain").evaluate("section => scrollBy(0, section.getBoundingClientRect().top - 12)")
    phones.append(shot(light))

    scene = Scene(owner, "eclipse", "Cold Storage")
    juno, foe = scene.party[1], scene.foes[0]
    scene.start(*scene.party, *scene.foes[:2]).go_to(juno)
    dark = Phone(Device(chromium, server.url, color_scheme="dark"), owner, scene.id, juno)
    phones.append(shot(dark.device))
    ok(owner.act(juno, "attack", weapon="Dockside Pistol", target=scene.foes[1], dice=[3, 4, 2]))
    scene.go_to(foe)
    ok(owner.act(foe, "attack", weapon="punch", target=juno, dice=[2, 3, 3]))
    dark.reload()
    phones.append(shot(dark.device))
    row = Image.new("RGB", (len(phones) * (PHONE["width"] + GAP) - GAP, PHONE["height"]), "white")
    for index, phone in enumerate(phones):
        row.paste(phone, (index * (PHONE["width"] + GAP), 0))
    save(row, "phones.png")


def fight(server, chromium):
    scene = Scene(server.owner, "eclipse", "Cold Storage")
    imre, juno = scene.party
    scene.foes += [*scene.add_foes("patent-hound"), *scene.add_foes("hull-sniper", hidden=True)]
    scene.start().go_to(scene.foes[0]).hurt(scene.foes[1], 5)
    scene.hurt(juno, 2)
    ok(scene.gm.act(imre, "add_effect", name="Dazzled", rounds=5))
    laptop = Device(chromium, server.url, LAPTOP).open(server.link).open(scene.url)
    laptop.press("All 4 attack")
    scene.go_to(scene.foes[0])
    save(shot(laptop.open(scene.url)), "fight.png")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data, "data")) as server,
        sync_playwright() as run,
    ):
        chromium = launch(run)
        fight(server, chromium)
        sheets(server, chromium)
