"""Turning a slip in a user's room or painter into an error that says whose it is."""

from undercroft.dungeon.floor import Floor
from undercroft.model.errors import UndercroftError, quote, suggestion

#: What a floor raises for a cell out of bounds, or a name that it does not know.
MISTAKES = (IndexError, OverflowError, KeyError)


def blame(who: str, mistake: Exception, floor: Floor) -> UndercroftError:
    if not isinstance(mistake, KeyError):
        return UndercroftError(f"{who} painted out of bounds: {mistake}. Draw only within `floor.bounds`.")
    name = mistake.args[0] if mistake.args else ""
    known = [*floor.ids, *floor.content.kinds, *floor.content.tables]
    return UndercroftError(
        f"{who} asked for {quote(name)}, which is no tile, kind or table. {suggestion(name, known)}"
    )
