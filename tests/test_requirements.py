import pytest

from tests.requirements import shared_folder


@pytest.mark.parametrize(("setting", "outcome"), [("", pytest.skip.Exception), ("1", pytest.fail.Exception)])
def test_a_missing_folder_fails_only_where_it_is_required(setting, outcome, monkeypatch):
    monkeypatch.setenv("UNDERCROFT_REQUIRE_SHARED", setting)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="absent is not there") as raised:
        shared_folder("absent")
    assert raised.type is outcome
