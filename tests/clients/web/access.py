"""Checking that a screen works for everyone."""

from tests.clients.web.visitor import SETTLED, WEB

LONG_NAME = "W" * 40
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1200, "height": 800}
AXE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""
# The page clips what hangs over its edge, so its own width would not tell. The strip of hints scrolls sideways.
OVERHANG = """() => [...document.querySelectorAll("body *:not(svg *, .hints ol *, .sheet *)")]
  .filter((element) => element.checkVisibility() && element.getBoundingClientRect().right > innerWidth + 0.5)
  .map((element) => element.outerHTML.slice(0, 120))"""
UNCOVERED = """(selector) => [...document.querySelectorAll(selector)].map((element) => {
  const { x, width, top, bottom } = element.getBoundingClientRect();
  return [top + 3, bottom - 3].every((y) => element.contains(document.elementFromPoint(x + width / 2, y)));
})"""


def audit(visitor):
    """The screen as it stands has no finding of axe at all, and nothing hangs over its edge."""
    page = visitor.page
    if not page.evaluate("'axe' in window"):
        page.evaluate((WEB / "node_modules/axe-core/axe.min.js").read_text())
    for size, scheme in ((PHONE, "dark"), (DESKTOP, "light")):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        findings = page.evaluate(OVERHANG) + page.evaluate(AXE)
        assert not findings, "\n".join(findings)


def uncovered(visitor, selector):
    """For each such element, whether a finger would find it at its top and at its foot, with no scrolling."""
    # In one call, since the page can start to settle again between two, and then no finger finds a button.
    return visitor.page.evaluate(f"(selector) => ({SETTLED})().then(() => ({UNCOVERED})(selector))", selector)
