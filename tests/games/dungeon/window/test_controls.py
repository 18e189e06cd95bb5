import json

import pytest

import undercroft as uc
from tests.games.dungeon.window.test_walking import begin
from undercroft.app.frontend import PlayOptions
from undercroft.app.session_recorder import SessionRecorder
from undercroft.app.window import Window
from undercroft.games.caves.window.theme import THEME as CAVES_THEME
from undercroft.games.dungeon.window.play import PlayerWalk, new_walk

HALL = "######### #<p.....# #......># #########"


def rebind(user, **keys):
    user.tap("escape")
    user.choose("CHANGE THE KEYS")
    for action, key in keys.items():
        user.click(user.scene.rows[list(user.window.theme.action_names).index(action)].center)
        user.tap(key)
    user.tap("escape", "escape")


def test_the_walk_says_what_it_is_until_the_first_key_which_is_not_lost(user):
    walk = begin(user, HALL)
    with_notice = user.picture()
    user.tap("f5")
    assert user.picture() != with_notice
    walk = begin(user, HALL)
    user.tap("right")
    assert (walk.position, user.scene.shows_notice) == ((2, 1), False)


@pytest.mark.parametrize(("stairs", "way"), [(">", "stairs down"), (")", "down to the mine")])
def test_the_prompt_says_where_stairs_lead(user, stairs, way):
    begin(user, f"##### #<{stairs}># #####")
    user.tap("right")
    assert user.scene.footer()[0].endswith(way)


def test_the_prompt_on_arriving_says_up(user):
    options = PlayOptions(seed="1", depth=2)
    user.window.open(PlayerWalk(user.window, options, SessionRecorder(None), new_walk(options)))
    assert user.scene.footer()[0] == "ENTER: take the stairs up"


def test_rebound_keys_walk_and_make_diagonals_and_the_old_ones_rest(user):
    walk = begin(user, HALL)
    rebind(user, east="d", south="s")
    user.tap("right", "l", "down")
    assert walk.steps == 0
    user.hold("s")
    user.hold("s", "d", steps=4)
    user.hold(steps=10)
    assert (walk.position, walk.steps) == ((2, 2), 1)


def test_prompts_and_help_name_the_keys_that_are_bound(user):
    walk = begin(user, HALL)
    user.tap("escape")
    usual_help = user.picture().crop((0, 40, 480, 140))
    user.tap("escape")
    rebind(user, act="e", map="r")
    assert "R map   M route" in user.scene.footer()[1]
    user.tap("escape")
    assert user.picture().crop((0, 40, 480, 140)) != usual_help
    user.tap("escape", "right")
    assert user.scene.footer()[0] == "E: pick up"
    user.tap("e")
    assert walk.inventory


def test_every_action_has_a_name_a_use_and_a_row_on_the_screen(user, theme):
    begin(user, HALL)
    steps = {move.name.lower() for move in uc.Move} - user.scene._commands.keys()
    assert theme.controls.keys() == theme.action_names.keys() == steps | user.scene._commands.keys()
    user.tap("escape")
    user.choose("CHANGE THE KEYS")
    assert all(map(user.window.display.canvas.get_rect().contains, user.scene.rows))


def test_the_caves_keys_in_a_file_of_the_release_outlast_the_walks(user, theme, data_folder):
    assert theme.controls.keys().isdisjoint(CAVES_THEME.controls)
    stored = {"format": "undercroft-settings", "version": 1, "volume": 3, "bindings": {"jump": ["m"]}}
    data_folder.mkdir(exist_ok=True)
    (data_folder / "settings.json").write_text(json.dumps(stored))
    begin(user, HALL)
    rebind(user, zoom="v")
    assert (Window(theme).bindings.shown("zoom"), Window(CAVES_THEME).bindings.shown("jump")) == ("V", "M")
    user.tap("escape")
    user.choose("CHANGE THE KEYS")
    user.choose("RESET ALL")
    assert (user.window.settings.bindings, user.window.settings.volume) == ({"jump": ("m",)}, 3)
