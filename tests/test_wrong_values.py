"""No wrong value, anywhere in the pinned interface, gets a raw exception or a crash.

The cases come from `tests.interface`. Each callable or struct in it needs a sound call here, which is then
made with each wrong value in place of each argument or field in turn.
"""

import inspect
import re
from contextlib import suppress
from enum import Enum
from functools import cache, reduce
from itertools import islice

import numpy as np
import pytest
from msgspec import Struct, structs

import undercroft as uc
from tests.games.caves.play.scenes import drawn
from tests.interface import EXTENSION_POINTS, interface
from tests.wrong_values import WRONG, raw_errors
from undercroft import batch, envs
from undercroft.envs.base import RESET_OPTIONS, LevelEnv
from undercroft.model.parts import Definition, Entity, Message, RoomBox
from undercroft.model.tiles import Tile

pytestmark = pytest.mark.filterwarnings("ignore::undercroft.FormatWarning")

PARTS = {
    "rooms": (RoomBox("hall", "standard", 0, 0, 3, 2),),
    "messages": (Message(0, ("Hello",)),),
    "pack_tiles": (Tile(200, "Q", "quartz", ("solid",)),),
    "definitions": {"quartz": Definition()},
}
CAVE = drawn("<.s> ####", s="snake").__replace__(**PARTS)
FLOOR = uc.Level(
    style="dungeon",
    area="sewers",
    width=5,
    height=3,
    cells=bytes([0] * 6 + [8, 2, 10] + [0] * 6),
    entrance=(1, 1),
    exit=(3, 1),
    entities=(Entity("gold", "treasure", 2, 1),),
    **PARTS,
)
PROOF = uc.prove(CAVE)
HERO = uc.Hero(jump_height=3, jump_distance=5)
SMALL = {"dungeon": {"size": 2}, "caves": {}}


def both(call):
    """A sound call for each style."""
    return [call(style) for style in ("dungeon", "caves")]


@cache
def started(cls):
    env = cls(depth=1)
    env.reset(options={"level": CAVE if cls is envs.CavesEnv else FLOOR})
    return env


def record(**arguments):
    with uc.Recorder(**{"game": uc.CaveGame(CAVE), "path": "game.replay", **arguments}) as recorder:
        recorder.step(0)


def record_step(game, **arguments):
    with uc.Recorder(game, "game.replay") as recorder:
        recorder.step(**arguments)


def env_calls(cls):
    name = f"envs.{cls.__name__}"
    return {
        name: [(cls, {"depth": 1})],
        f"{name}.reset": [(lambda **given: started(cls).reset(**given), {"options": {"level": None}})],
        f"{name}.restore": [(lambda **given: started(cls).restore(**given), {})],
        f"{name}.set_levels": [(lambda changes: cls().set_levels(seeds=changes), {})],
        f"{name}.set_wrapper_attr": [
            (lambda **given: cls().set_wrapper_attr(**given), {"name": "depth", "value": 1})
        ],
        f"{name}.step": [(lambda **given: started(cls).step(**given), {})],
    }


#: By name, functions and sound arguments for them. What they return is put to `use`.
CALLS = {
    "generate": both(lambda style: (uc.generate, {"style": style, "seed": 1, **SMALL[style]})),
    "generate_run": both(lambda style: (uc.generate_run, {"style": style, "seed": 1, **SMALL[style]})),
    **{name: [(getattr(uc, name), {})] for name in ("load_pack", "load_replay")},
    **{name: [(getattr(uc, name), {"path": "cave.json"})] for name in ("load", "load_all")},
    "from_grid": [(uc.from_grid, {"grid": ["S."], "mapping": {"start": "S", "goal": "."}})],
    "prove": [(uc.prove, {"level": CAVE, "monsters": live}) for live in (False, True)]
    + [(uc.prove, {"level": FLOOR})],
    "prove_run": [(uc.prove_run, {"seed": 1, "budget": 1})],
    "check": [(uc.check, {"level": CAVE}), (uc.check, {"level": FLOOR})],
    "rate": [(uc.rate, {"level": CAVE}), (uc.rate, {"level": FLOOR})],
    "load_hero": [(uc.load_hero, {})],
    "Hero.from_physics": [(uc.Hero.from_physics, {"tile": 16, "speed": 9, "jump_speed": 9, "gravity": 9})],
    "CaveGame": [(uc.CaveGame, {"level": CAVE})],
    "CaveGame.chain": [(uc.CaveGame.chain, {"path": "cave.json"})],
    "CaveGame.nearby": [(uc.CaveGame(CAVE).nearby, {})],
    "CaveGame.restore": [(uc.CaveGame(CAVE).restore, {})],
    "CaveGame.run": [(uc.CaveGame.run, {"seed": 1})],
    "CaveGame.step": [(uc.CaveGame(CAVE).step, {})],
    "PlatformGame": [(uc.PlatformGame, {"level": CAVE})],
    "PlatformGame.restore": [(uc.PlatformGame(CAVE).restore, {})],
    "PlatformGame.step": [(uc.PlatformGame(CAVE, HERO).step, {})],
    "DungeonWalk": [(uc.DungeonWalk, {})],
    "DungeonWalk.restore": [(uc.DungeonWalk(FLOOR).restore, {})],
    "DungeonWalk.run": [(uc.DungeonWalk.run, {"seed": 1, "size": 2})],
    "DungeonWalk.step": [(uc.DungeonWalk(FLOOR).step, {})],
    "Level.mask": [(CAVE.mask, {})],
    "Level.picture": [(CAVE.picture, {}), (FLOOR.picture, {})],
    "Level.save": [(CAVE.save, {"path": f"a.{kind}"}) for kind in ("png", "txt", "json", "html")],
    "Level.tile_at": [(CAVE.tile_at, {"x": 0, "y": 0})],
    "Recorder": [(record, {})],
    "Recorder.step": [
        (lambda **given: record_step(uc.CaveGame(CAVE), **given), {}),
        (lambda **given: record_step(uc.DungeonWalk(FLOOR), **given), {}),
    ],
    "Replay.until": [(uc.Replay(levels=(CAVE,), inputs=(0,)).until, {})],
    "batch.load_dataset": [(batch.load_dataset, {"folder": "stored"})],
    "batch.search": [
        (batch.search, {"style": "dungeon", "where": "width > 1", "seeds": range(1), "depth": 1, "size": 2})
    ],
    "batch.write_dataset": [
        (batch.write_dataset, {"style": "dungeon", "seeds": range(1), "folder": None, "depth": 1, "size": 2})
    ],
    **env_calls(envs.CavesEnv),
    **env_calls(envs.DungeonEnv),
    "envs.trajectory": [(envs.trajectory, {"example": FLOOR, "env": envs.DungeonEnv(depth=1)})],
    "envs.export_minari": [
        (envs.export_minari, {"examples": None, "env": envs.DungeonEnv(depth=1), "dataset_id": "floors-v0"})
    ],
}
#: The functions whose keywords a `**options` stands for.
OPTIONS = {
    **dict.fromkeys(("DungeonWalk.run", "batch.search", "batch.write_dataset"), uc.generate_run),
    **dict.fromkeys(("envs.CavesEnv", "envs.DungeonEnv"), LevelEnv.__init__),
}
#: Sound ones, of the structs that a program can hand in.
STRUCTS = {
    "Level": [CAVE, FLOOR],
    "Proof": [PROOF, uc.Proof(status="impossible", reached=frozenset({(1, 1)}))],
    "Hero": [HERO],
    "History": [uc.History()],
    "Rules": [CAVE.rules, FLOOR.rules],
    "Replay": [uc.Replay(levels=(CAVE,), inputs=(0, 2)), uc.Replay(levels=(FLOOR,), inputs=(2,))],
}
#: These are only ever handed out.
RESULTS = {"Rating", "Report", "Verdict", "batch.Example", "batch.Match"}


def pinned_arguments():
    for line in dict.fromkeys(interface()):
        if found := re.match(r"undercroft\.(\S+) (argument \d+|keyword-only|variadic \w+) (\w+)", line):
            name, how, argument = found.groups()
            if how.startswith("variadic"):
                source = OPTIONS.get(name)
                for each in inspect.getfullargspec(source).kwonlyargs if source else [argument]:
                    yield name, each
            else:
                yield name, argument


def pinned_classes():
    for line in dict.fromkeys(interface()):
        if re.fullmatch(r"undercroft(\.batch|\.envs)?\.[A-Z]\w*", line):
            yield line.removeprefix("undercroft."), reduce(getattr, line.split(".")[1:], uc)


def uses(thing):
    """All that a program might go on to do with it, since a wrong value may lie in wait."""
    if isinstance(thing, uc.Level):
        members = ("tiles", "legend", "tileset", "fingerprint")
        yield from (lambda name=name: getattr(thing, name) for name in members)
        yield from (thing.to_dict, thing.picture, thing.__str__, lambda: thing.save("a.json"))
        yield from (lambda: thing.mask("solid"), lambda: thing.tile_at(1, 1), lambda: uc.prove(thing))
        yield from (lambda: use(uc.CaveGame(thing)), lambda: use(uc.DungeonWalk(thing)))
        yield lambda: use(uc.Replay(levels=(thing,), inputs=(2,)))
        for cls in (envs.CavesEnv, envs.DungeonEnv):
            yield lambda cls=cls: started(cls).reset(options={"level": thing})
    elif isinstance(thing, uc.Rules):
        for level in (CAVE, FLOOR):
            yield from uses(level.__replace__(rules=thing))
    elif isinstance(thing, uc.Hero):
        yield lambda: uc.prove(CAVE, hero=thing)
    elif isinstance(thing, uc.Proof):
        yield lambda: CAVE.picture(proof=thing)
        yield from (lambda kind=kind: CAVE.save(f"a.{kind}", proof=thing) for kind in ("txt", "png", "html"))
    elif isinstance(thing, uc.History):
        yield from both(lambda style: lambda: uc.generate(style, 1, history=thing, **SMALL[style]))
    elif isinstance(thing, uc.Replay):
        yield from (thing.verify, thing.start, lambda: thing.style, lambda: list(thing.play()))
        yield lambda: thing.until(1).verify()
    elif isinstance(thing, uc.CaveGame | uc.DungeonWalk):
        yield from (lambda: thing.step(2), lambda: thing.copy().fingerprint)
    elif isinstance(thing, uc.PlatformGame):
        yield lambda: (thing.step(2), thing.position)
    elif isinstance(thing, LevelEnv):
        yield lambda: (thing.reset(seed=0), thing.step(0), thing.render())
    elif hasattr(thing, "__next__"):
        yield lambda: list(islice(thing, 1))


def use(thing):
    for each in uses(thing):
        with suppress(uc.UndercroftError):
            each()


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("name", "argument"), list(dict.fromkeys(pinned_arguments())))
def test_a_wrong_argument_gets_a_clear_error(name, argument, tmp_path):
    assert name in CALLS, f"Add a sound call of {name} to CALLS."
    if "dataset" in name:
        pytest.importorskip("pyarrow")
    if name == "batch.load_dataset":
        batch.write_dataset("dungeon", range(1), "stored", depth=1)
    CAVE.save("cave.json")
    folders = (tmp_path / f"written-{number}" for number in range(1000))

    def attempt(value):
        for call, sound in CALLS[name]:
            fresh = {"folder": next(folders)} if name == "batch.write_dataset" else {}
            with suppress(uc.UndercroftError):
                result = call(**sound | fresh | {argument: value})
                if not isinstance(result, uc.Level):
                    use(result)

    # These are sound: 200 is slow, and what a user's own predicate raises is theirs to catch.
    sound = {"jobs": np.uint8, "size": np.uint8, "scale": np.uint8, "where": type}.get(argument, ())
    if name == "prove_run" and argument == "budget":  # most of these would win a whole run
        sound = (type(None), int)
    assert raw_errors(attempt, [value for value in WRONG if not isinstance(value, sound)]) == []


@pytest.mark.parametrize("option", RESET_OPTIONS)
@pytest.mark.parametrize("cls", [envs.CavesEnv, envs.DungeonEnv])
def test_a_wrong_option_of_reset_gets_a_clear_error(cls, option):
    assert raw_errors(lambda value: started(cls).reset(options={option: value})) == []


def test_every_pinned_class_is_covered():
    for name, cls in pinned_classes():
        if not issubclass(cls, Enum | Exception) and name not in EXTENSION_POINTS:
            assert name in ({*STRUCTS, *RESULTS} if issubclass(cls, Struct) else CALLS), name


@pytest.mark.parametrize(
    ("name", "field"), [(name, field) for name in STRUCTS for field in STRUCTS[name][0].__struct_fields__]
)
def test_a_wrong_field_gets_a_clear_error(name, field):
    def attempt(value):
        for sound in STRUCTS[name]:
            use(type(sound)(**structs.asdict(sound) | {field: value}))

    assert raw_errors(attempt) == []


@pytest.mark.parametrize(
    ("part", "field"),
    [
        (part, field)
        for part in ("entities", "rooms", "messages", "pack_tiles")
        for field in getattr(CAVE, part)[0].__struct_fields__
    ],
)
def test_a_wrong_field_in_a_part_of_a_level_gets_a_clear_error(part, field):
    def attempt(value):
        for level in (CAVE, FLOOR):
            use(level.__replace__(**{part: (getattr(level, part)[0].__replace__(**{field: value}),)}))

    assert raw_errors(attempt) == []


@pytest.mark.parametrize("name", ["health", "holds", "price", "heap", "hidden", "view_distance", "name"])
def test_a_wrong_property_gets_a_clear_error(name):
    def attempt(value):
        for level in (CAVE, FLOOR):
            entity = level.entities[0].__replace__(properties={name: value})
            use(level.__replace__(entities=(entity,), properties={name: value}))

    assert raw_errors(attempt) == []
