import json
import shutil
import warnings
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from undercroft.app.saved import SavedFile, Settings
from undercroft.formats.faults import FormatWarning
from undercroft.games.caves.window.records import BEST_KEPT, Records, Score, Scores, Total

VERSION_1 = Path(__file__).parents[3] / "fixtures" / "saved" / "version-1"
WIN = Score(money=214500, seed="AAA-AAA-ABQ", start=1, depth=16, seconds=1510, killed_by="")


class Saved(Records):
    """Every file that a cave game opens."""

    def __init__(self):
        self.settings = SavedFile("settings", Settings)
        super().__init__()


@pytest.fixture
def folder(data_folder):
    return shutil.copytree(VERSION_1, data_folder)


def edit(path, change):
    document = json.loads(path.read_text())
    change(document)
    path.write_text(json.dumps(document))
    return path.read_bytes()


@pytest.mark.filterwarnings("error")
def test_version_1_files_are_read_and_written_back_the_same(folder):
    saved = Saved()
    bindings = {"jump": ("j", "pad y"), "rope": ("s", "pad a")}
    assert saved.settings.value == Settings(volume=3, effects=False, always_run=True, bindings=bindings)
    assert saved.scores.value.best[0] == WIN
    assert saved.donations.value == Total(120_000)
    for file in (saved.settings, saved.scores, saved.donations):
        file.set()
        assert json.loads(file.path.read_text()) == json.loads((VERSION_1 / file.path.name).read_text())


def test_nothing_is_written_until_something_changes(data_folder):
    saved = Saved()
    assert not data_folder.exists()
    saved.settings.set(volume=1)
    assert [path.name for path in data_folder.iterdir()] == ["settings.json"]
    assert SavedFile("settings", Settings).value == Settings(volume=1)


@pytest.mark.parametrize(
    "damage", [b"", b'{"version": 1, "best": [{"mon', b"\xff\xfe\x00", b"[1]", b"[" * 9999]
)
def test_a_wrecked_file_is_set_aside_and_the_others_are_kept(folder, damage):
    (folder / "scores.json").write_bytes(damage)
    with pytest.warns(FormatWarning, match=r"scores\.damaged-1"):
        saved = Saved()
    assert (saved.scores.value, saved.donations.value.total) == (Scores(), 120_000)
    assert (folder / "scores.damaged-1").read_bytes() == damage


def test_a_bad_entry_loses_only_itself_and_is_warned_of_once(folder):
    before = edit(folder / "scores.json", lambda scores: scores["best"][1].update(money="lots"))
    edit(folder / "settings.json", lambda it: it.update(volume=99, bindings={"jump": 5, "pay": ["o"]}))
    with pytest.warns(FormatWarning):
        Saved()
    with warnings.catch_warnings(action="error"):
        saved = Saved()
    assert saved.scores.value == Scores(games=12, wins=1, best=(WIN,))
    assert saved.settings.value == Settings(effects=False, always_run=True, bindings={"pay": ("o",)})
    assert (folder / "scores.damaged-1").read_bytes() == before


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("total", ["500", 500.0])
def test_a_number_may_be_written_as_an_editor_would(folder, total):
    edit(folder / "donations.json", lambda donations: donations.update(total=total))
    assert Saved().donations.value.total == 500


def test_a_later_versions_file_is_never_overwritten(folder):
    before = edit(folder / "donations.json", lambda donations: donations.update(version=2))
    with pytest.warns(FormatWarning, match="later Undercroft"):
        saved = Saved()
    saved.donations.set(total=5)
    assert (saved.donations.value.total, (folder / "donations.json").read_bytes()) == (5, before)


def test_with_no_place_to_write_changes_last_in_memory(data_folder):
    data_folder.write_text("a file, where the folder should be")
    saved = Saved()
    with pytest.warns(FormatWarning, match="until the window closes"):
        saved.settings.set(volume=2)
    saved.settings.set(effects=False)
    assert saved.settings.value == Settings(volume=2, effects=False)


def test_two_windows_both_keep_their_scores():
    windows = Saved(), Saved()
    for saved in windows:
        saved.scores.update(lambda scores: scores.including(WIN))
    assert Saved().scores.value == Scores(games=2, wins=2, best=(WIN, WIN))


def test_only_the_richest_games_are_kept():
    scores = Scores()
    for money in range(20):
        scores = scores.including(WIN.__replace__(money=money * 7 % 20, killed_by="bat"))
    assert [score.money for score in scores.best] == list(range(19, 19 - BEST_KEPT, -1))
    assert (scores.games, scores.wins) == (20, 0)


ODD_TEXT = st.sampled_from(["", "jump", "\0", "\ud800", "z" * 99])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ODD_TEXT,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(ODD_TEXT, inner, max_size=2),
    max_leaves=4,
)


@pytest.mark.filterwarnings("ignore")
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(field=st.sampled_from(["version", "volume", "full_screen", "bindings"]), value=ANY_JSON)
def test_no_value_in_one_field_spoils_another(folder, field, value):
    shutil.copy(VERSION_1 / "settings.json", folder)
    edit(folder / "settings.json", lambda document: document.update({field: value}))
    file = SavedFile("settings", Settings)
    file.set(effects=True)
    assert file.value.always_run


def test_the_total_of_damsels_starts_at_nothing_and_is_read_from_version_1(folder):
    assert Saved().damsels.value.total == 0
    (folder / "damsels.json").write_text('{"format": "undercroft-damsels", "version": 1, "total": 7}')
    assert Saved().damsels.value.total == 7
