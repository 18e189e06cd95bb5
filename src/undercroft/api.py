"""The functions that most programs need: generate, prove and load."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from undercroft.games.history import History
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.game import Game
from undercroft.model.hero import Hero
from undercroft.model.level import Level, is_mapped
from undercroft.model.options import OPTION_NAMES, Difficulty, Direction, Names, Size, switch, whole_number
from undercroft.model.proof import Proof
from undercroft.model.rating import Rating
from undercroft.model.report import Report
from undercroft.model.run import Run, levels_of
from undercroft.model.seeds import Seed
from undercroft.model.validation import usable, with_hero
from undercroft.packs.pack import Pack
from undercroft.packs.recipe import Recipe
from undercroft.styles import STYLES, style_named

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
    direction: Direction | None = None,
    hero: Hero | FilePath | None = None,
    difficulty: Difficulty | None = None,
    rooms: "Iterable[type[Room]]" = (),
    builder: "type[Builder] | None" = None,
    painter: "type[Painter] | None" = None,
    diagonals: bool = True,
    locks: int = 0,
    graph: Mapping[str, Any] | FilePath | None = None,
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
        direction: The way that a cave's path runs: "down", "right" or "up". Down, unless a pack says.
        hero: The `Hero` that a cave is made to fit and carries, or the path of his file.
        difficulty: The score that `rate` is to give it, from 0 to 1, or a pair for a ramp over the run.
        rooms: Your own `Room` classes, to add to a dungeon's.
        builder: Your own `Builder` class, to lay out a dungeon's regular floors.
        painter: Your own `Painter` class, to paint them.
        diagonals: False for a dungeon that is walked four ways.
        locks: How many different keys each regular floor of a dungeon needs.
        graph: The rooms and links of each regular floor, as a dict or the path of a TOML file.
    """
    run = _run(locals())
    depth = run.depths[0] if depth is None else whole_number("depth", depth)
    return levels_of(run, (depth,))[0]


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
    direction: Direction | None = None,
    hero: Hero | FilePath | None = None,
    difficulty: Difficulty | None = None,
    rooms: "Iterable[type[Room]]" = (),
    builder: "type[Builder] | None" = None,
    painter: "type[Painter] | None" = None,
    diagonals: bool = True,
    locks: int = 0,
    graph: Mapping[str, Any] | FilePath | None = None,
) -> Iterator[Level]:
    """Every level of a run in order, each built when it is asked for.

    The options are those of `generate`. A forced feature goes on each level that can have it.
    """
    run = _run(locals())
    run.require_forced(run.depths)
    return map(run.level, run.depths)


def _run(arguments: Mapping[str, Any]) -> Run:
    options = {name: arguments[name] for name in OPTION_NAMES}
    return Recipe(style_named(arguments["style"]), **options).run(arguments["seed"])


def prove(
    level: Level,
    *,
    hero: Hero | None = None,
    monsters: bool = False,
    game: Game | None = None,
    budget: int | None = None,
) -> Proof:
    """Search for a way to finish the level, under the same rules that the game plays by.

    Args:
        level: From `generate` or `load`.
        hero: Who plays a side-view level, in place of the one that it carries.
        monsters: Finish `CaveGame(level)`, with everything alive and no heart lost.
        game: Win this game, from the state that it is in and is left in. The level and the hero only guide.
        budget: With `monsters` or `game`, the most steps that the search may play.
    """
    level = _level_for("prove", level, hero)
    style = style_named(level.style)
    if switch("monsters", monsters) or game is not None:
        return style.prove_live(level, game, budget)
    if budget is not None:
        raise UndercroftError("A budget is for a live proof. Add monsters=True or game=, or leave it out.")
    return _proof_of(level)


def check(level: Level, hero: Hero | None = None) -> Report:
    """Prove the level, and find its dead ends, the pickups out of reach and what it asks of the hero.

    Args:
        level: From `generate`, `load` or `from_grid`.
        hero: Who plays a side-view level, in place of the one that it carries.
    """
    level = _level_for("check", level, hero)
    return style_named(level.style).check(level, _proof_of(level))


def _proof_of(level: Level) -> Proof:
    proof = style_named(level.style).prove(level)
    if len(proof.trail) == 1 and is_mapped(level):
        from undercroft.formats.mapped.places import warn_of_instant_win

        warn_of_instant_win(level)
    return proof


def rate(level: Level, hero: Hero | None = None) -> Rating:
    """How hard the level is for an imperfect player: a `score` from 0 to 1, and what is behind it.

    Args:
        level: From `generate`, `load` or `from_grid`.
        hero: Who plays a side-view level, in place of the one that it carries.
    """
    level = _level_for("rate", level, hero)
    return style_named(level.style).rate(level)


def _level_for(function: str, level: object, hero: Hero | None) -> Level:
    """The level that a user passed to this function, checked, and with the hero who is to play it."""
    if not isinstance(level, Level):
        raise UndercroftError(f"{function} takes a Level, not {quote(level)}. Get one from generate or load.")
    return with_hero(usable(level), hero)


def load(path: FilePath, *, mapping: Mapping[str, Any] | FilePath | None = None) -> Level:
    """Read the one level in a .json, .lvl, .tmx, .tmj or .ldtk file.

    Args:
        path: With a mapping, it may be anyone's Tiled or LDtk map, or a .txt or .csv file.
        mapping: What the map's names mean, as a dict or the path of a TOML file.
    """
    levels = load_all(path, mapping=mapping)
    if len(levels) != 1:
        raise UndercroftError(f"{os.fspath(path)} holds {len(levels)} levels. Read it with load_all.")
    return levels[0]


def load_all(path: FilePath, *, mapping: Mapping[str, Any] | FilePath | None = None) -> list[Level]:
    """Read every level in a file, in order."""
    from undercroft.formats.mapped.mapping import mapping_of
    from undercroft.formats.registry import Registry

    return Registry(STYLES).read(path, None if mapping is None else mapping_of(mapping))


def from_grid(grid: Any, mapping: Mapping[str, Any] | FilePath | None = None) -> Level:
    """A level from rows of text, lists of values or an array indexed `[y, x]`. `mapping` is as for `load`."""
    from undercroft.formats.mapped import grids, reading, survey
    from undercroft.formats.mapped.mapping import mapping_of

    sources = [grids.grid_source(grid)]
    if mapping is None:
        raise UndercroftError(survey.survey(sources, STYLES))
    return reading.levels_of(sources, mapping_of(mapping), None, STYLES)[0]


def load_pack(path: FilePath) -> Pack:
    """Read and check a content pack once, to pass as `pack=` many times. No code in it is run."""
    from undercroft.packs.loading import load_folder

    return load_folder(path, tuple(STYLES.values()))
