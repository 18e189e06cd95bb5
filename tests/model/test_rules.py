"""A level is played by its rules, whatever its other fields seem to say, and keeps them wherever it goes."""

import json
import pickle
from pathlib import Path

import pytest
from msgspec import structs
from msgspec.structs import replace

import undercroft as uc
from tests.drawing import drawn_level
from tests.games.caves.play.scenes import RIGHT, Play, drawn, scene
from tests.packs.packs import write_pack
from undercroft.batch import load_dataset, write_dataset
from undercroft.envs import CavesEnv
from undercroft.games.caves.play.creatures.ghost import ARRIVAL_STEP

FIXTURES = Path(__file__).parents[1] / "fixtures"
#: No rule has its default. The fixtures of version 2 hold these.
UNUSUAL = uc.Rules(
    goal=((2, 1),),
    hero=uc.Hero(jump_height=3.4, jump_distance=5, air_jumps=1),
    open_top=True,
    wrap=True,
    touch_kills=True,
    shapes={"rock": (0,) * 8 + (0xFFFF,) * 8},
    goal_parts=(((2, 1), (0x00FF,) * 16),),
    feet=(20, 31),
    unmodelled=("a lift",),
    classic=True,
    boss=True,
    timed=True,
    threats_wait=True,
    lay_trap_tiles=False,
    supplies=False,
    treasure_grade=3,
    equipment=("compass",),
    wanted=True,
    numbered=True,
    diagonals=False,
    diggable=("statue",),
    guarded_rooms={"cellar": "gas"},
    falls={"attic": "cellar"},
    goal_items=("crown",),
    ways_back=("up",),
    collect=("gold",),
    money="cog",
)
RENAMED_AREAS = """
[lair]
depths = []
[arena]
depths = [16, 16]
like = "lair"
plan = "lair"
[jungle]
depths = []
[swamp]
depths = [5, 8]
like = "jungle"
"""


@pytest.fixture(scope="module")
def renamed(tmp_path_factory):
    return uc.load_pack(write_pack(tmp_path_factory.mktemp("pack"), {"caves/areas.toml": RENAMED_AREAS}))


def ghost_comes(level):
    play = Play(uc.CaveGame(level))
    play.world.steps = ARRIVAL_STEP - 2
    play.wait(4)
    return bool(play.all("ghost"))


def test_a_boss_level_under_another_name_has_no_ghost(renamed):
    arena = uc.generate("caves", 1, 16, pack=renamed)
    assert (arena.area, arena.rules.boss, ghost_comes(arena)) == ("arena", True, False)
    assert ghost_comes(uc.generate("caves", 1, 15, pack=renamed))


def test_a_peaceful_environment_refuses_a_boss_level_under_another_name(renamed):
    with pytest.raises(uc.UndercroftError, match="only a fight"):
        CavesEnv(depth=16, peaceful=True, pack=renamed)


def test_an_area_like_the_jungle_pays_the_jungles_rate(renamed):
    def gold_bar_in(level):
        play = scene("<g...>", {"area": level.area, "rules": level.rules}, g="gold_bar")
        play.hold(RIGHT, 12)
        return play.progress.money

    swamp = uc.generate("caves", 1, 5, pack=renamed)
    assert swamp.area == "swamp"
    assert gold_bar_in(swamp) == gold_bar_in(uc.generate("caves", 1, 5)) == 625
    assert gold_bar_in(uc.generate("caves", 1, 1)) == 500


def test_the_names_of_a_level_that_has_its_rules_change_nothing():
    level = uc.generate("caves", 1, 2)
    assert ghost_comes(replace(level, area="lair", seed=None, depth=1))
    assert not ghost_comes(replace(level, rules=replace(level.rules, timed=False)))


def test_the_properties_of_a_lvl_file_do_not_make_a_map_classic(tmp_path):
    level = drawn(".>. .-. .-. .-. <-.")
    header = {"author": "", "music": "theme.ogg", "hearts": 4, "bombs": 4, "ropes": 4, "next": ""}
    replace(level, properties=header).save(tmp_path / "level.tmj")
    assert uc.prove(uc.load(tmp_path / "level.tmj")).status == "finishable"
    assert uc.prove(replace(level, rules=uc.Rules(classic=True))).status == "impossible"


@pytest.mark.parametrize(
    "history", [None, uc.History(hedjet=True, wanted=True), uc.History(start=13, hedjet=True)]
)
@pytest.mark.parametrize("force", [(), "dark"])
def test_the_built_in_caves_have_the_rules_that_version_1_implies(history, force):
    for seed in range(2):
        for level in uc.generate_run("caves", seed, history=history, force=force):
            assert uc.Level(**structs.asdict(level) | {"rules": None}) == level


@pytest.mark.parametrize("ending", ["json", "tmx", "tmj", "ldtk"])
def test_rules_survive_a_file_and_version_2_still_loads(ending, tmp_path):
    level = replace(uc.load(FIXTURES / "levels" / "version-1.json"), rules=UNUSUAL)
    level.save(tmp_path / f"level.{ending}")
    assert uc.load(tmp_path / f"level.{ending}") == level
    assert uc.load(FIXTURES / "levels" / f"version-2.{ending}") == level


def test_rules_survive_a_pickle_a_replay_and_a_data_set(renamed, tmp_path):
    level = uc.generate("caves", 1, 5, pack=renamed)
    assert pickle.loads(pickle.dumps(level)) == level
    with uc.Recorder(uc.CaveGame(level), tmp_path / "game.replay") as recorder:
        recorder.step(0)
    assert uc.load_replay(tmp_path / "game.replay").levels == (level,)
    write_dataset("caves", range(1, 2), tmp_path / "set", depth=5, pack=renamed)
    assert [example.level for example in load_dataset(tmp_path / "set")] == [level]


@pytest.mark.filterwarnings("ignore:The proofs in")
def test_version_2_of_a_data_set_still_loads():
    [example] = load_dataset(FIXTURES / "datasets" / "version-2")
    assert (example.level.area, example.level.rules.treasure_grade) == ("swamp", 1)


def test_a_lvl_file_tells_of_the_rules_that_it_loses(tmp_path):
    level = uc.load(FIXTURES / "levels" / "version-1.lvl")
    with pytest.warns(uc.FormatWarning, match="the rules"):
        replace(level, rules=replace(level.rules, timed=True)).save(tmp_path / "level.lvl")


def test_every_rule_counts_in_the_fingerprint_and_is_in_the_schema():
    level = drawn("<.>")
    changed = [
        replace(level, rules=uc.Rules(**{name: value})) for name, value in structs.asdict(UNUSUAL).items()
    ]
    assert len({each.fingerprint for each in (level, *changed)}) == 1 + len(changed)
    schema = json.loads((Path(uc.__file__).parent / "formats" / "level.schema.json").read_text())
    assert tuple(schema["$defs"]["rules"]["properties"]) == uc.Rules.__struct_fields__


@pytest.mark.parametrize(
    ("style", "rules", "message"),
    [
        ("caves", {"equipment": ["spring_shoes"]}, "cannot hold 'spring_shoes'"),
        ("caves", {"treasure_grade": 5}, "treasure_grade"),
        ("caves", {"timed": "yes"}, "timed"),
        ("caves", {"wraps": True}, "wraps"),
        ("dungeon", {"guarded_rooms": {"pool": "sharks"}}, "cannot hold 'sharks'"),
        ("dungeon", {"ways_back": ["sideways"]}, "ways_back"),
    ],
)
def test_a_rule_that_could_not_be_kept_is_refused(style, rules, message, tmp_path):
    level = drawn_level(style, "<.>")
    (tmp_path / "level.json").write_text(json.dumps(level.to_dict() | {"rules": rules}))
    with pytest.raises(uc.UndercroftError, match=message):
        uc.load(tmp_path / "level.json")
    with pytest.raises(uc.UndercroftError, match=message):
        uc.prove(replace(level, rules=rules))
