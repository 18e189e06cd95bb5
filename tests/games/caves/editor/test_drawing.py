"""The tools, the palette and the view, through the real event loop."""

import pygame
import pytest
from msgspec.structs import replace
from PIL import ImageChops

import undercroft as uc
from tests.app.driver import post, post_key
from tests.app.processes import eventually
from tests.formats.scenes import AWKWARD, CAVE, drawn
from tests.games.caves.editor.designer import MIDDLE, RIGHT
from undercroft.games.caves.draw.scenery import CaveScenery
from undercroft.games.caves.editor.commands import BY_KEY, COMMANDS
from undercroft.games.caves.editor.help import COLUMNS
from undercroft.games.caves.editor.model.cells import cell_of
from undercroft.games.caves.editor.model.shapes import CellBox
from undercroft.games.caves.editor.pictures import LevelPicture, icon_of
from undercroft.games.caves.lvl.legend import PALETTE
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.window.scene import LINGER_STEPS
from undercroft.render.picture import draw_level


def test_draw_a_level_test_it_save_it_and_reopen_it(live, tmp_path):
    assert (live.verdict(), live.state.live_proof.reason) == ("IMPOSSIBLE", "The level has no exit.")
    live.paint("1", (1, 6), (9, 6))
    live.paint("@", (2, 5))
    live.paint("X", (8, 5))
    live.paint("I", (4, 5))
    live.write((4, 5), "GO RIGHT")
    live.write((8, 5), "SECOND")
    assert live.verdict() == "FINISHABLE"
    drawn_level = live.level

    live.tap("t")
    game = live.scene.game
    live.play(live.state.live_proof.proof.inputs)
    assert game.phase == "tally"
    live.wait(LINGER_STEPS)
    assert (live.scene, live.level) == (live.editor, drawn_level)
    assert live.state.notice == "The test reached the exit."

    live.ctrl("s")
    lines = (tmp_path / "my.lvl").read_text().splitlines()
    assert [line[:10] for line in lines[4:6]] == ["0@0I000X00", "1111111110"]
    assert lines[38:] == ["2", "", "SECOND", "1", "GO RIGHT"]
    live.close_window()
    assert not live.window.scenes
    live.edit(tmp_path / "my.lvl")
    assert (live.scene, live.level) == (live.editor, drawn_level)


def test_the_verdict_follows_the_drawing_and_is_overlaid(live):
    def overlay():
        live.point((0, 0))
        shown = live.picture()
        live.tap("v")
        box = live.state.pane.viewport.box
        difference = ImageChops.difference(shown, live.picture()).crop((*box.topleft, *box.bottomright))
        live.tap("v")
        return difference.getbbox()

    live.paint("1", (1, 3), (9, 3))
    live.paint("X", (8, 2))
    assert live.verdict() == "FINISHABLE"
    assert 8 * 16 < overlay()[2] <= 9 * 16
    live.tap("p")
    live.wait(len(live.state.live_proof.proof.inputs))
    assert live.scene.game.phase == "tally"
    live.tap("escape")

    live.paint("1", (5, 1), (5, 2))
    assert live.verdict() == "IMPOSSIBLE"
    assert "as far as column 4, row 2" in live.state.live_proof.reason
    assert overlay() == (16, 16, 5 * 16, 3 * 16)
    live.tap("p")
    assert live.state.notice == "There is no proof to watch."
    live.ctrl("z")
    assert live.verdict() == "FINISHABLE"


def test_a_live_proof_is_searched_for_and_played_among_the_monsters(live):
    live.paint("1", (1, 3), (10, 3))
    live.paint("X", (9, 2))
    live.paint("n", (5, 2), (6, 2))
    live.tap("p", mod=pygame.KMOD_SHIFT)
    game = live.scene.game
    assert [kind for kind, *_ in game.nearby() if kind == "snake"] == ["snake"] * 2
    eventually(lambda: live.wait(10) or game.phase != "playing")
    assert (game.phase, game.player.hearts) == ("tally", 4)


def test_a_test_that_reaches_the_exit_shows_its_totals(live):
    live.paint("1", (1, 6), (9, 6))
    live.paint("@", (2, 5))
    live.paint("X", (8, 5))
    live.paint("$", (4, 5), (6, 5))
    assert live.verdict() == "FINISHABLE"
    live.tap("t")
    game = live.scene.game
    live.play(live.state.live_proof.proof.inputs)
    live.wait(3)
    tally = game.view().tally
    assert tally.shown_money == tally.money > 0
    live.tap("x")
    assert (live.scene, live.state.notice) == (live.editor, "The test reached the exit.")


def test_a_test_ends_at_death_or_escape_and_can_start_at_the_pointer(designer):
    designer.paint("l", (6, 4))
    designer.point(designer.position((6, 3)))
    designer.tap("t", mod=pygame.KMOD_SHIFT)
    assert designer.scene.game.level.entrance == (6, 3)
    designer.wait(60 + LINGER_STEPS)
    assert designer.state.notice == "The test ended in death."
    designer.tap("x")
    assert designer.scene.game.level == designer.level
    designer.tap("escape")
    assert designer.scene is designer.editor


def test_the_pencil_leaves_no_gaps_and_a_stroke_is_one_step_of_undo(designer):
    designer.drag((1, 1), (5, 1), (5, 3))
    assert designer.grid(6, 3) == "11111. ....1. ....1."
    designer.drag((2, 1), (4, 1), button=RIGHT)
    assert designer.grid(6, 3) == "1...1. ....1. ....1."
    designer.ctrl("z")
    assert designer.grid(6, 3) == "11111. ....1. ....1."
    designer.button("undo")
    assert designer.grid(6, 3) == "...... ...... ......"
    assert not designer.state.project.has_unsaved_work
    designer.ctrl("y")
    designer.ctrl("z", shift=True)
    assert designer.grid(6, 3) == "1...1. ....1. ....1."
    designer.ctrl("z")
    designer.drag((1, 3))
    designer.ctrl("y")
    assert designer.grid(6, 3) == "11111. ....1. 1...1."


def test_line_rectangle_and_fill(designer):
    designer.tap("r")
    designer.hold("left shift")
    designer.drag((1, 1), (9, 9), (5, 4))
    designer.hold()
    assert designer.grid(6, 5) == "11111. 1...1. 1...1. 11111. ......"
    designer.button("fill")
    designer.paint("w", (3, 2))
    assert designer.grid(6, 5) == "11111. 1www1. 1www1. 11111. ......"
    designer.drag((1, 1), button=RIGHT)
    designer.tap("l")
    designer.paint("i", (1, 1), (6, 1), (5, 5))
    assert designer.grid(6, 5) == "i..... .iww.. .wiw.. ...i.. ....i."
    designer.tap("r")
    designer.drag((6, 3), (4, 1))
    designer.drag((1, 3), (6, 3), button=RIGHT)
    assert designer.grid(6, 5) == "i..iii .iwiii ...... ...i.. ....i."


def test_escape_gives_up_a_drag(designer):
    designer.drag((1, 1), (3, 1), let_go=False)
    assert designer.grid(4, 1) == "111."
    designer.tap("escape")
    designer.point(designer.position((4, 1)))
    assert designer.grid(4, 1) == "...."
    assert designer.scene is designer.editor


def test_copy_paste_move_cut_and_delete(designer):
    designer.paint("I", (1, 1))
    designer.write((1, 1), "HELLO")
    designer.paint("n", (2, 1))
    designer.paint("1", (1, 2), (2, 2))
    designer.tap("m")
    designer.drag((1, 1), (2, 2))
    designer.ctrl("c")
    designer.ctrl("v")
    designer.point(designer.position((4, 1)))
    assert designer.grid(6, 3) == "In.... 11.... ......"
    designer.drag((4, 1))
    designer.tap("escape")
    assert designer.grid(6, 3) == "In.In. 11.11. ......"
    designer.drag((4, 1), (5, 2))
    designer.drag((4, 1), (1, 1), (5, 2))
    assert designer.grid(6, 3) == "In.... 11..In ....11"
    assert designer.state.document.draft.at((5, 2)).text == "HELLO"
    designer.ctrl("x")
    assert designer.grid(6, 3) == "In.... 11.... ......"
    designer.ctrl("a")
    designer.tap("delete")
    designer.ctrl("v")
    designer.drag((2, 2))
    assert designer.grid(6, 3) == "...... .In... .11..."


def test_every_thing_in_the_palette_can_be_clicked_and_painted(designer):
    characters = [symbol.character for group in PALETTE.values() for symbol in group]
    assert len(characters) == 84
    for number, character in enumerate(characters):
        designer.paint(character, (1 + number % 21, 1 + number // 21))
    assert designer.grid(21, 4).replace(" ", "") == "".join(characters)
    icons = [
        icon_of(cell_of(symbol), designer.level).surface for group in PALETTE.values() for symbol in group
    ]
    assert len({pygame.image.tobytes(icon, "RGBA") for icon in icons if all(icon.get_size())}) == 84


def test_keys_and_the_wheel_step_through_the_palette(designer):
    def title():
        return designer.state.toolbox.brush.title

    designer.tap("2", "s", "s", "a")
    assert title() == "Snake"
    designer.tap("3", "a")
    assert title() == "Smash trap"
    post(pygame.MOUSEWHEEL, x=0, y=-1)
    designer.wait()
    assert title() == "Spikes"
    designer.tap("2")
    assert title() == "Snake"


def test_what_the_palette_lacks_can_be_picked_and_painted(designer, tmp_path):
    designer.edit(tmp_path / "cave.json", CAVE)
    designer.tap("i")
    designer.drag((2, 6))
    assert designer.state.toolbox.brush.title == "Mines rock, Ruby (buried)"
    designer.drag((5, 2))
    assert replace(CAVE.entities[-1], x=5, y=2) in designer.level.entities
    designer.hold("left alt")
    designer.drag((10, 6))
    assert designer.state.toolbox.brush.title == "Mines rock with gold"


def test_each_way_of_moving_the_view(designer):
    viewport = designer.state.pane.viewport
    assert viewport.visible[:2] == (0, 0)
    designer.hold("right", "down", steps=60)
    designer.hold()
    assert viewport.visible[2:] == (42, 34)
    designer.tap("home")
    assert viewport.visible[:2] == (0, 0)

    designer.drag((12, 9), (8, 6), button=MIDDLE)
    assert viewport.visible[:2] == (4, 3)
    designer.point((viewport.box.left + 1, viewport.box.centery))
    assert viewport.visible[:2] == (4, 3)
    designer.wait(30)
    assert viewport.visible[:2] == (0, 3)

    place = designer.editor.panels.overview.place
    designer.click((place.right - 1, place.bottom - 1))
    assert viewport.visible[2:] == (42, 34)
    designer.tap("tab")
    assert viewport.visible == (0, 0, 42, 34)
    assert not designer.state.project.has_unsaved_work
    designer.drag((40, 32))
    assert designer.level.tile_at(40, 32).name == "rock"
    designer.point(designer.position((20, 17)))
    designer.tap("=", "=")
    assert (viewport.zoom, designer.state.pointed) == (32, (20, 17))


def test_a_drag_that_leaves_the_view_scrolls_it_and_spares_the_border(designer):
    designer.drag((1, 2), let_go=False)
    designer.point((designer.state.pane.viewport.box.right + 50, designer.position((1, 2))[1]))
    designer.wait(60)
    assert designer.grid(40, 2).split()[1] == "1" * 40
    assert designer.level.tile_at(41, 2).name == "bedrock"


def test_details_are_checked_and_undone(designer):
    designer.tap("d")
    designer.choose("AUTHOR")
    designer.answer("Zoë")
    designer.choose("MUSIC")
    designer.choose("HEARTS")
    designer.answer("0")
    assert "from 1 to 99" in designer.scene.error
    designer.tap("backspace")
    designer.answer("12")
    designer.tap("down", "left", "down", "right")
    designer.choose("NEXT LEVEL")
    designer.tap("home", "delete")
    designer.answer("ST")
    designer.choose("DONE")
    wanted = {"author": "Zoë", "music": "LUSH", "hearts": 12, "bombs": 3, "ropes": 5, "next": "STONE"}
    assert designer.level.properties == wanted
    designer.ctrl("s")
    assert uc.load(designer.state.project.file.path).properties == wanted
    designer.ctrl("z")
    assert designer.level.properties["next"] == "NONE"


def test_writing_is_cut_to_fit_and_outlasts_repainting(designer):
    designer.paint("X", (2, 2))
    designer.write((2, 2), "A\n" + "B" * 150)
    designer.drag((2, 2))
    assert designer.state.document.draft.at((2, 2)).text == "A" + "B" * 99
    designer.tap("e", "backspace", "return")
    assert not designer.level.entities
    designer.point(designer.position((5, 5)))
    designer.tap("e")
    assert designer.state.notice == "Point at a door, a sign or a shop's ware to write on it."


def test_starting_from_a_seed_asks_first_and_can_be_undone(designer):
    designer.drag((1, 1))
    designer.button("seed")
    designer.choose("SEED")
    designer.answer("42")
    designer.choose("DEPTH")
    designer.answer("6")
    designer.choose("GENERATE")
    designer.choose("REPLACE")
    assert designer.level == uc.generate("caves", 42, depth=6)
    designer.ctrl("z")
    assert designer.grid(2, 1) == "1."


def test_the_help_lists_every_command_and_no_two_share_a_key(designer):
    assert len(BY_KEY) == sum(len(command.keys) for command in COMMANDS.values())
    designer.tap("f1")
    listed = {about for column in COLUMNS for heading in column for _, about in designer.scene.rows[heading]}
    assert listed >= {command.about for command in COMMANDS.values()}
    assert designer.scene is not designer.editor
    designer.tap("f1")
    assert designer.scene is designer.editor


def test_the_view_is_the_levels_own_picture_even_in_the_middle_of_a_stroke():
    before = replace(CAVE, cells=CAVE.cells.replace(b"\x1b", b"\x02"))
    view, whole = LevelPicture(before), CellBox(0, 0, CAVE.width, CAVE.height)
    view.of(whole, 16)
    view.follow(CAVE)
    wanted = draw_level(CAVE, CaveScenery(before, CAVES.art, reveal=True)).convert("RGB")
    shown = wanted.copy()
    shown.frombytes(pygame.image.tobytes(view.of(whole, 16), "RGB"))
    # The two libraries round a blend differently.
    assert max(most for _, most in ImageChops.difference(shown, wanted).getextrema()) <= 3


@pytest.mark.parametrize("level", [AWKWARD, drawn("caves", "<"), drawn("caves", "<" + "." * 999)], ids=repr)
def test_an_odd_level_takes_every_key_and_undoes_to_itself(designer, tmp_path, level):
    level.save(tmp_path / "odd.json")
    designer.edit(tmp_path / "odd.json")
    for keys in ("i", "b", "r", "f", "m"):
        designer.tap(keys)
        designer.drag(level.entrance)
    for key in sorted(BY_KEY.keys() - {"escape", "ctrl+s", "+"}):
        *modifiers, name = key.split("+") if not key.startswith("keypad") else [key]
        post_key(name, mod=sum(getattr(pygame, f"KMOD_{each.upper()}") for each in modifiers))
        post_key(name, down=False)
        designer.wait()
        while designer.scene is not designer.editor:
            designer.scene.close()
    while designer.state.document.can_undo:
        designer.ctrl("z")
    assert designer.level == level


def test_a_dead_end_shows_as_it_is_drawn_and_goes_when_it_is_mended(live):
    proof = live.state.live_proof
    for column in (1, 2, 4, 5):
        live.paint("1", (column, 3), (column, 7))
    live.paint("1", (3, 7))
    live.paint("@", (1, 2))
    live.paint("X", (4, 2))
    eventually(lambda: live.wait() or any(end.cells == ((3, 6),) for end in proof.dead_ends))
    assert "dead end" in proof.reason
    live.paint("1", (3, 3))
    eventually(lambda: live.wait() or (proof.is_current and "dead end" not in proof.reason))
