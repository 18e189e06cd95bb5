import pygame
import pytest

import undercroft as uc
from tests.app.driver import post
from tests.drawing import drawn_level
from undercroft.app.frontend import PlayOptions
from undercroft.app.session_recorder import SessionRecorder
from undercroft.formats.replay.reader import load_replay
from undercroft.games.dungeon.window.naming import describe
from undercroft.games.dungeon.window.play import PlayerWalk
from undercroft.model.parts import RoomBox

KEYS = dict(zip(uc.Move, [*"kulnjbhy", "s", "g", "q", "."], strict=True))
THINGS = {
    "k": ("iron_key", "item", {"heap": "loose"}, "."),
    "p": ("potion_liquid_flame", "item", {"heap": "chest"}, "."),
    "r": ("rat", "monster", {"asleep": True}, "."),
    "t": ("gripping_trap", "trap", {"hidden": True}, "t"),
}


def drawn(picture, **fields):
    return drawn_level("dungeon", picture, THINGS, **fields)


def begin(user, picture, **fields):
    user.window.open(
        PlayerWalk(
            user.window, PlayOptions(), SessionRecorder(None), uc.DungeonWalk(drawn(picture, **fields))
        )
    )
    return user.scene.walk


def travel(user, cell):
    user.click(user.scene.box_of(cell).center)
    user.wait(60)


def words(user, cell):
    return [text for text, _ in describe(user.scene.floor, cell)]


@pytest.mark.parametrize(("depth", "branch"), [(7, 0), (13, 1)])
def test_a_floor_is_walked_by_its_proofs_keys_and_the_recording_verifies(command, tmp_path, depth, branch):
    def script(user):
        walk = user.scene.walk
        user.tap(*[KEYS[move] for move in uc.prove(walk.level).inputs])
        assert (walk.level.depth, walk.level.branch) == (depth + 1 - branch, 0)

    def watch(user):
        walk = user.scene.walk
        user.tap("m", "right", "right", "right")
        user.wait(400)
        assert (walk.steps, user.window.scenes) == (len(load_replay(file).inputs), [])

    file = tmp_path / "walk.replay"
    flags = "--seed", 7, "--depth", depth, "--branch", branch, "--record", file
    assert command("play", "dungeon", *flags, script=script) == (0, "", "")
    assert load_replay(file).verify().status == "verified"
    assert command("replay", file, "--watch", script=watch).code == 0


def test_two_arrows_are_one_diagonal_step_and_a_held_one_walks_on(user):
    walk = begin(user, "######### #<......# #.......# #########")
    user.hold("down")
    user.hold("down", "right", steps=4)
    user.hold(steps=10)
    assert (walk.position, walk.steps) == ((2, 2), 1)
    user.tap("up")
    assert walk.position == (2, 1)
    user.hold("right", steps=60)
    assert (walk.position, walk.steps) == ((7, 1), 7)


@pytest.mark.parametrize("zoom", [(), ("z",)])
def test_clicks_fetch_the_key_open_the_door_and_take_the_stairs(user, zoom):
    walk = begin(user, "######### #k.<.L.># #########")
    user.tap(*zoom)
    travel(user, (5, 1))
    assert (walk.position, user.scene.journal[-1]) == ((4, 1), "The door is locked: it needs the iron key.")
    travel(user, (1, 1))
    assert walk.inventory == {"iron_key": 1}
    travel(user, (5, 1))
    travel(user, (7, 1))
    assert (walk.phase, user.scene.heading) == ("won", "THE FLOOR IS FINISHED")


def test_the_action_key_does_what_the_bottom_bar_says(user):
    walk = begin(user, "####### #<pX.># #######")
    user.tap("right")
    assert user.scene.footer()[0] == "ENTER: pick up"
    user.tap("return")
    assert user.scene.footer()[0] == "ENTER: use the potion"
    user.tap("return", "right", "right")
    assert (walk.position, walk.inventory) == ((4, 1), {})


def test_secrets_pass_for_wall_and_floor_until_they_are_searched_for(user):
    walk = begin(user, "####### #t<S.># #######")
    assert (words(user, (3, 1)), words(user, (1, 1)), words(user, (5, 1))) == (
        ["Wall (3, 1)"],
        ["Floor (1, 1)"],
        [],
    )
    travel(user, (5, 1))
    assert walk.steps == 0
    user.tap("s")
    assert (words(user, (3, 1)), words(user, (1, 1))) == (["Door (3, 1)"], ["Gripping trap", "Trap (1, 1)"])


def test_on_a_revealed_map_a_journey_finds_hidden_doors(user):
    walk = begin(user, "######## #p<S..># ########")
    assert words(user, (1, 1))[0] == "Chest"
    user.tap("m")
    assert words(user, (1, 1))[0] == "Potion of liquid flame: chest"
    travel(user, (5, 1))
    assert walk.position == (5, 1)


def test_a_room_is_named_in_words_and_called_a_room_once(user):
    begin(user, "###### #.<.># ######", rooms=(RoomBox("gear_room", "standard", 0, 0, 4, 3, "east_wing"),))
    assert words(user, (1, 1))[-1] == "Gear room (east wing)"


def test_a_mob_is_named_while_in_sight_and_the_map_is_remembered(user):
    begin(user, "######## #r<+..># ########", rooms=(RoomBox("guard_post", "special", 0, 0, 4, 3),))
    assert words(user, (1, 1)) == ["Rat: asleep", "Floor (1, 1)", "Guard post room (special)"]
    plain = user.picture()
    user.point(user.scene.box_of((1, 1)).center)
    hovering = user.picture()
    assert hovering != plain
    user.tap("right", "right", "right")
    assert words(user, (1, 1)) == ["Floor (1, 1)", "Guard post room (special)"]


def test_the_look_key_inspects_and_travels_without_a_mouse(user):
    walk = begin(user, "###### #<...# ######")
    user.tap("x", "right", "right")
    assert (user.scene.looking, walk.steps) == ((3, 1), 0)
    user.tap("return")
    user.wait(10)
    assert walk.position == (3, 1)


def test_a_jump_into_a_chasm_is_asked_about(user):
    walk = begin(user, "##### #<:># #####")
    user.tap("right", "return")
    assert (walk.phase, walk.steps) == ("playing", 0)
    user.tap("right")
    user.choose("JUMP")
    assert walk.phase == "dead"


def test_the_proof_is_drawn_and_walks_the_floor(user):
    walk = begin(user, "######### #k.<.L.># #########")
    user.tap("m")
    plain = user.picture().crop(user.scene.box_of((4, 1)).topleft + user.scene.box_of((4, 1)).bottomright)
    user.tap("r")
    assert (
        user.picture().crop(user.scene.box_of((4, 1)).topleft + user.scene.box_of((4, 1)).bottomright)
        != plain
    )
    user.tap("tab")
    shown = user.scene.walk
    user.wait(100)
    assert (shown.phase, user.scene.walk, walk.steps) == ("won", walk, 0)


def test_a_floor_with_no_proof_says_why(user):
    begin(user, "####### #<.L.># #######")
    user.tap("r", "tab")
    assert user.scene.text.startswith("Impossible")


def test_dragging_looks_about_until_the_next_turn(user):
    begin(user, "###### #<...# ######")
    before = user.scene.box_of((1, 1))
    post(pygame.MOUSEBUTTONDOWN, pos=user.window.display.on_screen((50, 50)), button=pygame.BUTTON_RIGHT)
    user.point((80, 40), buttons=(0, 0, 1))
    assert user.scene.box_of((1, 1)) == before.move(30, -10)
    user.tap("s")
    assert user.scene.box_of((1, 1)) == before


def test_a_run_is_leafed_through_with_its_forced_feeling(command):
    def script(user):
        user.tap("[", "m", "]")
        level = user.scene.walk.level
        assert (level.depth, level.features, user.scene.floor.revealed) == (2, ("dark",), True)
        user.tap("escape")
        user.choose("NEW DUNGEON")
        assert user.scene.walk.level.seed != level.seed

    assert command("play", "dungeon", "--seed", 7, "--force", "dark", script=script).code == 0


def test_a_saved_floor_is_walked(command, tmp_path):
    def script(user):
        user.tap("right", "return")
        user.wait(5)
        user.choose("START AGAIN")
        assert (user.scene.walk.position, user.scene.walk.phase) == ((1, 1), "playing")

    drawn("#### #<># ####").save(tmp_path / "floor.json")
    assert command("play", tmp_path / "floor.json", script=script).code == 0
