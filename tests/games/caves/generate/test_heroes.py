"""Caves made to fit a hero."""

import pytest

import undercroft as uc
from benchmarks.soak_caves import SPECIALS
from benchmarks.soak_heroes import HEROES, hero_fault
from tests.drawing import drawn_level
from tests.games.caves.generate.test_directions import rooftops
from undercroft.batch.pack_check.checking import check_pack
from undercroft.platformer.prove.travel import check_travel
from undercroft.styles import STYLES

TALL = HEROES["tallest and weak"]
TALL_FILE = "jump_height = 2.1\njump_distance = 4\nwidth = 1\nheight = 2\n"


@pytest.mark.parametrize("name", HEROES)
def test_each_hero_finishes_every_area_in_both_games(name):
    seed = list(HEROES).index(name)
    special, features = SPECIALS[seed % len(SPECIALS)]
    asked = [(depth, {}) for depth in (2, 6, 10, 14, 16)]
    for depth, options in [*asked, (special, {"force": features}), (1 + seed % 15, {"direction": "up"})]:
        level = uc.generate("caves", seed, depth, hero=HEROES[name], **options)
        assert (level.rules.hero, hero_fault(level)) == (HEROES[name], None)


def test_a_seed_keeps_its_features_for_any_hero():
    for seed in range(8):
        usual, fitted = (uc.generate("caves", seed, 3, hero=hero) for hero in (None, TALL))
        assert fitted.features == usual.features


def test_one_who_cannot_climb_is_given_no_ladders(tmp_path):
    pack = rooftops(tmp_path)
    for name, has_ladders in (("weak", True), ("landlubber", False)):
        level = uc.generate("caves", 1, pack=pack, size=(3, 4), direction="up", hero=HEROES[name])
        assert (level.tileset.id("ladder") in level.cells, hero_fault(level)) == (has_ladders, None)


@pytest.mark.parametrize("direction", ["down", "up"])
def test_a_stair_doubles_back_for_one_whose_steps_are_no_higher_than_he_is(direction):
    hero = uc.Hero(jump_height=2.1, jump_distance=4, height=2, safe_fall=2.5, climbs=False)
    level = uc.generate("caves", 1, size=(1, 4), direction=direction, hero=hero)
    assert hero_fault(level) is None


@pytest.mark.parametrize(
    ("seed", "depth", "direction", "figures"),
    [
        (165, 11, "down", {"width": 0.3, "height": 1.25, "jump_distance": 9.15}),
        (66, 3, "up", {"height": 2, "variable_jump": False, "jump_distance": 4, "safe_fall": 2, "speed": 11}),
    ],
)
def test_one_whose_jump_would_hurt_him_and_who_cannot_steer_gets_scaffolds(seed, depth, direction, figures):
    clumsy = {"jump_height": 5.85, "run_up": 0.6, "air_control": 0, "climbs": False, "safe_fall": 3}
    hero = uc.Hero(**clumsy | figures)
    level = uc.generate("caves", seed, depth, hero=hero, direction=direction)
    stack = bytes([level.tileset.id("branch")]) * 4
    assert any(stack in level.cells[x :: level.width] for x in range(level.width))
    assert hero_fault(level) is None


@pytest.mark.parametrize(
    "figures",
    [
        {"jump_height": 21, "jump_distance": 9.75, "speed": 3, "run_up": 5, "variable_jump": False},
        {"jump_height": 9, "jump_distance": 4, "air_jumps": 1, "safe_fall": 1.43},
    ],
    ids=["slow to start", "quick to fall"],
)
def test_he_can_walk_to_a_scaffold_and_go_down_it(figures):
    rows = "....... <...... ####-## ####-## ####-## ####-## ####-## ####.>. #######"
    level, hero = drawn_level("caves", rows), uc.Hero(**figures)
    assert check_travel(level.cells, 7, 9, level.tileset, level.entrance, level.exit, hero=hero).finished


@pytest.mark.parametrize("suffix", ["json", "tmx", "tmj", "ldtk"])
def test_a_saved_level_carries_him(tmp_path, suffix):
    (tmp_path / "hero.toml").write_text(TALL_FILE)
    level = uc.generate("caves", 4, hero=tmp_path / "hero.toml")
    assert level == uc.generate("caves", 4, hero=TALL)
    level.save(tmp_path / f"cave.{suffix}")
    loaded = uc.load(tmp_path / f"cave.{suffix}")
    assert (loaded.rules.hero, hero_fault(loaded)) == (TALL, None)


@pytest.mark.parametrize(
    ("figures", "direction", "words"),
    [
        ({"jump_height": 0.5}, "up", "cannot get on to a step"),
        ({"safe_fall": 0.5}, "down", "no drop of 1 tile"),
    ],
)
def test_one_whom_no_rooms_could_serve_is_told_why(figures, direction, words):
    hero = uc.Hero(**{"jump_height": 2, "jump_distance": 3, "climbs": False, **figures})
    with pytest.raises(uc.UndercroftError, match=words):
        uc.generate("caves", 1, hero=hero, direction=direction)


def test_a_pack_has_its_own_hero_unless_the_options_name_another(tmp_path):
    pack = rooftops(tmp_path, **{"hero.toml": TALL_FILE})
    for depth in (1, 5):
        level = uc.generate("caves", 1, depth, pack=pack)
        assert (level.rules.hero, hero_fault(level)) == (TALL, None)
    assert uc.generate("caves", 1, pack=pack, hero=HEROES["weak"]).rules.hero == HEROES["weak"]


def test_a_packs_hero_is_checked_as_it_loads(tmp_path):
    with pytest.raises(uc.UndercroftError, match=r"hero\.toml.*jump_distance"):
        rooftops(tmp_path, **{"hero.toml": "jump_height = 2"})


def test_pack_check_tries_the_rooms_with_the_hero(tmp_path):
    folder = rooftops(tmp_path).layer.folder
    report = check_pack(folder, tuple(STYLES.values()), uc.Hero(jump_height=0.5, jump_distance=3))
    assert any("roof_0 has no way from the left side" in problem.text for problem in report.problems)
