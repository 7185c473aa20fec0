"""German on a phone: no word is cut without a hyphen, and nothing sticks out of its box or the screen."""

import pytest

from resleeve.formats.characters import to_document
from resleeve.library.starter import ready_characters
from tests.server.running import ok

FAULTS = """() => {
  const faults = new Set();
  const root = document.querySelector("dialog[open]") ?? document.body;
  const rects = (node, start, end) => {
    const range = document.createRange();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((rect) => rect.width > 0.5);
  };
  const clipped = (element) => {
    for (; element && element !== root; element = element.parentElement) {
      const style = getComputedStyle(element);
      if (style.clipPath !== "none" || style.textOverflow === "ellipsis") return true;
      if (element.matches(".chips, .scroll, .skip, svg")) return true;
    }
    return false;
  };
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    const parent = node.parentElement;
    if (!parent.checkVisibility() || clipped(parent)) continue;
    let block = parent;
    while (["inline", "contents"].includes(getComputedStyle(block).display)) block = block.parentElement;
    const boxes = [block, block.closest(".tile, .button, .card, .places > *") ?? block];
    const edges = boxes.map((box) => box.getBoundingClientRect());
    // A soft hyphen ends a match, so a break there is no fault.
    for (const word of node.data.matchAll(/\\p{L}{2,}/gu)) {
      const parts = rects(node, word.index, word.index + word[0].length);
      if (parts.some((part) => Math.abs(part.top - parts.at(-1).top) > 4)) faults.add(`cut: ${word[0]}`);
      const beyond = (part) => edges.some((edge) => part.right > edge.right + 1 || part.left < edge.left - 1);
      if (parts.some((part) => beyond(part) || part.right > innerWidth)) faults.add(`sticks out: ${word[0]}`);
    }
    const lines = new Set(rects(node, 0, node.length).map((rect) => Math.round(rect.top))).size;
    if (lines > 3 && node.data.trim().length / lines < 12) faults.add(`squeezed: ${node.data.trim()}`);
  }
  if (Math.max(document.documentElement.scrollWidth, root.scrollWidth) > innerWidth) faults.add("too wide");
  return [...faults];
}"""

STEPS = {
    "phasesix": ("lineage", "templates", "implants", "gear", "review"),
    "eclipse": ("attributes", "traits", "skills", "morph", "implants", "gear", "review"),
}
TROUBLE = {
    "phasesix": [
        {"do": "start_fight"},
        {"do": "change_health", "wounds": 3},
        {"do": "check", "attribute": "logic"},
    ],
    "eclipse": [
        {"do": "start_fight"},
        {"do": "shake", "stress": 40},
        {"do": "fright", "dice": [6, 6, 5, 3, 3, 3]},
    ],
}
AIMS = {"phasesix": "strength", "eclipse": "per"}


@pytest.mark.parametrize("ruleset", STEPS)
def test_german_fits_a_phone(server, device, ruleset):
    campaign = server.owner.campaign(ruleset)
    ready = [server.owner.character(campaign, to_document(one)) for one in ready_characters(ruleset).values()]
    fresh = server.owner.character(campaign, {"ruleset": ruleset, "name": "Neu", "creating": True})
    if ruleset == "eclipse":
        ok(server.owner.act(ready[1], "backup", label="Frühling"))
        ok(server.owner.act(ready[1], "give_points", amount=9))
        ok(server.owner.act(ready[1], "set_skill", name="Acting", points=8))
    device().join(server.owner.invite(campaign).link["url"], "Annemarie Oberhauser")
    for step in TROUBLE[ruleset]:
        ok(server.owner.api("POST", f"/characters/{ready[0]}/actions", step))
    phone, faults = device(locale="de-DE").open(server.link), {}

    def look(name):
        phone.settle()
        phone.page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
        if found := phone.page.evaluate(FAULTS):
            faults[name] = found

    def look_at_dialog(url):
        phone.page.evaluate("(url) => htmx.ajax('GET', url, { target: '#dialog-body' })", url)
        look(url)
        phone.close()

    def look_at_dialogs():
        """One of each kind that the page offers."""
        urls = phone.page.eval_on_selector_all("[data-open]", "(all) => all.map((one) => one.dataset.open)")
        for url in {url.split("%2C")[0].split("&")[0].split("key=")[0]: url for url in urls}.values():
            look_at_dialog(url)

    table, sheet = f"/campaigns/{campaign}", f"/characters/{ready[1]}"
    for path in ("/", table, *(f"{table}/{page}" for page in ("people", "settings", "catalogue/homebrew"))):
        phone.open(path)
        look(path)
        look_at_dialogs()
    pages = [f"{table}/{page}" for page in ("new", "catalogue", "catalogue/libraries", "advice")]
    pages += [f"/characters/{fresh}/build?step={step}" for step in STEPS[ruleset]]
    pages += [f"{sheet}/advice?aim={AIMS[ruleset]}&weight=1&budget=9000", f"{sheet}/advice/odds"]
    pages += [f"{sheet}/advice/morphs", f"{table}/advice/adventure"] * (ruleset == "eclipse")
    for path in pages:
        phone.open(path).page.locator("#answer .working").wait_for(state="detached")
        look(path)
    for character in ready:
        phone.open(f"/characters/{character}")
        for tab in ("body", "fight", "gear", "story", "log", "play"):
            phone.tab(tab)
            look(f"{character} {tab}")
    look_at_dialogs()
    assert faults == {}
