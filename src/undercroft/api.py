"""The functions that most programs need: generate, prove and load."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from undercroft.games.history import DEFAULT_HISTORY, History
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.level import Level
from undercroft.model.options import (
    Names,
    Options,
    Size,
    checked_size,
    known_names,
    one_or_several,
    whole_number,
)
from undercroft.model.proof import Proof
from undercroft.model.run import Run
from undercroft.model.seeds import Seed, parse_seed
from undercroft.model.validation import usable
from undercroft.packs.pack import Pack, builtin_pack
from undercroft.styles import style_named

if TYPE_CHECKING:
    from undercroft.topdown.builders.builder import Builder
    from undercroft.topdown.painters.painter import Painter
    from undercroft.topdown.rooms.room import Room

FilePath: TypeAlias = str | os.PathLike[str]


def generate(
    style: str,
    seed: Seed,
    depth: int | None = None,
    *,
    branch: int = 0,
    force: Names = (),
    forbid: Names = (),
    challenges: Names = (),
    history: History | None = None,
    pack: Pack | FilePath | None = None,
    size: Size | None = None,
    rooms: "Iterable[type[Room]]" = (),
    builder: "type[Builder] | None" = None,
    painter: "type[Painter] | None" = None,
) -> Level:
    """One level that can be finished: the same one that `generate_run` gives at this depth.

    Args:
        style: "dungeon" or "caves".
        seed: A code such as "AAA-BCD-EFG", a whole number, or any text.
        depth: From 1. By default, the run's first level.
        branch: 1 for the dungeon's mine.
        force: Features that the level must have, whatever the rolls say.
        forbid: Features that it must not have.
        challenges: The dungeon's challenges, such as "darkness".
        history: What the player has done so far.
        pack: A content pack, or the path of its folder.
        size: A dungeon's budget of standard rooms, or a cave's (columns, rows) of rooms.
        rooms: Your own `Room` classes, to add to a dungeon's.
        builder: Your own `Builder` class, to lay out a dungeon's regular floors.
        painter: Your own `Painter` class, to paint them.
    """
    recipe = Recipe(style, branch, force, forbid, challenges, history, pack, size, rooms, builder, painter)
    run = recipe.run(seed)
    depth = run.depths[0] if depth is None else whole_number("depth", depth)
    run.require_forced((depth,))
    return run.level(depth)


def generate_run(
    style: str,
    seed: Seed,
    *,
    branch: int = 0,
    force: Names = (),
    forbid: Names = (),
    challenges: Names = (),
    history: History | None = None,
    pack: Pack | FilePath | None = None,
    size: Size | None = None,
    rooms: "Iterable[type[Room]]" = (),
    builder: "type[Builder] | None" = None,
    painter: "type[Painter] | None" = None,
) -> Iterator[Level]:
    """Every level of a run in order, each built when it is asked for.

    The options are those of `generate`. A forced feature goes on each level that can have it.
    """
    recipe = Recipe(style, branch, force, forbid, challenges, history, pack, size, rooms, builder, painter)
    run = recipe.run(seed)
    run.require_forced(run.depths)
    return map(run.level, run.depths)


class Recipe:
    """A style and its options, checked once, from which to make the runs of any number of seeds."""

    def __init__(
        self,
        style: str,
        branch: int = 0,
        force: Names = (),
        forbid: Names = (),
        challenges: Names = (),
        history: History | None = None,
        pack: Pack | FilePath | None = None,
        size: Size | None = None,
        rooms: "Iterable[type[Room]]" = (),
        builder: "type[Builder] | None" = None,
        painter: "type[Painter] | None" = None,
    ) -> None:
        names = style_named(style)
        if not isinstance(history, History | None):
            raise UndercroftError(f"The history {quote(history)} is not a History. Pass uc.History(...).")
        self.style = style
        self.options = Options(
            branch=whole_number("branch", branch),
            force=known_names("feature", force, names.features),
            forbid=known_names("feature", forbid, names.features),
            challenges=known_names("challenge", challenges, names.challenges),
            history=history or DEFAULT_HISTORY,
            size=checked_size(size),
        )
        for feature in self.options.force:
            if feature in self.options.forbid:
                raise UndercroftError(f"The feature {feature!r} is both forced and forbidden. Drop one.")
        self.pack = builtin_pack() if pack is None else pack if isinstance(pack, Pack) else load_pack(pack)
        rooms = tuple(one_or_several(rooms))
        # False is what `builder=wanted and Line` gives.
        given: tuple[object, ...] = builder, painter
        own = [None if each is False else each for each in given]
        self.classes: tuple[Any, ...] = (rooms, *own)
        if style != "dungeon" and (rooms or any(each is not None for each in own)):
            raise UndercroftError("rooms, builder and painter apply to dungeons. Add cave rooms with a pack.")

    def run(self, seed: Seed) -> Run:
        if self.style == "dungeon":
            from undercroft.games.dungeon.generate.run import DungeonRun

            return DungeonRun(parse_seed(seed), self.options, self.pack, *self.classes)
        from undercroft.games.caves.generate.run import CaveRun

        return CaveRun(parse_seed(seed), self.options, self.pack)


def levels_of(run: Run, depths: Sequence[int]) -> list[Level]:
    """Some levels of a run, each with the forced features that it can have."""
    for end in (depths[0], depths[-1]):
        run.require_depth(end)
    run.require_forced(depths)
    return [run.level(depth) for depth in depths]


def prove(level: Level) -> Proof:
    """Search for a way to finish the level, under the same rules that the game plays by."""
    if not isinstance(level, Level):
        raise UndercroftError(f"prove takes a Level, not {quote(level)}. Get one from generate or load.")
    level = usable(level)
    if level.style == "dungeon":
        from undercroft.topdown.prove.prover import prove_floor

        return prove_floor(level)
    from undercroft.games.caves.prove import prove_cave

    return prove_cave(level)


def load(path: FilePath) -> Level:
    """Read the one level in a .json, .lvl, .tmx, .tmj or .ldtk file."""
    levels = load_all(path)
    if len(levels) != 1:
        raise UndercroftError(f"{os.fspath(path)} holds {len(levels)} levels. Read it with load_all.")
    return levels[0]


def load_all(path: FilePath) -> list[Level]:
    """Read every level in a file, in order."""
    from undercroft.formats.registry import read

    return read(path)


def load_pack(path: FilePath) -> Pack:
    """Read and check a content pack once, to pass as `pack=` many times. No code in it is run."""
    from undercroft.packs.loading import load_folder

    return load_folder(path)
