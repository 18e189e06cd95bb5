"""Saving, opening, leaving and recovery: no way through them loses work unasked."""

import errno
import os
import signal
import subprocess
import sys

import psutil
import pytest

import undercroft as uc
from tests.app.processes import HARD, children_of, eventually, frozen_search, is_running
from tests.command import python, undercroft
from tests.formats.builtin import registry
from tests.formats.scenes import AWKWARD, CAVE, FLOOR
from undercroft.app.background_prover import BackgroundProver
from undercroft.app.window import Window
from undercroft.games.caves.editor.model.project import LevelProject


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my.lvl"


def copies(data_folder):
    return sorted(data_folder.glob("recovery/*"))


def test_saving_warns_of_missing_doors_and_clears_the_recovery_copy(designer, file, data_folder):
    designer.drag((2, 2))
    assert [uc.load(copy) for copy in copies(data_folder)] == [designer.level]
    designer.button("save")
    assert designer.state.notice == "Saved my.lvl, but it has no entrance and no exit."
    assert (uc.load(file), copies(data_folder)) == (designer.level, [])


def test_saving_with_no_edit_leaves_the_very_bytes(designer, file):
    text = "A title\n" + "\n".join(["@X9".ljust(40, "0")] * 32 + ["ME", "cave", "4", "4", "4", "NONE"])
    file.write_text(text)
    designer.edit(file)
    assert "'9'" in designer.scene.text
    designer.tap("return")
    designer.ctrl("s")
    assert file.read_text() == text


@pytest.mark.parametrize("name", ["awkward", "flooded", "shop"])
def test_a_json_level_keeps_all_that_the_palette_cannot_express(designer, tmp_path, name):
    level = AWKWARD if name == "awkward" else uc.generate("caves", 3, depth=6, force=["dark", name])
    level.save(tmp_path / "first.json")
    designer.edit(tmp_path / "first.json")
    designer.ctrl("s", shift=True)
    designer.answer("second")
    assert uc.load(tmp_path / "second.json") == level
    assert designer.state.project.file.name == "second.json"


def test_saving_as_lvl_says_what_would_be_lost_and_asks(designer, file):
    level = uc.generate("caves", 42, depth=2, force=["dark"])
    designer.edit(file, level)
    designer.ctrl("s")
    assert "the features (dark" in designer.scene.text
    designer.choose("CANCEL")
    assert not file.exists()
    designer.ctrl("s")
    designer.choose("LOSE THESE")
    assert designer.level == uc.load(file) != level
    designer.ctrl("z")
    designer.ctrl("s")
    designer.choose("SAVE AS .JSON")
    assert uc.load(file.with_suffix(".json")) == designer.level == level


def test_a_level_too_large_for_a_lvl_is_offered_a_json(designer, file):
    designer.edit(file, uc.generate("caves", 1, depth=6, force=["flooded"]))
    designer.ctrl("s")
    assert "does not fit" in designer.scene.text
    designer.choose("SAVE AS")
    designer.tap("return")
    assert (file.exists(), uc.load(file.with_suffix(".json"))) == (False, designer.level)


def test_text_that_a_lvl_cannot_spell_is_a_loss_too(designer):
    designer.paint("I", (2, 2))
    designer.write((2, 2), "Łé")
    designer.ctrl("s")
    assert designer.scene.text.endswith("would lose the letters Ł.")


@pytest.mark.parametrize("how", ["changed", "appeared", "save as", "seeded"])
def test_it_asks_before_overwriting_what_it_has_not_read(designer, file, how):
    target = file.with_name("other.lvl") if how == "save as" else file
    if how == "changed":
        designer.ctrl("s")
    HARD.save(target)
    if how == "seeded":
        designer.edit(file, designer.level)
    designer.drag((2, 2))
    for answer, wanted in (("CANCEL", HARD), ("OVERWRITE", designer.level)):
        designer.ctrl("s", shift=how == "save as")
        if how == "save as":
            designer.answer("other")
        assert ("has been changed" if how == "changed" else "already exists") in designer.scene.text
        designer.choose(answer)
        assert uc.load(target) == wanted


def test_a_failed_save_keeps_the_old_file_the_work_and_the_editor(designer, file, data_folder, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    designer.ctrl("s")
    old = file.read_bytes()
    designer.drag((1, 1))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        designer.close_window()
        designer.choose("SAVE")
    assert "No space left" in designer.scene.text
    designer.choose("CANCEL")
    assert (designer.scene, designer.grid(2, 1), file.read_bytes()) == (designer.editor, "1.", old)
    assert [uc.load(copy) for copy in copies(data_folder)] == [designer.level]
    assert sorted(path.name for path in file.parent.iterdir()) == ["data", "my.lvl"]
    designer.close_window()
    designer.choose("SAVE")
    assert (designer.window.scenes, uc.load(file)) == ([], designer.level)


def test_leaving_asks_once_from_wherever_and_discarding_removes_the_copy(designer, file, data_folder):
    designer.tap("escape")
    designer.choose("CANCEL")
    designer.drag((1, 1))
    designer.tap("t")
    designer.close_window()
    designer.close_window()
    designer.choose("CANCEL")
    assert designer.scene is designer.editor
    designer.tap("escape")
    designer.choose("DISCARD")
    assert (designer.window.scenes, file.exists(), copies(data_folder)) == ([], False, [])


def test_opening_another_level_refuses_a_bad_one_and_asks_about_the_work(designer, file, tmp_path):
    HARD.save(tmp_path / "hard.lvl")
    FLOOR.save(tmp_path / "floor.json")
    designer.drag((1, 1))
    designer.ctrl("o")
    designer.click(designer.scene.rows["floor.json"].center)
    assert "This is a dungeon" in designer.scene.error
    designer.type("har")
    designer.tap("tab", "return")
    designer.choose("SAVE")
    assert (designer.level, uc.load(file).tile_at(1, 1).name) == (HARD, "rock")
    designer.ctrl("n")
    designer.answer("new one")
    assert (designer.state.project.file.path, designer.grid(2, 1)) == (tmp_path / "new one.lvl", "..")


def test_a_leftover_is_offered_until_it_is_restored_or_discarded(designer, file, data_folder):
    designer.tap("d")
    designer.choose("MUSIC")
    [copy] = copies(data_folder)
    work = designer.level
    assert uc.load(copy) == work
    designer.edit(file.with_name("other.lvl"))
    assert designer.heading is None
    designer.edit(file)
    designer.tap("escape")
    designer.edit(file)
    designer.choose("RESTORE")
    assert [uc.load(each) for each in copies(data_folder)] == [work] == [designer.level]
    designer.edit(file)
    designer.choose("DISCARD")
    assert not copies(data_folder)


def test_work_restored_over_a_newer_file_asks_before_overwriting_it(designer, file, data_folder):
    designer.drag((1, 1))
    os.utime(copies(data_folder)[0], (1e9, 1e9))
    HARD.save(file)
    designer.edit(file)
    assert "saved since" in designer.scene.text
    designer.choose("RESTORE")
    designer.ctrl("s")
    assert designer.heading == "OVERWRITE IT?"


def test_two_editors_keep_a_copy_each_and_a_damaged_copy_is_left_alone(file, data_folder):
    projects = [LevelProject(file, level) for level in (HARD, CAVE)]
    for project in projects:
        project.back_up()
    [leftover] = projects[1].recovery.leftovers()
    assert leftover.level == HARD
    leftover.discard()
    projects[0].back_up()
    projects[1].recovery.path.write_text("{")
    assert [each.level for each in LevelProject(file).recovery.leftovers()] == [HARD]
    assert len(copies(data_folder)) == 2


def test_a_data_folder_that_cannot_be_written_is_reported_and_stops_nothing(designer, file, data_folder):
    data_folder.write_text("in the way")
    designer.drag((1, 1))
    assert "Cannot make" in designer.state.project.recovery_problem
    designer.ctrl("s")
    assert (uc.load(file), designer.state.project.recovery_problem) == (designer.level, "")


#: The real command, whose user clicks once at the first frame.
CLICKING = """
import sys, pygame
from undercroft.app.window import Window
from undercroft.cli.main import main

def tick(window, steps, real=Window.tick):
    place = window.display.on_screen(window.scenes[0].state.pane.viewport.place_of_cell((10, 25)).center)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(kind, pos=place, button=1))
    Window.tick = real
    window.tick(steps)

Window.tick = tick
main(["edit", sys.argv[1]])
"""


def test_a_kill_loses_no_work_and_leaves_no_process(designer, file, data_folder):
    HARD.save(file)
    with subprocess.Popen([sys.executable, "-c", CLICKING, file], stdout=subprocess.DEVNULL) as editor:
        try:
            eventually(lambda: list(data_folder.glob("recovery/*.json")))
            [keeper] = eventually(lambda: children_of(psutil.Process(editor.pid)))
            search = frozen_search(keeper)
        finally:
            editor.kill()
    eventually(lambda: not is_running(keeper) and not is_running(search))
    designer.edit(file)
    assert designer.level == HARD
    designer.choose("RESTORE")
    assert designer.level.tile_at(10, 25).name == "rock"


@pytest.mark.parametrize("at_the_question", [False, True])
def test_sigterm_ends_the_editor_and_keeps_the_work(command, file, data_folder, monkeypatch, at_the_question):
    def script(user):
        user.wait()
        user.click(user.scene.state.pane.viewport.box.center)
        user.tap(*["escape"] * at_the_question)
        signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(BackgroundProver, "ask", lambda self, level: None)
    outcome = command("edit", file, script=script)
    assert "Edit my.lvl again to restore it" in outcome.err
    [copy] = copies(data_folder)
    assert uc.load(copy).mask("solid")[1:-1, 1:-1].sum() == 1


@pytest.mark.skipif(sys.platform == "win32", reason="it has no signals")
def test_an_open_window_does_not_swallow_sigterm():
    """As a click on the close button, a runner's time limit would fail whichever test it fell in."""
    opening = "from undercroft.app.display import Display; Display('', None)"
    outcome = python("-c", f"import signal; {opening}; signal.raise_signal(signal.SIGTERM)")
    assert outcome.code == -signal.SIGTERM


@pytest.mark.parametrize(
    ("name", "contents", "words"),
    [
        ("a.json", registry.encode([FLOOR], "json"), "a.json: This is a dungeon"),
        ("a.json", registry.encode([CAVE, CAVE], "json"), "holds 2 levels"),
        ("a.json", b'{"tilesets": [], "layers": []}', "This is not a level"),
        ("a.lvl", b"0000\n0000\n", "a.lvl"),
        ("a.tmx", b"", "undercroft convert"),
        ("missing/a.lvl", None, "There is no folder"),
        ("", None, "not an ordinary file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_before_any_window_opens(tmp_path, monkeypatch, name, contents, words):
    monkeypatch.setattr(Window, "__init__", lambda *_: pytest.fail("a window opened"))
    if contents is not None:
        (tmp_path / name).write_bytes(contents)
    outcome = undercroft("edit", tmp_path / name)
    assert outcome.code == 2
    assert words in outcome.err


def test_the_command_starts_from_a_seed(file, monkeypatch):
    opened = []
    monkeypatch.setattr(Window, "run", lambda window, editor: opened.append(editor.state.document.level))
    assert undercroft("edit", file, "--seed", 42, "--depth", 5).code == 0
    assert opened == [uc.generate("caves", 42, depth=5)]
    assert "no depth 17" in undercroft("edit", file, "--seed", 42, "--depth", 17).err
    assert undercroft("edit", file, "--seed", 42, "--force", "flooded", "--history", "start=5").code == 0
    assert opened[-1] == uc.generate("caves", 42, force="flooded", history=uc.History(start=5))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_a_clear_message(file, data_folder, monkeypatch):
    for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"):
        monkeypatch.delenv(name, raising=False)
    outcome = python("-m", "undercroft", "edit", file, "--seed", 1)
    assert (outcome.code, file.exists(), copies(data_folder)) == (2, False, [])
    assert outcome.err.startswith("Error: Cannot open a window")
