"""What an agent sees and earns in caves drawn as text."""

import gymnasium
import numpy as np
import pytest

import undercroft as uc
from tests.envs.helpers import follow, make, player, shown, started
from tests.games.caves.play.scenes import drawn
from undercroft import Button
from undercroft.model.parts import Entity


def hold(env, buttons, steps=1):
    return follow(env, [env.actions.index(buttons)] * steps)


def test_the_first_36_actions_are_every_way_to_move():
    moves = make("Caves").actions[:36]
    opposed = (Button.LEFT | Button.RIGHT, Button.UP | Button.DOWN)
    possible = {held for held in range(128) if not any(held & pair == pair for pair in opposed)}
    assert set(moves) == {held for held in possible if not held & Button.ATTACK}


def test_actions_of_ones_own_are_played_and_the_expert_says_what_they_lack():
    level = drawn("<...> #####")
    env, _ = started(level, actions=[Button.UP, Button(0), Button.RIGHT, Button.RIGHT | Button.RUN])
    assert env.action_space.n == 4
    assert follow(env, env.expert_actions())[-1][4]["is_success"]
    env, _ = started(level, actions=[Button.LEFT])
    with pytest.raises(uc.UndercroftError, match="not among this environment's actions"):
        env.expert_actions()


def test_the_view_is_the_level_round_the_player_with_bedrock_beyond_and_air_below():
    env = make("Caves", peaceful=True, depth=1)
    env.reset(seed=0)
    padded = np.pad(env.level.tiles, ((7, 7), (10, 10)), constant_values=env.tile_ids["bedrock"])
    padded[-7:, 10:-10] = env.tile_ids["air"]
    for seen, *_ in follow(env, env.expert_actions()):
        x, y = seen["player"][:2] // 16
        assert (seen["tiles"] == padded[y : y + 15, x : x + 21]).all()
        assert seen["sight"].all()


def test_each_thing_is_in_its_layer_and_what_is_buried_is_not_shown():
    legend = {"s": "snake", "g": "gold_bar", "w": "web", "r": ("ruby", {"buried": True}, "#"), "q": "squonk"}
    env, seen = started(drawn("<.g.w.q.s> ##r#######", **legend))
    assert shown(env, seen["actors"]) == {(8, 0): "snake"}
    assert shown(env, seen["objects"]) == {(2, 0): "gold_bar", (4, 0): "web", (6, 0): "unknown"}


@pytest.mark.parametrize("kinds", [("gold_bar", "ruby"), ("ruby", "gold_bar")])
@pytest.mark.parametrize("falls", [0, 1])
def test_of_two_alike_in_a_cell_the_newer_is_shown_whichever_came_to_rest_first(kinds, falls):
    level = drawn("..... ..... ..... <...> #####")
    x, y = level.entrance
    loot = [Entity(kind, "treasure", x + 2, y - 3 * (index == falls)) for index, kind in enumerate(kinds)]
    env, _ = started(level.__replace__(entities=tuple(loot)))
    views = [shown(env, seen["objects"]) for seen, *_ in hold(env, Button(0), 80)]
    together = [view for view in views if len(view) == 1]
    assert len(together) > 50
    assert all(view == {(2, 0): kinds[1]} for view in together)


def test_a_large_monster_fills_its_cells_and_each_points_to_its_centre():
    env, seen = started(drawn("......k.. <........ #########", k="alien_boss"))
    cells = [(6, -1), (7, -1), (6, 0), (7, 0)]
    assert shown(env, seen["actors"]) == dict.fromkeys(cells, "alien_boss")
    assert [seen["motion"][7 + y, 10 + x, :2].tolist() for x, y in cells] == [
        [8, 8],
        [-8, 8],
        [8, -8],
        [-8, -8],
    ]


def test_motion_says_where_a_monster_is_going():
    env, _ = started(drawn("<#....s....> ############", s="snake"))
    seen, later = (step[0] for step in hold(env, Button(0), 5)[-2:])
    places = []
    for view in seen, later:
        (((x, y), _),) = shown(env, view["actors"]).items()
        dx, _, vx, _, facing = view["motion"][7 + y, 10 + x].tolist()
        places.append(16 * x + dx)
    assert places[1] - places[0] == vx == facing


def test_the_player_vector_follows_his_body_and_his_belongings():
    env, seen = started(drawn("......... ......... <c......> #########", c="compass"))
    start = dict.fromkeys(env.player_fields, 0)
    start |= {"x": 24, "y": 56, "x_in_cell": 8, "y_in_cell": 8, "facing": 1, "depth": 1}
    assert player(env, seen) == start | {"hearts": 4, "bombs": 4, "ropes": 4}
    hold(env, Button.RIGHT, 5)
    crouched = player(env, hold(env, Button.DOWN, 3)[-1][0])
    assert crouched["crouching"]
    hold(env, Button.DOWN | Button.ATTACK)
    wearing = player(env, hold(env, Button.ITEM)[-1][0])
    assert (wearing["compass"], wearing["compass_x"], wearing["compass_y"]) == (1, 7, 0)
    assert (wearing["carrying"], wearing["hand_held"]) == (env.entity_ids["bomb"], 1)
    leaping = player(env, hold(env, Button.LEFT | Button.JUMP | Button.RUN, 3)[-1][0])
    assert leaping["vx"] < 0
    assert leaping["vy"] < 0
    assert leaping.items() >= {"facing": -1, "mode": 1, "running": 1, "jump_held": 1, "steps": 13}.items()


def test_a_rope_shows_where_it_hangs_and_a_bomb_is_an_actor():
    env, _ = started(drawn("... ... ... <.> ###"))
    hold(env, Button.ROPE)
    seen = hold(env, Button(0), 30)[-1][0]
    assert shown(env, seen["objects"])[0, -1] == "rope_piece"
    seen = hold(env, Button.BOMB | Button.DOWN)[-1][0]
    assert list(shown(env, seen["actors"]).values()) == ["bomb"]
    assert (player(env, seen)["bombs"], player(env, seen)["ropes"]) == (3, 3)


def test_in_the_dark_only_what_is_lit_is_seen():
    picture = ".......... <....g...s ##########"
    env, seen = started(drawn(picture, {"features": ("dark",)}, g="gold_bar", s="snake"))
    assert seen["sight"][7].tolist() == [0] * 8 + [1] * 5 + [0] * 8
    assert not seen["objects"].any()
    assert not seen["tiles"][seen["sight"] == 0].any()
    env, seen = started(drawn(picture, {"features": ("dark",)}, g="gold_bar", s="tiki_torch"))
    assert shown(env, seen["objects"])[9, 0] == "tiki_torch"


@pytest.mark.parametrize(
    ("picture", "event", "count"),
    [
        ("<.g...... #########", "money", 500),
        ("<.. #.. #.. #.. ###", "descent", 3),
        ("<... #... #... #... #^^^ ####", "death", 1),
        ("<s ##", "heart", 1),
    ],
)
def test_each_reward_counts_its_own_event(picture, event, count):
    only = dict.fromkeys(make("Caves").rewards, 0) | {event: 2}
    env, _ = started(drawn(picture, g="gold_bar", s="snake"), rewards=only)
    steps = hold(env, Button.RIGHT, 28)
    assert sum(step[1] for step in steps) == 2 * count
    assert steps[-1][2] == (event == "death")
    assert not steps[-1][4]["is_success"]


def test_the_exit_is_paid_once_on_the_last_step():
    only = dict.fromkeys(make("Caves").rewards, 0) | {"exit": 2}
    env, _ = started(drawn("<..> ####"), rewards=only)
    *earlier, last = (step[1] for step in follow(env, env.expert_actions()))
    assert (set(earlier), last) == ({0}, 2)
    assert env.step(0)[1] == 0


def test_a_vector_keeps_a_large_seed_whole_where_numpy_s_int_has_32_bits(monkeypatch):
    zeros = np.zeros
    monkeypatch.setattr(
        np, "zeros", lambda shape, dtype=float: zeros(shape, np.int32 if dtype is int else dtype)
    )
    vector = gymnasium.make_vec("undercroft/Caves-v0", 2, depth=1, start_level=2**40, num_levels=1)
    assert vector.reset(seed=0)[1]["seed"].tolist() == [2**40] * 2
    assert vector.step([0, 0])[4]["seed"].tolist() == [2**40] * 2


@pytest.mark.parametrize(("floor", "steps"), [("..m>", 20), (".>.m", 21)])
def test_the_expert_finds_the_one_blow_that_saves_him_from_being_eaten_where_he_lands(floor, steps):
    env, _ = started(drawn(f"<... {'.... ' * 10}{floor}", m="mantrap"))
    hold(env, Button(0), steps)
    falling = env.snapshot()
    assert any(reward <= -1 for _, reward, *_ in hold(env, Button(0), 150))
    env.restore(falling)
    actions = env.expert_actions()
    assert env.actions[actions[0]] & (Button.ATTACK | Button.BOMB)
    assert follow(env, actions)[-1][4]["is_success"]


def test_the_expert_waits_out_a_hard_fall_and_leaves_a_pit_only_with_tools():
    env, _ = started(drawn("<.. " + "#.. " * 11 + "#.> ###"))
    hold(env, Button.RIGHT, 8)
    seen, *_, info = follow(env, env.expert_actions())[-1]
    assert info["is_success"]
    assert player(env, seen)["hearts"] == 3
    for peaceful in (True, False):
        env, _ = started(drawn("<.> #.# #.# #.# #.# ###"), peaceful=peaceful)
        hold(env, Button.RIGHT | Button.DOWN, 40)
        hold(env, Button.DOWN | Button.JUMP)
        hold(env, Button(0), 30)
        actions = env.expert_actions()
        assert actions == [] if peaceful else follow(env, actions)[-1][4]["is_success"]
