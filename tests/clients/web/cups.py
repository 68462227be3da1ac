"""Reading the cups of a game with secrets off the page."""

from playwright.sync_api import expect

CUPS = """() => Object.fromEntries([...document.querySelectorAll(".cup")].map((cup) => [
  cup.querySelector(".name").textContent,
  [...cup.querySelectorAll(".die")].map((die) => Number(die.ariaLabel ?? die.querySelectorAll(".pip").length)),
]))"""

# Notes every state of the cups, so that one that showed for an instant is not missed.
RECORD = f"""window.cupsShown = [];
new MutationObserver(() => {{
  const cups = ({CUPS})();
  if (JSON.stringify(cups) !== JSON.stringify(cupsShown.at(-1))) cupsShown.push(cups);
}}).observe(document, {{ subtree: true, childList: true, attributes: true }});"""


def cups(visitor):
    """Each holder's faces, with 0 for a die that is face down."""
    return visitor.page.evaluate(CUPS)


def record_cups(visitor):
    """Call it before the page loads. The function that it returns gives all the cups shown since the last load."""
    visitor.page.add_init_script(RECORD)
    return lambda: visitor.page.evaluate("cupsShown")


def sees_dice(visitor, *, up, down):
    expect(visitor.page.locator(".cup .die[aria-label]")).to_have_count(up)
    expect(visitor.page.locator(".cup .die.down")).to_have_count(down)


def shaken(transcript, names):
    """The true cups of each round."""
    return [
        {
            name: cup
            for seat, name in enumerate(names)
            if (cup := sorted(roll["face"] for roll in move["rolls"] if roll["seen_by"] == [seat]))
        }
        for move in transcript["moves"]
        if move["rolls"]
    ]


def seen_by(viewer, whole):
    return {name: cup if name == viewer else [0] * len(cup) for name, cup in whole.items()}
