"""The prover against the real peaceful game, on caves of random tiles and entities."""

import pytest
from msgspec.structs import replace

from tests.platformer.drawn_caves import drawn
from undercroft import CaveGame, prove
from undercroft._mode import is_compiled
from undercroft.core.rng import Rng
from undercroft.games.caves.play.ground import terrain_of
from undercroft.games.caves.prove import SPOILED
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.tiles import CAVE_FLAGS, CAVE_TILES
from undercroft.model.tiles import Tile
from undercroft.platformer.buttons import DOWN, JUMP, LEFT, RIGHT, RUN, UP
from undercroft.platformer.prove import prover

KINDS = CAVES.kinds
DOORS = ("hidden_door", "moai_door", "gold_door", "final_door")
IN_THE_WAY = (
    "spikes",
    "spring_trap",
    "arrow_trap",
    "spear_trap",
    "smash_trap",
    "altar",
    "web",
    "force_field",
)
THEMES = ["#", "L", "^", "HP", "-|", "~", "u", "T", "B", "BB#", "F", "_", "B~", "BF_", "BPu", "BL", ">", "?"]


def random_cave(seed):
    rng = Rng(seed)
    width, height, theme = rng.between(4, 9), rng.between(3, 7), THEMES[seed % len(THEMES)]
    odd = Tile(128, "?", "odd", tuple(flag for flag in CAVE_FLAGS if rng.one_in(4)))
    ids = {tile.glyph: tile.id for tile in (*CAVE_TILES.by_id.values(), odd)}
    level = drawn(" ".join(["<" * width] * height), open_bottom=rng.one_in(4))

    def place():
        return rng.between(1, width), rng.between(1, height)

    glyphs = ["#" if rng.one_in(4) else rng.pick(theme) if rng.one_in(4) else "." for _ in level.cells]
    cells = bytearray(
        ids[new] if old == ids["<"] else old for old, new in zip(level.cells, glyphs, strict=True)
    )
    entrance = place()
    cells[entrance[1] * level.width + entrance[0]] = ids["<"]
    kinds = [rng.pick(rng.pick((DOORS, IN_THE_WAY, tuple(KINDS)))) for _ in range(rng.below(5))]
    return replace(
        level,
        cells=bytes(cells),
        entrance=entrance,
        exit=None if rng.one_in(5) else place(),
        entities=tuple(KINDS[kind].at(*place(), buried=rng.one_in(3)) for kind in kinds),
        pack_tiles=(odd,),
        rules=replace(level.rules, classic=rng.one_in(5)),
    )


def assert_wins(level, proof):
    game = CaveGame(level, peaceful=True)
    for buttons, point in zip(proof.inputs, proof.trail, strict=True):
        assert game.phase == "playing"
        game.step(buttons)
        assert (game.player.hearts, (game.player.x, game.player.y)) == (4, point)
    assert game.phase == "tally"


def random_play_wins(level, rng, bouts):
    """Each bout goes on from somewhere that an earlier one got to unharmed, so that play spreads out."""
    games, seen = [CaveGame(level, peaceful=True)], set()
    for _ in range(bouts):
        game, buttons = rng.pick(games).copy(), 0
        for _ in range(40):
            if rng.one_in(4):
                buttons = rng.pick([0, LEFT, RIGHT]) | rng.pick([0, 0, UP, DOWN]) | rng.pick([0, RUN])
            buttons ^= JUMP if rng.one_in(5) else 0
            game.step(buttons)
            if game.player.hearts < 4:
                break
            if game.phase == "tally":
                return True
            boxes = tuple((box.x // 8, box.y // 8) for box in game._world.terrain.boxes)
            if (place := (game.player.x // 8, game.player.y // 8, boxes)) not in seen:
                seen.add(place)
                games.append(game.copy())
    return False


@pytest.mark.parametrize("first", range(0, 180 if is_compiled() else 18, 18))
def test_finishable_wins_and_random_play_never_wins_the_impossible(first, monkeypatch):
    monkeypatch.setattr(prover, "IMPROVISE_STEPS", 50_000)
    verdicts = set()
    for seed in range(first, first + 18):
        level = random_cave(seed)
        proof = prove(level)
        verdicts.add(proof.status)
        assert proof.reason != SPOILED, seed
        if proof.status == "finishable":
            assert_wins(level, proof)
        elif proof.status == "impossible":
            assert not random_play_wins(level, Rng(seed), 40), seed
    assert verdicts >= {"finishable", "impossible"}


@pytest.mark.parametrize("kind", KINDS)
def test_with_any_kind_in_his_way_the_verdict_is_what_the_game_does(kind):
    for picture in ("<....#>", "<.....>"):
        level = replace(drawn(picture), entities=(KINDS[kind].at(3, 1),))
        proof = prove(level)
        if proof.status == "finishable":
            assert_wins(level, proof)
        else:
            assert proof.status == "impossible"
            assert not random_play_wins(level, Rng(0), 10)


@pytest.mark.parametrize("kind", DOORS)
@pytest.mark.parametrize("exit_point", [None, (2, 1), (5, 1)])
def test_an_open_door_is_a_goal(kind, exit_point):
    level = replace(drawn("<..#."), exit=exit_point, entities=(KINDS[kind].at(2, 1),))
    wins = kind != "gold_door" or exit_point == (2, 1)
    assert random_play_wins(level, Rng(0), 40) == wins
    assert prove(level).status == ("finishable" if wins else "impossible")


def test_a_proof_ends_at_a_door_that_he_meets_on_the_way_to_the_exit():
    level = drawn("..> #P# #H# #H# <H#")
    level = replace(level, seed="AAA-AAA-AAA", entities=tuple(KINDS["moai_door"].at(x, 5) for x in (1, 2)))
    proof = prove(level)
    assert_wins(level, proof)
    assert proof.route[-1][1] == 5


@pytest.mark.parametrize("real", ["<.#.>", "<.L.>"])
def test_a_way_that_fails_in_the_real_game_is_no_proof(real, monkeypatch):
    monkeypatch.setattr("undercroft.games.caves.prove.terrain_of", lambda _: terrain_of(drawn("<...>")))
    proof = prove(drawn(real))
    assert (proof.status, proof.inputs, proof.reason) == ("unknown", (), SPOILED)
