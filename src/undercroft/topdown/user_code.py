"""Turning a slip in a user's room, builder or painter into an error that says whose it is."""

from types import FrameType

from undercroft.model.errors import UndercroftError, printable, quote, suggestion
from undercroft.model.level import Level
from undercroft.model.parts import Entity
from undercroft.topdown.floor import Floor

#: What a floor raises for a cell out of bounds, or a name that it does not know.
DRAWING_ERRORS = (IndexError, OverflowError, KeyError)
#: What any faulty code raises. A user's own exceptions, and the system's, are theirs to catch.
USER_CODE_ERRORS = (
    *(ArithmeticError, AssertionError, AttributeError, LookupError, NameError),
    *(RuntimeError, StopIteration, TypeError, ValueError),
)

_BASES = ("Room", "Builder", "Painter")


def blame(who: str, error: Exception, floor: Floor | None = None) -> UndercroftError:
    """`who` is blamed unless the traceback leads to a method of a user's class."""
    from traceback import walk_tb

    frames = list(walk_tb(error.__traceback__))
    place = ""
    for frame, line in frames:
        if culprit := _culprit(frame):
            who, method = culprit
            place = printable(f" in {method} ({frame.f_code.co_filename}, line {line})")
    # The user's own lists and dicts raise the same exceptions as the floor does.
    if floor is not None and _module(frames[-1][0]) in floor.modules:
        if isinstance(error, KeyError):
            name = error.args[0] if error.args else ""
            return UndercroftError(
                f"{who} asked for {quote(name)}{place}, which is no tile, kind or table. "
                + suggestion(name, floor.names())
            )
        return UndercroftError(
            f"{who} painted out of bounds{place}: {error}. Draw only within `floor.bounds`."
        )
    cause = printable(f"{type(error).__name__}: {error}")[:300].rstrip(".")
    return UndercroftError(f"{who} failed{place} with {cause}. Correct that code.")


def check_entities(level: Level, heaps: tuple[str, ...]) -> None:
    """For the slips that the floor, to be quick, lets pass."""
    for entity in level.entities:
        heap = entity.properties.get("heap", heaps[0])
        if heap not in heaps:
            raise _misplaced(
                level, entity, f"is in the unknown heap {quote(heap)}. {suggestion(heap, heaps)}"
            )
        if "heap" in entity.properties and entity.category in ("monster", "npc", "trap"):
            raise _misplaced(level, entity, "is no item, but was dropped as one. Use `spawn` or `trap`.")
        is_set = "hidden" in entity.properties and level.tile_at(entity.x, entity.y).name.endswith("trap")
        if is_set and entity.category != "trap":
            raise _misplaced(level, entity, "is no trap, but was set as one. Use `spawn` or `drop`.")


def _misplaced(level: Level, entity: Entity, fault: str) -> UndercroftError:
    rooms = (
        f" in the room {room.kind!r}"
        for room in level.rooms
        if 0 < entity.x - room.x < room.width - 1 and 0 < entity.y - room.y < room.height - 1
    )
    return UndercroftError(f"The {entity.kind} at ({entity.x}, {entity.y}){next(rooms, '')} {fault}")


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _culprit(frame: FrameType) -> tuple[str, str] | None:
    """Whose method the frame is running, and its name, if it is of a user's class."""
    code = frame.f_code
    if _module(frame).startswith("undercroft.") or not code.co_argcount:
        return None
    owner = type(frame.f_locals.get(code.co_varnames[0]))
    for base in owner.__mro__[1:]:
        if base.__name__ in _BASES and base.__module__.startswith("undercroft."):
            name = repr(getattr(owner, "kind", "")) if base.__name__ == "Room" else owner.__name__
            return f"The {base.__name__.lower()} {name}", f"{owner.__name__}.{code.co_name}"
    return None
