"""`undercroft pack new` and `undercroft pack check`."""

import shutil

import pytest

import undercroft as uc
from tests.command import undercroft
from tests.packs.packs import FIXTURE, MANIFEST, write_pack
from tests.systems import WINDOWS
from undercroft.batch.pack_check import checking, trials
from undercroft.render.sprites import ART
from undercroft.styles import STYLES

AIR, ROCK = "..........\n", "##########\n"


@pytest.fixture(autouse=True)
def one_run(monkeypatch):
    monkeypatch.setattr(trials, "RUNS", 1)


@pytest.fixture
def no_trials(monkeypatch):
    monkeypatch.setattr(checking, "try_generating", lambda pack, style: (0, []))


def check(folder, files):
    code, out, _ = undercroft("pack", "check", write_pack(folder, files))
    return code, out.replace("\\", "/").replace(f"{folder.as_posix()}/", "").splitlines()


def cave_room(kind, picture, keys=""):
    return {"caves/rooms/a.txt": f"== mine\narea: mines\nkind: {kind}\n{picture}{keys}"}


def test_the_starter_is_clean_and_shows_on_most_first_levels(tmp_path):
    folder = tmp_path / "new" / ("my 'pack'" if WINDOWS else 'my "pack"')
    assert undercroft("pack", "new", folder).code == 0
    code, out, _ = undercroft("pack", "check", folder)
    assert (code, out.count("\n")) == (0, 1) and out.startswith("my _pack_ (digest")
    for style in ("caves", "dungeon"):
        levels = [uc.generate(style, seed, pack=folder) for seed in range(30)]
        assert sum(sum(cell >= 128 for cell in level.cells) >= 12 for level in levels) >= 27


def test_new_overwrites_nothing(tmp_path):
    (tmp_path / "notes").write_text("mine")
    for target in (tmp_path, tmp_path / "notes", tmp_path / "notes" / "inside"):
        code, _, error = undercroft("pack", "new", target)
        assert code == 2 and str(target) in error
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("notes", "mine")]


def test_a_copy_of_the_built_in_content_passes(tmp_path):
    shutil.copytree(ART, tmp_path / "art")
    for name, style in STYLES.items():
        shutil.copytree(style.data, tmp_path / name)
        shutil.copytree(style.data.with_name("art"), tmp_path / "art" / name)
    code, out, _ = undercroft("pack", "check", write_pack(tmp_path, {}))
    assert code == 0 and "has no problems" in out


def test_a_sound_pack_passes():
    code, out, _ = undercroft("pack", "check", FIXTURE)
    assert code == 0 and "has no problems" in out


def test_a_wall_that_is_too_high_is_named_and_one_lower_passes(tmp_path, no_trials):
    wall = ".....#....\n"
    code, lines = check(tmp_path, cave_room("corridor", AIR * 4 + wall * 3 + ROCK))
    assert code == 2 and len(lines) == 2
    assert all(line.startswith("caves/rooms/a.txt:10:6: mine has no way from the") for line in lines)
    assert (
        "the left side to the right side" in lines[0] and "the wall at column 6 is 3 tiles high" in lines[0]
    )
    assert check(tmp_path, cave_room("corridor", AIR * 5 + wall * 2 + ROCK))[0] == 0


@pytest.mark.parametrize(
    ("kind", "picture", "ways"),
    [
        ("drop", AIR * 7 + ROCK, ["left side to the bottom", "right side to the bottom"]),
        ("open_drop", ROCK + AIR * 6 + "###....###\n", ["top to the bottom"]),
        ("landing", ".........#\n" * 7 + ROCK, ["top to the right side"]),
        ("start", ROCK + "#.........\n" * 5 + "#...E.....\n" + ROCK, ["door to the left side"]),
        ("exit_from_above", AIR + ROCK + AIR * 4 + "....E.....\n" + ROCK, ["top to the door"]),
        ("corridor", ROCK * 6 + AIR + "#LLLLLLLL#\n", ["left side to the right", "right side to the left"]),
    ],
)
def test_each_kind_is_held_to_its_promise(tmp_path, no_trials, kind, picture, ways):
    code, lines = check(tmp_path, cave_room(kind, picture))
    assert code == 2 and len(lines) == len(ways)
    assert all(any(f"no way from the {way}" in line for line in lines) for way in ways)


def test_dungeon_doors_must_be_joined_and_open_onto_ground(tmp_path, no_trials):
    room = "== moat\nweight: 1\n#+#####\n+.:.&.#\n+.:...+\n#.:.&.#\n####+##"
    code, lines = check(tmp_path, {"dungeon/rooms/a.txt": room})
    assert code == 2
    assert [line.partition(". ")[0] for line in lines] == [
        "dungeon/rooms/a.txt:5:7: moat has no way from this door to the door at line 3, column 2",
        "dungeon/rooms/a.txt:7:5: this door of moat opens onto '&', which bars the way",
    ]


def test_a_broken_promise_is_found_beside_a_slip_that_stops_loading(tmp_path):
    files = cave_room("drop", AIR * 7 + ROCK) | {"caves/rooms/b.txt": "== b", "caves/shops.toml": "a.b = 1"}
    files_named = [line.partition(":")[0] for line in check(tmp_path, files)[1]]
    assert set(files_named) == set(files)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {"cave/rooms/a.txt": ""},
            "cave/rooms/a.txt:1:1: nothing reads this file. Did you mean caves/rooms/",
        ),
        ({"dungeon/rooms/a.txt": "// empty"}, "dungeon/rooms/a.txt:1:1: this file holds no room"),
        ({"hook.py": "raise SystemExit(9)"}, "hook.py:1:1: nothing reads this file. Move it out"),
        (cave_room("side", ROCK * 8, "depths: 7-9"), "caves/rooms/a.txt:1:4: mine can never be drawn"),
        (cave_room("side", ROCK * 8, "when: flooded"), "caves/rooms/a.txt:1:4: mine can never be drawn"),
        (
            {"caves/rooms/a.txt": "== low_road\narea: ice\nkind: side\n" + ROCK * 8},
            "caves/rooms/a.txt:1:4: 'low_road' would take the place of a built-in corridor of mines",
        ),
        (
            {"dungeon/rooms/a.txt": "== a\ndepths: 5\n###\n+.+\n###"},
            "dungeon/rooms/a.txt:1:4: a can never be drawn",
        ),
        ({"caves/spawns.toml": "graves.depths = [1, 2]"}, "caves/spawns.toml:1:1: graves: no level has its"),
        (
            {"caves/terrain.toml": 'lair.materials.plain = "lava"'},
            "pack.toml:1:1: the pack cannot make every level of its caves. The pack leaves level 16 no way",
        ),
    ],
)
def test_what_would_be_ignored_or_fail_later_is_a_problem(tmp_path, files, message):
    code, lines = check(tmp_path, files)
    assert (code, [line[: len(message)] for line in lines]) == (2, [message])


def test_each_area_that_lacks_rooms_is_named(tmp_path):
    code, lines = check(
        tmp_path, {"pack.toml": MANIFEST + 'replaces = ["caves/rooms/ice", "caves/rooms/lair"]'}
    )
    assert code == 2
    assert all(any(f"Add a room with 'area: {area}'" in line for line in lines) for area in ("ice", "lair"))


def test_notes_and_bystanders_are_no_problem(tmp_path, no_trials):
    files = dict.fromkeys(
        ["README.md", "LICENSE", ".git/HEAD", "caves/_drafts/a.txt", "caves/Thumbs.db"], "x"
    )
    code, lines = check(tmp_path, files | {"caves/kinds.toml": '[monster.moth]\nbehaviour = "bat"'})
    assert code == 0
    assert lines[0].startswith("caves/kinds.toml:1:2: note: monster.moth: no room or table names this")


def test_a_near_miss_of_a_property_that_the_rules_read_gets_a_note(tmp_path, no_trials):
    kinds = "[monster.snake.properties]\nhelth = 2\nspeed = 2\nmood = 1"
    code, lines = check(tmp_path, {"caves/kinds.toml": kinds})
    [note] = [line for line in lines if "note:" in line]
    assert code == 0 and note.startswith("caves/kinds.toml:2:") and note.endswith("Did you mean 'health'?")
