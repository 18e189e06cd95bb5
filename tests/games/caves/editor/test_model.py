"""Drafts and their history, with no window."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import undercroft as uc
from tests.command import python
from tests.formats.builtin import from_dict
from tests.formats.scenes import AWKWARD, CAVE, drawn
from undercroft.games.caves.editor.model import document
from undercroft.games.caves.editor.model.cells import EMPTY_CELL, cell_of
from undercroft.games.caves.editor.model.document import Document
from undercroft.games.caves.editor.model.drafts import CustomDraft, blank_draft, draft_of
from undercroft.games.caves.editor.model.level_file import LevelFile
from undercroft.games.caves.editor.model.shapes import line
from undercroft.games.caves.editor.model.tools import Tool, Toolbox
from undercroft.games.caves.lvl import file as lvl_file
from undercroft.games.caves.lvl.fitting import from_level
from undercroft.games.caves.lvl.legend import SYMBOLS
from undercroft.model.tiles import Tile

points = st.tuples(st.integers(-2, 9), st.integers(-2, 9))
strokes = st.tuples(
    st.sampled_from([*Tool, "paste"]), st.sampled_from(list(SYMBOLS)), points, points, st.booleans()
)


def put(draft, character, *points):
    return draft.put(dict.fromkeys(points, cell_of(SYMBOLS[character])))


def test_the_model_imports_no_pygame():
    modules = "undercroft.games.caves.editor.model.project, undercroft.games.caves.editor.model.tools"
    assert python("-c", f"import sys, {modules}; print('pygame' in sys.modules)").out == "False\n"


@given(st.sampled_from([None, CAVE, AWKWARD]), st.lists(strokes, max_size=4))
def test_any_strokes_give_a_level_that_saves_exactly_and_undoes_exactly(start, strokes):
    first = draft_of(start) if start else blank_draft()
    toolbox = Toolbox(Document(first))
    for tool, character, here, there, erase in strokes:
        toolbox.copy()
        toolbox.paste() if tool == "paste" else toolbox.use(tool)
        toolbox.take(cell_of(SYMBOLS[character]))
        toolbox.press(here, erase=erase)
        toolbox.drag(there)
        toolbox.release()
    last = toolbox.document.level
    assert from_dict(last.to_dict()) == last
    if start is None:
        assert lvl_file.read(lvl_file.encode(from_level(last)), None, {}) == [last]
    for move, wanted in ((toolbox.undo, first.level), (toolbox.redo, last)):
        for _ in strokes:
            move()
        assert toolbox.document.level == wanted


@given(points, points)
def test_a_line_joins_its_ends_cell_by_cell(start, end):
    cells = line(start, end)
    assert (cells[0], cells[-1]) == (start, end)
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) <= 1 for a, b in pairwise(cells))


def test_an_edit_of_a_generated_level_touches_nothing_else():
    level = uc.generate("caves", 7, depth=3, force=["dark", "shop"])
    buried = next(entity for entity in level.entities if entity.properties.get("buried"))
    edited = draft_of(level).put({(buried.x, buried.y): EMPTY_CELL}).level
    assert set(level.entities) - set(edited.entities) == {buried}
    assert (level.tiles != edited.tiles).sum() == 1
    assert replace(edited, cells=level.cells, entities=level.entities) == level


def test_the_doors_that_count_follow_the_drawing():
    draft = put(put(draft_of(CAVE), "@", (5, 2)), "X", (9, 2))
    assert (draft.level.entrance, draft.level.exit) == ((5, 2), (9, 2))
    draft = put(draft, "0", (5, 2), (9, 2))
    assert (draft.level.entrance, draft.level.exit) == (CAVE.entrance, CAVE.exit)
    draft = put(draft, "0", CAVE.entrance, CAVE.exit)
    assert (draft.level.entrance, draft.level.exit, draft.missing_doors) == (
        CAVE.entrance,
        None,
        ["entrance", "exit"],
    )


def test_webs_and_water_come_and_go_with_their_monsters():
    draft = put(put(blank_draft(), "S", (2, 2)), "{", (8, 8))
    assert [entity.kind for entity in draft.level.entities].count("web") == 2
    assert draft.level.mask("liquid").sum() == 8
    assert put(draft_of(draft.level), "0", (2, 2), (8, 8)).level == blank_draft().level


def test_tiles_that_nothing_holds_up_are_pointed_out():
    draft = put(put(blank_draft(), "|", (3, 32), (6, 30)), "B", (9, 32), (9, 20))
    assert draft.unsupported == {(6, 30), (9, 20)}


def test_cells_from_another_level_are_kept_whole_unless_their_tile_is_unknown():
    ruby, jelly = draft_of(CAVE).at((2, 6)), draft_of(AWKWARD).at((1, 2))
    draft = blank_draft().put({(3, 3): ruby, (4, 4): jelly})
    assert (draft.at((3, 3)), draft.at((4, 4))) == (ruby, EMPTY_CELL)


def test_a_files_own_tile_gives_up_a_glyph_that_a_painted_tile_needs():
    level = drawn("caves", "<.> ###", pack_tiles=(Tile(128, "#", "brick", ("solid",)),))
    edited = from_dict(put(draft_of(level), "1", (1, 1)).level.to_dict())
    assert [edited.tile_at(x, 1).name for x in range(3)] == ["brick", "rock", "brick"]


def test_only_the_oldest_steps_are_forgotten(monkeypatch):
    monkeypatch.setattr(document, "MOST_UNDO_STEPS", 2)
    history = Document(draft_of(CAVE))
    for hearts in range(1, 6):
        history.edit(history.draft.with_detail("hearts", hearts))
    while history.can_undo:
        history.undo()
    assert history.level.properties["hearts"] == 3


@pytest.mark.filterwarnings("error")
def test_real_custom_levels_go_back_into_their_files_whole(samples):
    paths = sorted((samples / "lvl").glob("*.lvl"))
    assert paths
    for path in paths:
        file = LevelFile(path)
        draft = draft_of(file.read())
        assert isinstance(draft, CustomDraft), path.name
        assert file.encode(draft.level)[1:] == (file.level, []), path.name
