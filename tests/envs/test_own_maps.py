"""What an agent sees of a level that was read through a mapping."""

import gymnasium
import numpy as np
import pytest

import undercroft as uc
from tests.envs.helpers import follow, started
from undercroft.model.tiles import Tile

MAPPING = {"solid": ["#"], "empty": ["."], "start": "S", "goal": "G"}


def mapped(picture, **more):
    return uc.from_grid(picture.split(), mapping=MAPPING | more)


@pytest.mark.parametrize("style", ["caves", "dungeon"])
def test_the_goal_shows_as_an_exit(style):
    env, seen = started(mapped("...... .S..G. ######", style=style))
    middle = np.array(seen["tiles"].shape) // 2
    assert (np.argwhere(seen["tiles"] == env.tile_ids["exit"]) - middle).tolist() == [[0, 3]]


@pytest.mark.parametrize("style", ["caves", "dungeon"])
@pytest.mark.parametrize("options", [{"obs_type": "features"}, {"obs_type": "pixels", "pixels": (64, 64)}])
def test_every_kind_of_observation_tells_where_the_goal_is(style, options):
    left, right = (
        started(mapped(f"..... {row} #####", style=style), **options)[1] for row in ("G.S..", "..S.G")
    )
    assert not np.array_equal(left, right)


def test_a_goal_that_the_walker_has_not_seen_is_not_shown():
    env, seen = started(mapped("S.#G ..#. ..#. ....", style="dungeon"))
    assert env.tile_ids["exit"] not in seen["tiles"]
    assert env.tile_ids["exit"] in follow(env, env.expert_actions())[-2][0]["tiles"]


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("width", [4, 30])
def test_the_view_beyond_the_edges_is_what_he_would_meet_there(wrap, width):
    level = mapped(f"{'#' + '.' * (width - 1)} {'.S' + '.' * (width - 3)}G {'#' * width}", wrap=wrap)
    env, _ = started(level)
    air, bedrock = env.tile_ids["air"], env.tile_ids["bedrock"]
    tiles = np.pad(level.tiles, ((20, 20), (0, 0)), constant_values=air)
    tiles[21, -1] = env.tile_ids["exit"]
    beside = {"mode": "wrap"} if wrap else {"constant_values": bedrock}
    tiles = np.pad(tiles, ((0, 0), (20, 20)), **beside)
    steps = follow(env, env.expert_actions())
    assert steps[-1][4]["is_success"]
    for seen, *_ in steps:
        x, y = seen["player"][:2] // 16 + (10, 13)
        assert (seen["tiles"] == tiles[y : y + 15, x : x + 21]).all()


@pytest.mark.parametrize("like", ["rock", "ladder", "spikes", "water"])
def test_features_tell_what_a_levels_own_tile_does(like):
    plain = mapped("...... .S..G. ######")
    usual = plain.tileset.by_name[like]

    def holding(tile, *own):
        return plain.__replace__(cells=bytes([tile.id]) + plain.cells[1:], pack_tiles=own)

    own, inert = Tile(128, "!", "own", usual.flags), Tile(128, "!", "own")
    levels = [holding(usual), holding(own, own), holding(inert, inert), plain]
    envs = gymnasium.make_vec("undercroft/Caves-v1", 4, obs_type="features")
    rows = envs.reset(options={"level": levels})[0].tolist()
    assert rows[0] == rows[1] != rows[2] == rows[3]
