"""--hero, --mapping and undercroft.toml."""

import pytest

import undercroft as uc
from tests.command import undercroft
from undercroft.formats.mapped.mapping import mapping_of

HERO = "[hero]\njump_height = 3\njump_distance = 5\n"
MAPPING = '[mapping]\nsolid = ["#"]\nothers = "empty"\nstart = "S"\ngoal = "G"\n'


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "maps").mkdir()
    for name in ("a", "b"):
        (tmp_path / "maps" / f"{name}.txt").write_text("S..G\n####\n")
    return tmp_path


def converted(source, *flags):
    outcome = undercroft("convert", source, "out.json", *flags)
    assert outcome.code == 0, outcome.err
    return uc.load("out.json"), outcome.err


def test_settings_come_from_above_and_the_command_says_so(project):
    (project / "undercroft.toml").write_text(HERO + MAPPING + '[mapping.maps."maps/b.*"]\ngoal = [1, 0]\n')
    level, said = converted("maps/a.txt")
    assert (level.exit, level.rules.hero.jump_height) == ((3, 0), 3)
    assert all(f"Using [{table}] from {project / 'undercroft.toml'}" in said for table in ("hero", "mapping"))
    assert converted("maps/b.txt")[0].exit == (1, 0)


def test_flags_come_first(project):
    (project / "undercroft.toml").write_text("not TOML")
    (project / "mine.toml").write_text(HERO + MAPPING)
    level, said = converted("maps/a.txt", "--hero", "mine.toml", "--mapping", "mine.toml")
    assert (level.rules.hero.jump_height, said) == (3, "")
    outcome = undercroft("prove", "maps/a.txt")
    assert outcome.code == 2
    assert "undercroft.toml: It is not TOML" in outcome.err


@pytest.mark.parametrize("extension", ["json", "tmx", "tmj", "ldtk"])
def test_our_own_files_take_no_notice_of_stray_settings(project, extension):
    (project / "undercroft.toml").write_text(HERO + MAPPING)
    floor = uc.generate("dungeon", 1, size=2)
    floor.save(f"floor.{extension}")
    assert converted(f"floor.{extension}") == (floor, "")


def test_prove_reads_a_mapped_map(project):
    (project / "undercroft.toml").write_text(MAPPING + 'style = "dungeon"\n')
    outcome = undercroft("prove", "maps/a.txt", "maps/b.txt")
    assert (outcome.code, outcome.out.count("finishable"), outcome.err.count("Using")) == (0, 2, 1)


def test_the_printed_mapping_can_be_pasted(project):
    outcome = undercroft("prove", "maps/a.txt")
    assert outcome.code == 2
    (project / "undercroft.toml").write_text(outcome.err[outcome.err.index("\n[mapping]") :])
    assert converted("maps/a.txt")[0].exit == (3, 0)


@pytest.mark.parametrize(("old", "new"), [(" ", "\N{NO-BREAK SPACE}"), ("\n", "\r"), ("\n", "\r\r\n")])
@pytest.mark.parametrize("flags", [(), ("--mapping", "undercroft.toml")])
def test_odd_spaces_and_line_ends_are_read_as_they_look(project, old, new, flags):
    file = project / "undercroft.toml"
    file.write_bytes((HERO + MAPPING).replace(old, new).encode())
    assert converted("maps/a.txt", *flags)[0].exit == (3, 0)
    file.write_bytes((HERO + MAPPING + "wrap = yes\n").replace(old, new).encode())
    assert "(at line 9, column 8)" in undercroft("prove", "maps/a.txt", *flags).err


def test_an_odd_space_in_a_name_is_kept(project):
    (project / "undercroft.toml").write_bytes(MAPPING.replace('"G"', '"A\N{NO-BREAK SPACE}B"').encode())
    assert mapping_of("undercroft.toml").goal == ("A\N{NO-BREAK SPACE}B",)
