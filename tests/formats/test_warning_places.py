import json
import warnings

import pytest

import undercroft as uc
from undercroft.formats.faults import warn
from undercroft.model.parts import Entity

CAVE = uc.generate("caves", 42)
MISSPELT = CAVE.to_dict() | {"dpeth": 2}


def said(action, *arguments):
    with pytest.warns(uc.FormatWarning) as caught:
        action(*arguments)
    return [str(each.message) for each in caught]


@pytest.mark.parametrize(("forms", "place"), [(MISSPELT, ""), ([CAVE.to_dict(), MISSPELT], "level 2: ")])
def test_a_warning_names_its_file_and_one_level_of_several(tmp_path, forms, place):
    (path := tmp_path / "a.json").write_text(json.dumps(forms))
    [message] = said(uc.load_all, path)
    assert message.startswith(f"{path}: {place}Ignored the unknown field 'dpeth'.")


@pytest.mark.parametrize("extension", ["json", "tmx", "tmj", "ldtk"])
def test_every_format_names_its_file(tmp_path, extension):
    level = CAVE.__replace__(entities=(Entity("snare", "trap", 5, 5),))
    level.save(path := tmp_path / f"a.{extension}")
    assert said(uc.load, path) == [f"{path}: Proofs ignore a kind that is not built in: 'snare'."]


def test_a_file_that_fails_leaves_its_name_on_no_later_warning(tmp_path):
    (path := tmp_path / "a.json").write_text(json.dumps(MISSPELT))
    with warnings.catch_warnings(action="error"), pytest.raises(uc.FormatWarning):
        uc.load(path)
    assert said(warn, "Later.") == ["Later."]
