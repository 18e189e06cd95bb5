"""Arguments that several subcommands share, and the checks on them."""

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import click
import msgspec

from undercroft.games.history import History
from undercroft.model.errors import UndercroftError, printable, quote, unknown
from undercroft.model.options import Difficulty, Size
from undercroft.model.seeds import DASHED_CODE, SEED_COUNT, parse_seed, pick_seed
from undercroft.packs.recipe import Recipe
from undercroft.styles import style_named

Function = TypeVar("Function", bound=Callable[..., None])


class _Path(click.Path):
    """Click would take an empty name, as an unset shell variable gives, for the current folder."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":
            self.fail("the name is empty. Give a file's or a folder's.", param, ctx)
        return super().convert(value, param, ctx)


#: Click only makes the path. Whether it can be read or written is for the reader or writer to say.
PATH = _Path(path_type=Path, readable=False)

seed = click.option(
    "--seed", metavar="S", help="A code such as AAA-BCD-EFG, a number or any text. Else a new one."
)
depths = click.option("--depth", metavar="N|A-B", help="Only these levels. Else whole runs.")
tileset = click.option(
    "--tileset", type=PATH, metavar="FILE", help="Draw in your own Tiled tileset, as this TOML file says."
)
jobs = click.option("--jobs", type=int, metavar="N", help="Processes. Else one a core.")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Use this Dask scheduler's workers.")
#: A command with these two reads its files through `LevelFiles`.
hero = click.option("--hero", type=PATH, metavar="FILE", help="A side-view hero, in a TOML file.")
mapping = click.option(
    "--mapping", type=PATH, metavar="FILE", help="What the names in anyone's map mean, in a TOML file."
)

pack = click.option("--pack", type=PATH, metavar="DIR", help="A content pack's folder.")
difficulty = click.option("--difficulty", metavar="D|A-B", help="From 0 to 1, or a ramp over a run: 0.1-0.9.")

_LEVEL_FLAGS = (
    click.option("--force", multiple=True, metavar="FEATURE", help="A feature to have. Repeatable."),
    click.option("--forbid", multiple=True, metavar="FEATURE", help="A feature to lack. Repeatable."),
    pack,
    click.option(
        "--size", metavar="N|CxR", help="A dungeon's room budget (20), or a cave's grid of rooms (6x5)."
    ),
    click.option("--direction", metavar="WAY", help="The way that a cave runs: down, right or up."),
    hero,
    difficulty,
    click.option("--branch", type=int, default=0, metavar="N", help="1 for the dungeon's mine."),
    click.option("--diagonals/--no-diagonals", default=True, help="Walk a dungeon eight ways, or four."),
    click.option("--locks", type=int, default=0, metavar="N", help="Keys that each dungeon floor needs."),
    click.option("--graph", type=PATH, metavar="FILE", help="A dungeon floor's rooms and links, in TOML."),
    click.option(
        "--challenge",
        "challenges",
        multiple=True,
        metavar="NAME",
        help="Such as darkness, for a dungeon. Repeatable.",
    ),
    click.option(
        "--history",
        multiple=True,
        metavar="NAME=VALUE",
        help="What the player did, such as start=5. Repeatable.",
    ),
)


def level_flags(command: Function) -> Function:
    """Add the flags that `recipe_from` reads."""
    for flag in reversed(_LEVEL_FLAGS):
        command = flag(command)
    return command


def shape_a_level(flags: Mapping[str, Any]) -> bool:
    """Whether any level flag was typed but --hero, which a finished level takes too."""
    source = click.get_current_context().get_parameter_source
    return any(source(name) is click.core.ParameterSource.COMMANDLINE for name in flags if name != "hero")


def recipe_from(style: str, **flags: Any) -> Recipe:
    return Recipe(style_named(style), **options_from(flags))


def options_from(flags: Mapping[str, Any]) -> dict[str, Any]:
    """A flag is named as its option is. Those that Click cannot read by itself are read here."""
    readers: dict[str, Callable[[Any], object]] = {
        **dict.fromkeys(("force", "forbid", "challenges"), _split),
        "history": _history,
        "size": _size,
        "difficulty": _difficulty,
    }
    return {name: readers[name](value) if name in readers else value for name, value in flags.items()}


def refuse_to_replace(sources: Iterable[Path], flag: str, target: Path) -> None:
    """Keep a command from writing its result over its own input."""
    for source in sources:
        with suppress(OSError):
            if target.is_file() and target.samefile(source):
                raise UndercroftError(f"{flag} would replace {printable(str(source))}. Name another file.")


def seed_or_new(seed: str | None) -> str:
    if seed is None:
        seed = pick_seed()
        print(f"Seed: {seed}", file=sys.stderr)
    return seed


def number_range(flag: str, text: str) -> range:
    """`N` or `A-B`."""
    match = re.fullmatch(r"([0-9]{1,18})(?:-([0-9]{1,18}))?", text.strip())
    if not match:
        raise UndercroftError(f"{flag} {quote(text)} is not a number or a range. Write it as 3 or 1-4.")
    return _ordered(flag, text, int(match[1]), int(match[2] or match[1]))


def depth_range(text: str | None) -> range | None:
    return None if text is None else number_range("--depth", text)


def seed_range(text: str) -> range:
    """A range of seeds, whose ends are numbers or codes."""
    if match := re.fullmatch(f"({DASHED_CODE.pattern})(?:-({DASHED_CODE.pattern}))?", text.strip()):
        return _ordered("--seeds", text, parse_seed(match[1]), parse_seed(match[2] or match[1]))
    seeds = number_range("--seeds", text)
    if seeds[-1] >= SEED_COUNT:
        raise UndercroftError(f"--seeds {quote(text)} goes past the last seed, which is {SEED_COUNT - 1}.")
    return seeds


def _ordered(flag: str, text: str, first: int, last: int) -> range:
    if first > last:
        raise UndercroftError(f"{flag} {quote(text)} runs backwards. Put the smaller end first.")
    return range(first, last + 1)


def _split(values: Sequence[str]) -> list[str]:
    return [name.strip() for value in values for name in value.split(",")]


def _size(text: str | None) -> Size | None:
    if text is None:
        return None
    match = re.fullmatch(r"([0-9]{1,9})(?:[xX]([0-9]{1,9}))?", text.strip())
    if not match:
        raise UndercroftError(f"--size {quote(text)} is not a size. Write it as 20 or 6x5.")
    return (int(match[1]), int(match[2])) if match[2] else int(match[1])


def _difficulty(text: str | None) -> Difficulty | None:
    if text is None:
        return None
    number = r"([0-9]{0,9}\.?[0-9]{1,18})"
    match = re.fullmatch(f"{number}(?: *- *{number})?", text.strip())
    if not match:
        raise UndercroftError(f"--difficulty {quote(text)} is not a difficulty. Write it as 0.8 or 0.1-0.9.")
    return (float(match[1]), float(match[2])) if match[2] else float(match[1])


def _history(settings: Sequence[str]) -> History | None:
    """From `start=5`, `hedjet` for `hedjet=true`, and `times.3=65` for one entry of a mapping."""
    fields: dict[str, Any] = {}
    for setting in settings:
        key, _, value = setting.partition("=")
        name, _, entry = key.strip().partition(".")
        if name not in History.__struct_fields__:
            raise unknown("--history field", name, History.__struct_fields__)
        if entry and isinstance(fields.setdefault(name, {}), dict):
            fields[name][entry] = value.strip()
        else:
            fields[name] = value.strip() or "true"
    try:
        return msgspec.convert(fields, History, strict=False, str_keys=True) if fields else None
    except msgspec.ValidationError as problem:
        raise UndercroftError(f"--history: {problem}. Write it as start=5, hedjet or times.3=65.") from None
