"""A hero's figures are checked, read from files, and kept by every format."""

import pickle

import pytest

import undercroft as uc
from fuzz.fuzz_heroes import SAMPLES, parse
from fuzz.target import reworded
from tests.games.caves.play.scenes import drawn

HERO = uc.Hero(jump_height=3.4, jump_distance=5, air_jumps=1, swims=False, safe_fall=9)


def test_an_engines_figures_become_tiles():
    hero = uc.Hero.from_physics(tile=16, speed=300, jump_speed=-400, gravity=980, height=28, run_up=0.2)
    assert (hero.jump_height, hero.jump_distance) == pytest.approx((5.102, 15.306), abs=0.001)
    assert (hero.speed, hero.height, hero.width, hero.run_up) == (18.75, 1.75, 0.75, 0.2)


@pytest.mark.parametrize(
    ("text", "hero"),
    [
        ("jump_height = 3.4\njump_distance = 5\nair_jumps = 1\nswims = false\nsafe_fall = 9", HERO),
        ("jump_height\xa0= 2\rjump_distance = 4", uc.Hero(jump_height=2, jump_distance=4)),
        (
            "[hero]\ntile = 8\nspeed = 64\njump_speed = 80\ngravity = 200",
            uc.Hero(jump_height=2, jump_distance=6.4),
        ),
    ],
)
def test_a_file_has_the_same_keys(text, hero, tmp_path):
    (tmp_path / "hero.toml").write_text(text, "utf-16")
    assert uc.load_hero(tmp_path / "hero.toml") == hero


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("jump_hieght = 3", "Did you mean 'jump_height'"),
        ("jump_height = 3", "no jump_distance"),
        ("jump_height = nan\njump_distance = 4", "Give a number"),
        ("jump_height = 3\njump_distance = 4\nwidth = 12", "width cannot be 12"),
        ("jump_height = 3\njump_distance = 4\nswims = 'no'", "true or false"),
        ("tile = 16\nspeed = 90\njump_speed = 300\ngravity = 900\njump_height = 3", "Leave it out"),
        ("tile = 64\nspeed = 5\njump_speed = 20\ngravity = 1", "seconds, not frames"),
        ("dash = 3\n[hero]\njump_height = 3\njump_distance = 4", "outside the table"),
        ("jump_height: 3", "not TOML"),
        ("a." * 9000, "bytes at most"),
    ],
    ids=range(10),
)
def test_a_wrong_file_is_told_what_to_do(text, message, tmp_path):
    (tmp_path / "hero.toml").write_text(text)
    with pytest.raises(uc.UndercroftError, match=f"hero.toml: .*{message}"):
        uc.load_hero(tmp_path / "hero.toml")


def test_a_damaged_file_is_read_or_refused():
    refused = 0
    for seed in range(600):
        try:
            parse(reworded(SAMPLES[seed % len(SAMPLES)], seed))
        except uc.UndercroftError:
            refused += 1
    assert 0 < refused < 600


@pytest.mark.parametrize("kind", ["json", "tmx", "tmj", "ldtk"])
def test_every_format_keeps_the_hero_and_the_maps_rules(kind, tmp_path):
    rules = uc.Rules(
        hero=HERO,
        goal=((2, 0), (3, 0)),
        open_top=True,
        wrap=True,
        touch_kills=True,
        shapes={"rock": (0,) * 8 + (65535,) * 8},
        unmodelled=("a lift",),
    )
    level = drawn("<..> ####").__replace__(rules=rules)
    level.save(tmp_path / f"a.{kind}")
    again = uc.load(tmp_path / f"a.{kind}")
    assert again.rules == rules == pickle.loads(pickle.dumps(rules))
    assert hash(again.rules) == hash(rules)
    assert again.fingerprint == level.fingerprint != drawn("<..> ####").fingerprint


def test_a_top_down_level_takes_no_hero():
    with pytest.raises(uc.UndercroftError, match="side-view"):
        uc.prove(uc.generate("dungeon", 1, size=2), hero=HERO)
