"""What a client relies on in a session's view, before any seat has checked it."""

from typing import Any, TypeGuard

from ..documents import Update


def view_defect(answer: Any, after: int | None = None) -> str | None:
    """Why the answer is no view whose updates run from `after` to its version, if it is not."""
    version, updates = answer.get("version"), answer.get("updates")
    shaped = has(answer, {"status": str, "commitment": str, "version": int, "seats": list, "updates": list})
    stated = has(answer.get("state"), {"moves_made": int, "position": dict})
    if not (shaped and stated and all(map(is_update, updates))):
        return "the answer is not a view of a session"
    first = version - len(updates) if after is None else after
    if version != first + len(updates) or any(update["version"] != n for n, update in enumerate(updates, first + 1)):
        return f"the answer does not have every update from version {first} to {version}"
    return None


def outlook(view: Any) -> str:
    """What can change in a view with no update: its deadline, and the seats that its lock waits for."""
    seats = view["lock"]["waiting_for"] if has(view.get("lock"), {"waiting_for": list}) else []
    return f"{view.get('move_deadline') or ''} {','.join(map(str, seats))}"


def is_update(update: Any) -> TypeGuard[Update]:
    if not has(update, {"version": int, "status": str, "rolls": list, "events": list}):
        return False
    # Dice with no move's number would be shown, and could never be checked.
    return has(update, {"move": int}) or not (update["rolls"] or "action" in update or "move" in update)


def has(document: object, shape: dict[str, type]) -> bool:
    return isinstance(document, dict) and all(type(document.get(name)) is kind for name, kind in shape.items())
