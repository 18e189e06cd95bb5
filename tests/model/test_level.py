import copy
import pickle

import pytest

import undercroft as uc


@pytest.fixture(params=["dungeon", "caves"])
def level(request):
    return uc.generate(request.param, 42, 7, force=["dark"], history=uc.History(times={1: 30}))


def test_a_level_has_the_json_forms_fields(level):
    form = level.to_dict()
    for name in (
        "format",
        "version",
        "generator",
        "style",
        "seed",
        "depth",
        "branch",
        "area",
        "width",
        "height",
    ):
        assert getattr(level, name) == form[name]
    assert level.tiles.shape == (level.height, level.width) and level.tiles.dtype == "uint8"
    assert level.legend.keys() == form["legend"].keys()


def test_nothing_in_a_level_can_be_changed(level):
    with pytest.raises(AttributeError):
        level.depth = 1
    with pytest.raises(ValueError, match="read-only"):
        level.tiles[0, 0] = 1
    for mapping in (level.options, level.options["history"], level.properties, level.entities[-1].properties):
        with pytest.raises(TypeError):
            mapping["cheat"] = True
    before = level.to_dict()
    level.to_dict()["entities"][0]["properties"]["cheat"] = True
    level.mask("solid")[:] = False
    assert level.to_dict() == before


def test_copies_are_equal_and_hash_alike(level):
    for twin in (pickle.loads(pickle.dumps(level)), copy.deepcopy(level)):
        assert twin == level and hash(twin) == hash(level) and twin.fingerprint == level.fingerprint
    assert level != uc.generate(level.style, 43, 7)


def test_the_text_map_has_a_row_for_each_row_and_names_each_character(level):
    title, *lines = str(level).split("\n")
    legend = " ".join(lines[level.height :]).split()
    assert "AAA-AAA-ABQ" in title
    assert set("".join(lines[: level.height])) - {" "} == set(legend[::2])


def test_a_notebook_gets_a_picture(level):
    assert level._repr_png_().startswith(b"\x89PNG")


def test_a_picture_has_sixteen_pixels_a_tile_and_can_show_what_is_hidden(level):
    assert level.picture().size == (16 * level.width, 16 * level.height)
    assert level.picture(reveal=True) != level.picture() != level.picture(proof=uc.prove(level))


def test_an_unknown_flag_is_named(level):
    with pytest.raises(uc.UndercroftError, match="Did you mean 'solid'"):
        level.mask("solide")


@pytest.mark.parametrize(
    "fields",
    [{"start": 2}, {"start": True}, {"times": {1: -1}}, {"times": 3}, {"rose": "yes"}, {"remains": "7"}],
)
def test_a_bad_history_names_its_field(fields):
    with pytest.raises(uc.UndercroftError, match=next(iter(fields))):
        uc.History(**fields)
