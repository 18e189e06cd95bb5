"""A seed means little without its options, so what names a seed names them too."""

import shlex

import pytest

import undercroft as uc
from tests.command import undercroft
from tests.packs.packs import write_pack
from undercroft.cli.commands import dataset, edit, generate, play, search, stats
from undercroft.model.options import CLASSES, OPTION_NAMES

ASKED = [
    "dungeon --challenge darkness --size 12 --history rose --history lore_pages_found.prison=2",
    "caves --force flooded,graveyard --forbid shop --size 3x4 --history start=5 --history times.5=6.5",
]


@pytest.mark.parametrize("asked", ASKED)
def test_the_flags_on_a_text_map_give_the_same_map(asked):
    style, *flags = asked.split()
    shown = undercroft("generate", style, "--seed", 1, *flags).out
    _, printed = shown.splitlines()[0].split("  ")
    assert undercroft("generate", style, "--seed", 1, *shlex.split(printed)).out == shown
    assert sorted(shlex.split(printed)) == sorted(flags)


@pytest.mark.parametrize("asked", [*ASKED, "dungeon --branch 1"])
def test_a_searchs_lines_end_in_its_options(asked):
    style, *flags = asked.split()
    found = undercroft("search", style, "--where", "depth > 1", "--limit", 1, "--jobs", 1, *flags).out
    _, _, printed = found.split("  ")
    assert sorted(shlex.split(printed)) == sorted(flags)


def test_a_pack_is_named(tmp_path):
    pack = uc.load_pack(write_pack(tmp_path, {}))
    assert (
        str(uc.generate("caves", 1, pack=pack)).splitlines()[0].endswith(f"--pack {shlex.quote(pack.name)}")
    )


def test_a_files_odd_options_are_shown_as_text():
    options = {"history": 3, "pack": [], "size": {"a": None}, "odd": "\x1b\n"}
    title = str(uc.generate("caves", 1).__replace__(options=options)).splitlines()[0]
    assert title.isprintable() and "--history 3" in title


def test_every_command_that_generates_takes_every_option_of_a_level():
    wanted = {"depth", *OPTION_NAMES} - {*CLASSES}
    for command in (generate.generate, play.play, edit.edit, search.search, stats.stats, dataset.dataset):
        assert wanted <= {parameter.name for parameter in command.params}, command.name
