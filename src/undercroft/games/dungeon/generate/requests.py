"""Refusing what no dungeon can be, with the reason."""

from undercroft.games.dungeon.generate.content import DungeonContent
from undercroft.games.dungeon.pack.rows import MOST_LOCKS
from undercroft.model.errors import UndercroftError, quote, unknown
from undercroft.model.options import Options

SIZES = range(2, 201)


def check_request(options: Options, content: DungeonContent) -> None:
    if options.branch not in (0, 1):
        raise UndercroftError(f"There is no branch {quote(options.branch)}. Choose 0, or 1 for the mine.")
    if options.branch and content.world.mine is None:
        raise UndercroftError("This pack has no mine, which is branch 1. Leave the branch out.")
    if content.is_blank and (options.challenges or options.history.remains is not None):
        raise UndercroftError(
            "Challenges and remains are the built-in game's. Leave them out with a blank pack."
        )
    if len(feelings := [name for name in options.force if name not in content.features]) > 1:
        first, second, *_ = feelings
        raise UndercroftError(
            f"Cannot force both {first!r} and {second!r}: a floor has one feeling. Drop one."
        )
    if options.size is not None and options.size not in SIZES:
        raise UndercroftError(
            f"The size {quote(options.size)} does not fit a dungeon. Give a budget of standard rooms from "
            f"{SIZES[0]} to {SIZES[-1]}; the usual one is 4 to 9."
        )
    if not 0 <= options.locks <= MOST_LOCKS:
        raise UndercroftError(f"A floor cannot have {quote(options.locks)} locks. Give 0 to {MOST_LOCKS}.")
    layouts = {"graph": options.graph, "locks": options.locks, "branch": options.branch}
    given = [name for name, value in layouts.items() if value] + ["builder"] * (options.builder is not None)
    if (options.graph or options.locks) and len(given) > 1:
        raise UndercroftError(f"Both {given[0]} and {given[1]} decide how a floor is laid out. Drop one.")
    if options.graph and options.size is not None:
        raise UndercroftError("A graph says how many rooms a floor has. Drop the size.")
    remains = options.history.remains
    if remains is not None and remains not in content.regular_depths:
        raise UndercroftError(f"History's remains cannot lie at depth {remains}. Choose a regular floor.")
    for area in options.history.lore_pages_found:
        if area not in content.world.areas:
            raise unknown("area in History's lore_pages_found", area, content.world.areas)


def user_class(option: str, given: object, base: type) -> str:
    """The name of a class that was passed as an option, or nothing if none was."""
    if given is None:
        return ""
    if not (isinstance(given, type) and issubclass(given, base)):
        raise UndercroftError(
            f"The {option} {quote(given)} is not a subclass of {base.__name__}. Pass the class."
        )
    return given.__name__
