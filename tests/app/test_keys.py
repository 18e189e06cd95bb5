"""Keyboards of other layouts. Each event is what SDL sends for a key's place under that layout."""

import pygame
import pytest

import undercroft as uc
from tests.app.driver import post
from tests.games.caves.editor.designer import Designer
from tests.games.caves.play.scenes import drawn
from undercroft.app.background_prover import BackgroundProver
from undercroft.app.bindings import Bindings
from undercroft.app.controls_menu import ControlsMenu
from undercroft.app.frontend import PlayOptions
from undercroft.app.session_recorder import SessionRecorder
from undercroft.games.caves.buttons import Button
from undercroft.games.caves.window.scene import Playtest
from undercroft.games.caves.window.seed_entry import SeedEntry
from undercroft.games.caves.window.theme import THEME
from undercroft.games.dungeon.frontend import DungeonFrontend
from undercroft.games.dungeon.window.play import PlayerWalk, new_walk

#: The scancodes of the four rows of keys.
SCANCODES = [
    *(*range(30, 40), 45, 46),
    *(20, 26, 8, 21, 23, 28, 24, 12, 18, 19, 47, 48),
    *(4, 22, 7, 9, 10, 11, 13, 14, 15, 51, 52),
    *(29, 27, 6, 25, 5, 17, 16, 54, 55, 56),
]
LAYOUTS = {
    "us": "1234567890-= qwertyuiop[] asdfghjkl;' zxcvbnm,./",
    "ru": "1234567890-= йцукенгшщзхъ фывапролджэ ячсмитьбю.",
    "gr": "1234567890-= ;ςερτυθιοπ[] ασδφγηξκλ\0' ζχψωβνμ,./",
    "de": "1234567890ß\0 qwertzuiopü+ asdfghjklöä yxcvbnm,.-",
    "fr": "&é\"'(-è_çà)= azertyuiop\0$ qsdfghjklmù wxcvbn,;:!",
}
every_layout = pytest.mark.parametrize("layout", LAYOUTS)


def send(layout, sign, down=True, mod=0):
    """The key that bears this Latin letter; or else the one that is where a US keyboard has the sign."""
    keys, usual = (LAYOUTS[name].replace(" ", "") for name in (layout, "us"))
    at = keys.index(sign) if sign.isalpha() and sign in keys else usual.index(sign)
    post(pygame.KEYDOWN if down else pygame.KEYUP, key=ord(keys[at]), scancode=SCANCODES[at], mod=mod)


def tap(user, layout, signs, mod=0):
    for sign in signs:
        send(layout, sign, True, mod)
        send(layout, sign, False, mod)
        user.wait()


def held_buttons(user):
    user.wait()
    return user.window.bindings.buttons(user.window.inputs.held, Button)


@pytest.fixture
def player(user):
    user.window.open(Playtest(user.window, drawn("........ <......> ########")))
    return user


@every_layout
def test_the_cave_keys_are_the_ones_that_the_prompts_name(player, layout):
    for action in ("jump", "attack", "bomb", "rope", "item", "pay"):
        letter = player.window.bindings.shown(action).lower()
        send(layout, letter)
        assert held_buttons(player) == uc.Button[action.upper()]
        send(layout, letter, down=False)
        assert held_buttons(player) == 0


def test_a_key_is_let_go_though_the_layout_changed_while_it_was_down(player):
    player.window.settings_file.set(bindings={"jump": ("я",)})
    send("ru", "z")
    assert held_buttons(player) == uc.Button.JUMP
    send("us", "z", down=False)
    assert held_buttons(player) == 0


@pytest.mark.parametrize(
    ("layout", "saved", "sign", "shown"),
    [
        ("ru", "ч", "x", "CHE"),
        ("gr", ";", "q", ";"),
        ("de", "y", "y", "Y"),
        ("de", "ü", "[", "U DIAERESIS"),
        ("fr", "w", "w", "W"),
        ("fr", "&", "1", "&"),
    ],
)
def test_a_binding_saved_by_its_label_keeps_its_key(player, layout, saved, sign, shown):
    player.window.settings_file.set(bindings={"jump": (saved,)})
    send(layout, sign)
    assert held_buttons(player) == uc.Button.JUMP
    assert player.window.bindings.shown("jump") == shown


def test_a_key_that_is_bound_in_one_alphabet_works_in_the_other(user):
    user.window.open(ControlsMenu(user.window))
    user.choose("JUMP")
    tap(user, "ru", "w")
    assert user.window.bindings.names("jump", on_pad=False) == ("w",)


def test_no_saved_name_is_beyond_the_font():
    for name in ("", "\U0010ffff", "ß", "²", "ς", "keypad +"):
        assert Bindings(THEME.controls, {"jump": (name,)}).shown("jump").isascii()


@every_layout
@pytest.mark.parametrize("theme", [DungeonFrontend.theme])
def test_the_walk(user, layout, monkeypatch):
    options = PlayOptions(seed="1", depth=2)
    user.window.open(PlayerWalk(user.window, options, SessionRecorder(None), new_walk(options)))
    tap(user, layout, "]")
    assert user.scene.walk.level.depth == 3
    tap(user, layout, "[[m")
    assert (user.scene.walk.level.depth, user.scene.floor.revealed) == (1, True)
    turns = []
    monkeypatch.setattr(user.scene, "advance", lambda move, step: turns.append(move))
    tap(user, layout, "sgq" + ("," if layout == "fr" else "."))
    assert turns == [uc.Move.SEARCH, uc.Move.TAKE, uc.Move.USE, uc.Move.STAIRS]


@every_layout
def test_the_editor(user, layout, tmp_path, monkeypatch):
    monkeypatch.setattr(BackgroundProver, "ask", lambda self, level: None)
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "pasted")
    designer = Designer(user.window)
    designer.edit(tmp_path / "my.lvl")
    editor, blank = designer.editor, designer.level
    designer.paint("1", (5, 5))
    painted, group = designer.level, editor.state.toolbox.group
    tap(designer, layout, "z", pygame.KMOD_CTRL)
    assert designer.level == blank != painted
    tap(designer, layout, "ys", pygame.KMOD_CTRL)
    assert uc.load(tmp_path / "my.lvl").cells == painted.cells
    tap(designer, layout, "f2")
    assert editor.state.toolbox.tool == "fill" and editor.state.toolbox.group != group
    tap(designer, layout, "o", pygame.KMOD_CTRL)
    send(layout, "v", mod=pygame.KMOD_CTRL)
    designer.type("м")
    send(layout, "v", mod=pygame.KMOD_CTRL | pygame.KMOD_ALT)
    designer.type("@")
    assert designer.scene.text == "pasted@"


def test_text_input_is_on_only_while_text_is_asked_for(user, monkeypatch):
    told = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: told.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: told.append("off"))
    user.window.open(Playtest(user.window, drawn("........ <......> ########")))
    user.wait()
    assert set(told) == {"off"}
    told.clear()
    user.window.push(SeedEntry(user.window, print))
    user.wait()
    user.tap("escape")
    assert told == ["on", "off"]
