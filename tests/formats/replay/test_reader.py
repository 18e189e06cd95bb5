import codecs
import json
from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import undercroft as uc
from fuzz.fuzz_replays import TARGETS
from fuzz.target import reworded
from tests.formats.builtin import parse
from tests.formats.replay.games import FIXTURES, forged, sample
from undercroft.formats.replay import reader
from undercroft.formats.replay.reader import load_replay
from undercroft.model.versions import RULES

pytestmark = pytest.mark.filterwarnings("ignore::undercroft.FormatWarning")
both_styles = pytest.mark.parametrize("style", ["caves", "dungeon"])


def status_of(data):
    try:
        return parse(data).verify().status
    except uc.UndercroftError:
        return "refused"


def test_a_cut_at_any_byte_is_told_from_a_killed_game():
    data = sample("caves")
    first_level_ends = data.index(b"\n", data.index(b"\n") + 1)
    assert {status_of(data[:size]) for size in range(first_level_ends)} == {"refused"}
    assert {parse(data[:size]).condition for size in range(first_level_ends, len(data))} == {"cut"}


@both_styles
def test_what_is_left_of_a_cut_replay_plays(style):
    data = sample(style)
    verdict = parse(data[:-80]).verify()
    assert (bool(verdict), verdict.status) == (False, "cut")
    assert f"middle of line {len(data.splitlines()) - 1}" in verdict.reason
    assert 0 < verdict.steps < len(parse(data).inputs)


@both_styles
@settings(max_examples=200)
@given(chance=st.randoms(use_true_random=True), removed=st.integers(0, 2), added=st.binary(max_size=2))
def test_no_change_to_its_bytes_passes(style, chance, removed, added):
    data = sample(style)
    at = chance.randrange(len(data))
    changed = data[:at] + added + data[at + removed :]
    assume(changed.replace(b"\x1a", b" ").split() != data.split())
    assert status_of(changed) in ("cut", "edited", "refused")


@both_styles
@settings(max_examples=200)
@given(seed=st.integers(0, 2**32))
def test_no_change_to_its_values_passes(style, seed):
    changed = reworded(sample(style), seed)
    assume(changed != sample(style))
    assert status_of(changed) in ("cut", "edited", "refused")


def test_no_line_can_be_dropped_repeated_or_swapped():
    lines = sample("caves").split(b"\n")
    changes = [[*lines[:at], *lines[at + 1 :]] for at in range(len(lines))]
    changes += [[*lines[: at + 1], *lines[at:]] for at in range(len(lines))]
    for first in range(len(lines)):
        for second in range(first):
            changes.append(swapped := lines.copy())
            swapped[first], swapped[second] = lines[second], lines[first]
    assert {status_of(b"\n".join(change)) for change in changes} == {"cut", "edited", "refused"}


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        (b'"rules":%d' % RULES, b'"rules":0', 1),
        (b'"donated":null', b'"donated":5', 1),
        (b'"donated":null,', b"", 1),
        (b'"generator":', b'"generator":1', 2),
        (b'"version":1', b'"version":"1"', 1),
        (b'{"end"', b'{,"end"', -1),
        (b'"end":"closed"', b'"end":"open"', -1),
    ],
)
def test_an_edit_with_no_effect_on_play_is_found_at_its_line(old, new, line):
    data = sample("caves")
    verdict = parse(data.replace(old, new, 1)).verify()
    assert verdict.status == "edited"
    assert verdict.reason.startswith(f"line {line % (len(data.splitlines()) + 1)} has been changed")


def test_an_edited_input_is_named_by_line_and_step():
    lines = sample("caves").split(b"\n")
    fields = json.loads(lines[2])
    fields["inputs"][6] = 0
    lines[2] = json.dumps(fields, separators=(",", ":")).encode()
    verdict = parse(b"\n".join(lines)).verify()
    assert (verdict.status, verdict.differs_at, verdict.steps) == ("edited", 7, 6)
    assert "line 3 " in verdict.reason and "differs is 7 " in verdict.reason


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: b"\n" + data.replace(b"\n", b" \t\n\n") + b"\n\x1a",
        lambda data: codecs.BOM_UTF8 + data,
        lambda data: data.decode().encode("utf-16"),
    ],
)
def test_how_the_text_was_saved_makes_no_difference(resave):
    assert parse(resave(sample("caves"))) == parse(sample("caves"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda lines: lines[0].update(version=2), "line 1: .*version 2 .*Upgrade"),
        (lambda lines: lines[0].update(format="undercroft-level"), "line 1: This is not a replay"),
        (lambda lines: lines[0].update(donated=10**30), "line 1: .*donated"),
        (lambda lines: lines[0].update(style="dungeon"), "line 2: The level's style"),
        (lambda lines: lines[1]["level"].update(entrance=[900, 1]), "line 2: .*entrance"),
        (lambda lines: lines.pop(1), "line 2: A level must follow"),
        (lambda lines: lines[2]["inputs"].__setitem__(0, 4096), "line 3: .*from 0 to 4095"),
        (lambda lines: lines[2].update(checks=""), "line 3: .*a check for each"),
        (lambda lines: lines.pop(2), "line 4: It follows step"),
        (lambda lines: lines[-1].update(steps=1), "It follows step 1,"),
        (lambda lines: lines.append(dict(lines[-1])), "more after the end"),
    ],
)
def test_a_well_sealed_file_that_makes_no_sense_is_refused_at_its_line(change, message):
    with pytest.raises(uc.UndercroftError, match=message):
        parse(forged(sample("caves"), change))


def test_a_file_past_the_limits_is_refused(tmp_path):
    with pytest.raises(uc.UndercroftError, match="1,000,000 lines"):
        parse(b"\n" * (reader.MAX_LINES + 1))
    with pytest.raises(uc.UndercroftError, match="line 3: It has over 3,000,000 values"):
        parse(forged(sample("caves"), lambda lines: lines[2].update(checks="," * 3_000_001)))
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(2**27)
    with pytest.raises(uc.UndercroftError, match="larger than the limit"):
        load_replay(tmp_path / "huge")


@both_styles
def test_a_version_1_file_opens_and_plays_out_unless_the_rules_were_raised(style):
    replay = load_replay(FIXTURES / f"version-1-{style}.replay")
    verdict = replay.verify()
    assert (replay.style, replay.condition, len(replay.levels)) == (style, "whole", 2)
    assert verdict.status == "verified" or "the rules changed after it was made" in verdict.reason


def test_the_fuzzers_damage_brings_only_our_own_errors():
    target = TARGETS["replay"]
    survivors = 0
    for data in target.samples():
        for seed in range(40):
            with suppress(uc.UndercroftError):
                target.parse(reworded(data, seed))
                survivors += 1
    assert survivors > 20
