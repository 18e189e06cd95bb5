"""The public interface, written out. Lines may be added to `interface.txt`, and never changed or removed.

.venv/bin/python -m tests.interface > tests/interface.txt
"""

import inspect
from enum import Enum

import click

import undercroft
import undercroft.batch
import undercroft.envs
from undercroft.cli.group import undercroft as command
from undercroft.styles import STYLES

#: What the manual promises of the classes that are compiled, and so look different in the two modes.
EXTENSION_POINTS = {
    "Room": "kind paint allows_door doors inside "
    "left top right bottom width height center inset cells corners contains",
    "Builder": "arrange entrance exit path start place place_towards link corridor with_corridors rng",
    "Painter": "paint paint_rooms paint_doors paint_water paint_grass paint_traps decorate",
}

#: Members and arguments that the package's own parts use, and that the manual leaves out.
UNLISTED = {
    *("CaveGame.view", "CaveGame source", "DungeonWalk floors", "History.record"),
    *("Replay.checks", "Replay.condition", "Replay.damage", "Replay.fingerprints"),
    *(
        f"{game}.{name}"
        for game in ("CaveGame", "DungeonWalk")
        for name in ("settings", "visit", "visible_state")
    ),
}


def parameters(name, function):
    """A line for each, so that adding one changes no other line."""
    yield name
    listed = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(listed):
        how = f"argument {place}" if each.kind == each.POSITIONAL_OR_KEYWORD else each.kind.description
        if f"{name.removeprefix('undercroft.')} {each.name}" not in UNLISTED:
            yield f"{name} {how} {each.name}" + ("" if each.default is each.empty else f" = {each.default!r}")


def members(name, cls):
    if issubclass(cls, Enum):
        yield from (f"{name}.{each.name} = {each.value}" for each in cls)
        return
    if "__init__" in vars(cls):
        yield from parameters(name, cls.__init__)
    ours = [base for base in cls.__mro__ if base.__module__.startswith("undercroft")]
    for member in sorted({member for base in ours for member in vars(base) if not member.startswith("_")}):
        if f"{cls.__name__}.{member}" in UNLISTED:
            continue
        value = getattr(cls, member)
        # A compiled class lists its fields, which a plain one keeps on its instances.
        if inspect.isgetsetdescriptor(value):
            continue
        yield from (
            parameters(f"{name}.{member}", value)
            if inspect.isroutine(value) and callable(value)
            else [f"{name}.{member}"]
        )


def flags(name, group):
    for each in group.params:
        yield from (f"{name} {spelling}" for spelling in each.opts)
    if isinstance(group, click.Group):
        context = click.Context(group)
        for child in group.list_commands(context):
            yield from flags(f"{name} {child}", group.get_command(context, child))


def interface():
    for module in (undercroft, undercroft.batch, undercroft.envs):
        for name in module.__all__:
            value, full_name = getattr(module, name), f"{module.__name__}.{name}"
            yield full_name
            if name in EXTENSION_POINTS:
                yield from (f"{full_name}.{member}" for member in EXTENSION_POINTS[name].split())
            else:
                yield from (
                    members(full_name, value) if isinstance(value, type) else parameters(full_name, value)
                )
    yield from flags("$ undercroft", command)
    for style in STYLES.values():
        yield from (f"{style.name} tile {tile.id} {tile.name}" for tile in style.tiles.by_id.values())
        yield from (f"{style.name} option {name}" for name in style.features + style.challenges)


def text():
    return "".join(f"{line}\n" for line in dict.fromkeys(interface()))


if __name__ == "__main__":
    print(text(), end="")
