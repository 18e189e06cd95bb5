import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import undercroft as uc
from benchmarks import soak_difficulty
from tests.command import undercroft
from tests.drawing import drawn_level, in_bedrock
from undercroft.batch import load_dataset, search, write_dataset
from undercroft.games.caves.difficulty.slips import Mishap
from undercroft.games.caves.difficulty.survival import risks_from
from undercroft.model.rating import CERTAIN, Danger, chance_of_any
from undercroft.render.dangers import rating_picture

THINGS = {"s": ("snake", "monster", {}, "."), "r": ("rat", "monster", {}, ".")}
HEADER = 'format = "undercroft-pack"\nversion = 1\n'
HERO = uc.Hero(jump_height=3, jump_distance=5)
SKYWAY = Path(__file__).parents[2] / "examples/games/skyway"


def cave(ground, under=None):
    air, rock = "." * len(ground), "#" * len(ground)
    return drawn_level("caves", in_bedrock(" ".join([air] * 4 + [ground, under or rock, rock])), THINGS)


def floor(middle):
    wall, open_ground = "#" * (len(middle) + 2), f"#{'.' * len(middle)}#"
    return drawn_level("dungeon", f"{wall} {open_ground} #{middle}# {open_ground} {wall}", THINGS)


def finishes_unharmed(level):
    game = uc.CaveGame(level)
    for buttons in uc.prove(level, monsters=True).inputs:
        game.step(buttons)
    return game.phase == "tally" and game.player.hearts == 4


def test_a_bare_passage_is_harmless():
    rating = uc.rate(cave("<......................>"))
    assert (rating.score, rating.dangers, rating.measures["hazards"]) == (0, (), 0)


def test_monsters_on_the_way_raise_the_score_and_are_blamed():
    none, some = (uc.rate(cave(row)) for row in (f"<{'.' * 70}>", f"<{'.........s' * 7}>"))
    assert some.score > none.score + 0.1
    assert {danger.cause for danger in some.dangers} == {"snake"}
    assert some.measures["monsters"] == 7


def test_wounds_add_up_to_a_death_but_one_is_nearly_harmless():
    def score(wounds, hearts):
        run = [Mishap(stretch, (stretch, 0, "snake"), 1) for stretch in range(wounds)]
        return chance_of_any(risks_from([run] * 8, hearts).values()) / CERTAIN

    assert 0 < score(1, 4) < score(3, 4) < 0.1 < 0.3 < score(4, 4) < score(8, 4)
    assert score(1, 1) > 0.7 > 0.2 > score(8, 10)


def test_a_death_is_laid_where_the_last_heart_goes():
    run = [Mishap(stretch, (stretch, 0, "arrow"), 2) for stretch in range(2)]
    risks = risks_from([run] * 8, 4)
    assert risks[1, 0, "arrow"] > 10 * risks[0, 0, "arrow"] > 0


def test_he_dies_in_the_lava_that_he_must_jump():
    rating = uc.rate(cave("<......................>", "#####LLLL##LLLL##LLLL###"))
    assert rating.score > 0.05
    assert rating.measures["jumps"] >= 3
    assert rating.measures["hazards"] >= 6
    assert (rating.dangers[0].cause, rating.dangers[0].y) in (("lava", 5), ("lava", 6))


def test_a_level_with_no_way_out_scores_one():
    rating = uc.rate(drawn_level("caves", in_bedrock("<.#.> #####")))
    assert (rating.score, rating.proof.status, rating.measures) == (1, "impossible", {})


def test_a_crowd_is_worse_than_as_many_monsters_apart():
    rows = ("<..................>", "<.r................>")
    rows += ("<..r......r......r.>", "<........rrr.......>")
    scores = [uc.rate(floor(row)).score for row in rows]
    assert scores[0] == 0
    assert all(easier < harder for easier, harder in pairwise(scores))


@pytest.mark.parametrize(("depth", "target"), [(1, 0.1), (2, 0.9), (6, 0.2), (7, 0.6), (10, 0.7), (14, 0.1)])
def test_a_cave_rates_as_asked_and_can_be_finished_alive(depth, target, tmp_path):
    level = uc.generate("caves", depth, depth, difficulty=target)
    level.save(tmp_path / "cave.json")
    stored = uc.load(tmp_path / "cave.json")
    assert stored == level == uc.generate("caves", level.seed, depth, **stored.options)
    assert abs(uc.rate(stored).score - target) <= 0.1
    assert finishes_unharmed(stored)


@pytest.mark.parametrize("options", [{}, {"locks": 2, "diagonals": False}])
def test_a_ramp_rises_over_a_dungeon_and_spares_its_bosses(options):
    floors = list(uc.generate_run("dungeon", 3, difficulty=(0.1, 0.9), **options))
    regular = [level for level in floors if level.depth % 5 and level.depth < 25]
    misses = [abs(uc.rate(level).score - 0.1 - 0.8 * (level.depth - 1) / 23) for level in regular]
    assert sum(miss <= 0.1 for miss in misses) >= 0.9 * len(regular)
    assert all(uc.prove(level).status == "finishable" for level in regular)
    assert floors[4].entities == uc.generate("dungeon", 3, 5, diagonals=not options).entities


def test_a_game_meets_the_ramps_levels_and_the_usual_lair():
    level = uc.CaveGame.run(5, depth=8, difficulty=(0.1, 0.9)).level
    assert level == uc.generate("caves", 5, 8, difficulty=(0.1, 0.9))
    assert abs(uc.rate(level).score - 0.5) <= 0.1
    assert uc.generate("caves", 5, 16, difficulty=0.1).entities == uc.generate("caves", 5, 16).entities


@pytest.mark.parametrize(
    ("spawns", "kinds"), [("", set()), ('[imps]\nareas=["mines"]\nspot="floor"\nchain="imp 1/90"', {"imp"})]
)
def test_a_pack_is_hardened_with_its_own_monsters_or_none(spawns, kinds, tmp_path):
    (tmp_path / "caves").mkdir()
    (tmp_path / "pack.toml").write_text(f'{HEADER}name = "own"\nreplaces = ["caves/spawns.toml"]\n')
    (tmp_path / "caves/spawns.toml").write_text(spawns)
    (tmp_path / "caves/kinds.toml").write_text('[monster.imp]\nbehaviour = "snake"\n')
    (tmp_path / "caves/hero.toml").write_text("jump_height = 3\njump_distance = 5\n")
    level = uc.generate("caves", 1, 1, pack=tmp_path, difficulty=0.7, forbid="snake_pit")
    assert level.rules.hero == HERO
    assert {entity.kind for entity in level.entities if entity.category == "monster"} == kinds
    assert abs(uc.rate(level).score - 0.7) <= 0.1
    assert finishes_unharmed(level)


@pytest.mark.parametrize("wrong", [-0.1, 8, float("nan"), "hard", True, (0.1,), (0.1, 2), (0.1, None)])
def test_a_wrong_difficulty_is_refused(wrong):
    with pytest.raises(uc.UndercroftError, match="from 0 to 1"):
        uc.generate("caves", 1, difficulty=wrong)


def test_a_search_compares_the_score():
    floors = [uc.generate("dungeon", seed, 2) for seed in range(12)]
    expected = [level.seed for level in floors if 0.25 <= uc.rate(level).score <= 1]
    assert 0 < len(expected) < len(floors)
    for where in ("difficulty >= 0.25", "difficulty in .25-1.0"):
        assert [match.seed for match in search("dungeon", where, seeds=range(12), depth=2)] == expected


@pytest.mark.parametrize("asked", [{}, {"rated": True}, {"difficulty": (0.2, 0.8)}])
def test_a_data_set_holds_the_score_only_if_asked(asked, tmp_path):
    write_dataset("dungeon", range(2), tmp_path, depth=2, **asked)
    examples = list(load_dataset(tmp_path))
    scores = [uc.rate(example.level).score if asked else None for example in examples]
    assert len(scores) == 2
    assert [example.measures.get("difficulty") for example in examples] == scores


def test_the_command_prints_the_score_and_draws_where_he_fails(tmp_path):
    file, picture = tmp_path / "cave.json", tmp_path / "cave.png"
    undercroft("generate", "caves", "--seed", 1, "--depth", 1, "--difficulty", "0.6-0.9", "-o", file)
    _, out, _ = undercroft("rate", file, "--json", "-o", picture)
    said = json.loads(out)
    assert said["score"] == uc.rate(uc.load(file)).score == pytest.approx(0.6, abs=0.1)
    x, y = (32 * said["dangers"][0][axis] + 16 for axis in "xy")
    red, green, _ = Image.open(picture).crop((x - 6, y - 6, x + 6, y + 6)).resize((1, 1)).getpixel((0, 0))
    assert red > green + 40
    assert undercroft("rate", file, "-o", file)[0] == 2


def test_a_disc_at_the_edge_is_drawn_whole():
    rating, art = uc.rate(uc.generate("dungeon", 1)), Image.new("RGB", (320, 320), "blue")

    def red_pixels(x, y):
        marked = rating.__replace__(dangers=(Danger(x, y, "abyss", 0.5),), proof=uc.Proof(status="unknown"))
        return int((np.asarray(rating_picture(art, marked, 1))[:320, :, 0] > 100).sum())

    assert red_pixels(10, 19) == red_pixels(0, 0) == red_pixels(19, 19) == red_pixels(10, 10) > 1000


def test_a_decimal_comma_is_not_taken_for_a_ramp():
    outcome = undercroft("generate", "dungeon", "--difficulty", "0,1")
    assert outcome.code == 2 and "Write it as 0.8" in outcome.err


@pytest.mark.parametrize(
    ("ends", "said"),
    [
        ([["won", "won"]] * 3, "no correlation"),
        ([["won"], ["dead"], ["dead"]], "0.87 (too few levels for an interval), too few tries"),
        ([["won", "dead"], ["dead", "won"], ["dead", "won"]], "too few tries"),
    ],
)
def test_the_soak_says_when_its_sample_is_too_small(ends, said, capsys):
    soak_difficulty.report([0.1, 0.5, 0.9], ends)
    out = capsys.readouterr().out
    assert said in out and "nan" not in out


def test_a_monster_that_does_nothing_is_not_what_hardens_a_level():
    level = uc.generate("caves", 2, 2, pack=SKYWAY, difficulty=0.8)
    assert abs(uc.rate(level).score - 0.8) <= 0.1
    assert level.mask("deadly").any()


def test_a_packs_deadly_tile_is_blamed_by_its_own_name():
    causes = {danger.cause for danger in uc.rate(uc.generate("caves", 1, 9, pack=SKYWAY)).dangers}
    assert "thorns" in causes and "lava" not in causes


def test_what_the_score_leaves_out_is_named(tmp_path):
    assert uc.rate(cave("<...s...>")).unrated == uc.rate(floor("<.r.>")).unrated == ()
    assert uc.rate(uc.generate("caves", 1, 2, force="dark")).unrated == ("the darkness",)
    assert uc.rate(uc.generate("caves", 1, 9, pack=SKYWAY)).unrated == ("monsters with no behaviour",)
    uc.generate("dungeon", 1, 5).save(file := tmp_path / "lair.json")
    assert "not rated: the boss's fight" in undercroft("rate", file)[1]


def test_a_difficulty_out_of_reach_warns_and_gives_a_level_that_can_be_finished():
    with pytest.warns(UserWarning, match="could not be made as easy"):
        level = uc.generate("caves", 1, 5, pack=SKYWAY, difficulty=0)
    assert 0.1 < uc.rate(level).score < 1
