import errno
import hashlib
import json
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import undercroft as uc
from fuzz.fuzz_search import TARGETS
from fuzz.target import reworded
from undercroft.batch import load_dataset, write_dataset
from undercroft.batch.datasets import reading, shards, writing
from undercroft.batch.datasets.manifest import split_of
from undercroft.games import STARTER_FOLDER
from undercroft.games.caves.style import CAVES
from undercroft.model.seeds import parse_seed

FIXTURES = Path(__file__).parents[2] / "fixtures" / "datasets"
SMALL = {"style": "caves", "seeds": range(12), "depth": range(1, 3), "shard_levels": 8, "test_percent": 30}


def write_small(folder, **changes):
    return write_dataset(folder=folder, **SMALL | changes)


def files_of(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    write_small(folder)
    return folder


@pytest.fixture
def copy(whole, tmp_path):
    return shutil.copytree(whole, tmp_path / "copy")


@pytest.mark.parametrize(
    ("style", "options"),
    [
        ("caves", {"force": ["flooded", "shop"], "history": uc.History(times={1: 65.5}), "size": (3, 3)}),
        ("dungeon", {"challenges": ["darkness"]}),
        ("dungeon", {"branch": 1}),
    ],
)
def test_levels_and_proofs_come_back_as_they_were(tmp_path, style, options):
    rows = write_dataset(style, range(7, 9), tmp_path, **options)
    levels = [level for seed in (7, 8) for level in uc.generate_run(style, seed, **options)]
    examples = list(load_dataset(tmp_path))
    assert [example.level for example in examples] == levels and sum(rows.values()) == len(levels)
    for example, level in zip(examples, levels, strict=True):
        proof = uc.prove(level)
        assert (example.status, example.inputs) == ("finishable", proof.inputs)
        assert type(example.inputs[0]) is type(proof.inputs[0])
        assert example.level.fingerprint == level.fingerprint
        assert example.measures["proof_steps"] == len(proof.inputs)


def test_a_packs_levels_are_read_without_the_pack(tmp_path):
    pack = uc.load_pack(shutil.copytree(STARTER_FOLDER, tmp_path / "pack"))
    write_dataset("dungeon", range(2), tmp_path / "set", depth=2, pack=tmp_path / "pack")
    shutil.rmtree(tmp_path / "pack")
    levels = [example.level for example in load_dataset(tmp_path / "set")]
    assert levels == [uc.generate("dungeon", seed, 2, pack=pack) for seed in range(2)]
    assert any("sporeling" in level.definitions and level.pack_tiles for level in levels)
    assert json.loads((tmp_path / "set/manifest.json").read_text())["pack"]["digest"] == pack.digest
    with pytest.raises(uc.UndercroftError, match="its pack is"):
        write_dataset("dungeon", range(2), tmp_path / "set", depth=2)


def test_the_files_need_only_a_parquet_reader(whole):
    manifest = json.loads((whole / "manifest.json").read_text())
    row = pq.read_table(whole / "train").to_pylist()[0]
    level = uc.generate("caves", row["seed"], row["depth"])
    tiles = np.frombuffer(row["tiles"], np.uint8).reshape(row["height"], row["width"])
    assert (tiles == level.tiles).all() and row["fingerprint"] == level.fingerprint
    assert tiles[row["exit"][1], row["exit"][0]] == manifest["tiles"]["exit"]
    entities = [entity | {"properties": json.loads(entity["properties"])} for entity in row["entities"]]
    rooms = [{"name": ""} | room for room in level.to_dict()["rooms"]]
    assert (entities, row["rooms"]) == (level.to_dict()["entities"], rooms)
    assert manifest["rows"] == {split: pq.read_table(whole / split).num_rows for split in ("train", "test")}


def test_no_seed_is_in_both_splits_even_across_data_sets(whole, tmp_path):
    write_dataset("dungeon", range(5, 20), tmp_path, depth=1, test_percent=30)
    seeds = {
        split: {
            parse_seed(each.level.seed)
            for folder in (whole, tmp_path)
            for each in load_dataset(folder, split)
        }
        for split in ("train", "test")
    }
    assert seeds["test"] and seeds["train"] == set(range(20)) - seeds["test"]


def test_the_split_is_the_share_asked_for():
    for percent in (0, 10, 100):
        tested = sum(split_of(seed, percent) == "test" for seed in range(10_000))
        assert tested == pytest.approx(100 * percent, abs=100 if percent == 10 else 0)


def test_the_files_are_the_same_for_any_number_of_jobs(whole, tmp_path):
    write_small(tmp_path, jobs=2)
    assert files_of(tmp_path) == files_of(whole)


def test_memory_does_not_grow_with_the_shards(tmp_path):
    held = []
    write_small(tmp_path, seeds=range(60), progress=lambda done: held.append(pa.total_allocated_bytes()))
    assert max(held[5:]) < 1.5 * max(held[:5])


@pytest.mark.parametrize("files_that_fit", range(8))
def test_after_a_full_disk_it_resumes(whole, tmp_path, monkeypatch, files_that_fit):
    room = iter(range(files_that_fit))

    def sync(descriptor):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, suppress(uc.UndercroftError):
        patch.setattr(os, "fsync", sync)
        write_small(tmp_path)
        assert files_that_fit > len(list(whole.rglob("*.parquet"))) + 1
    write_small(tmp_path)
    assert files_of(tmp_path) == files_of(whole)


def file_of(folder, shard):
    [path] = folder.glob(f"train/{shard:06}-*.parquet")
    return path


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 3] ^= 1
    path.write_bytes(data)


def double(path):
    shutil.copy(path, path.with_stem(path.stem[:-12] + "0" * 12))


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (Path.unlink, "missing"),
        (lambda path: os.truncate(path, 500), "checksum"),
        (flip_a_bit, "checksum"),
        (double, "several"),
    ],
)
def test_a_damaged_file_is_named_and_only_its_shard_is_written_again(whole, copy, damage, words):
    damage(file_of(copy, 1))
    (copy / "train/.undercroft-0a1b.part").write_bytes(b"left by a kill")
    with pytest.raises(uc.UndercroftError, match=rf"000001-.*parquet: .*{words}.* rerun the command"):
        list(load_dataset(copy))
    kept, reports = file_of(copy, 2).stat().st_ino, []
    write_small(copy, progress=reports.append)
    assert files_of(copy) == files_of(whole)
    assert (file_of(copy, 2).stat().st_ino, reports) == (kept, [8, 12])


def test_an_unfinished_data_set_is_read_only_on_request(whole, tmp_path):
    def interrupt(done):
        if done > 8:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_small(tmp_path, progress=interrupt)
    with pytest.raises(uc.UndercroftError, match="not finished"):
        load_dataset(tmp_path)
    assert list(load_dataset(tmp_path, partial=True)) == list(load_dataset(whole))[:16]


def test_a_second_writer_is_refused(tmp_path):
    with pytest.raises(uc.UndercroftError, match="Another process is writing"):
        write_small(tmp_path, progress=lambda done: write_small(tmp_path))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"style": "dungeon"}, "its style is 'caves', not 'dungeon'"),
        ({"seeds": range(13)}, "its seeds"),
        ({"depth": 1}, "its depths"),
        ({"forbid": "dark"}, "its options"),
        ({"test_percent": 50}, "its test_percent is 30, not 50"),
        ({"shard_levels": 100}, "its shard_seeds"),
    ],
)
def test_another_data_sets_folder_is_left_alone(whole, copy, changes, words):
    with pytest.raises(uc.UndercroftError, match=words):
        write_small(copy, **changes)
    assert files_of(copy) == files_of(whole)


def test_a_changed_generator_is_refused(copy, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(uc.UndercroftError, match="of the generator"):
        patch.setattr(writing, "GENERATOR", writing.GENERATOR + 1)
        write_small(copy)
    monkeypatch.setattr(uc.Level, "fingerprint", "0" * 16)
    with pytest.raises(uc.UndercroftError, match="no longer give the levels"):
        write_small(copy)


@pytest.mark.parametrize(
    ("name", "words"),
    [("manifest.json", "not the manifest"), ("test/test_mine.py", "no manifest"), ("", "file is in the way")],
)
def test_someone_elses_files_are_left_alone(tmp_path, name, words):
    theirs = tmp_path / "folder" / name
    theirs.parent.mkdir(parents=True, exist_ok=True)
    theirs.write_text("{}")
    with pytest.raises(uc.UndercroftError, match=words):
        write_small(tmp_path / "folder")
    assert theirs.read_text() == "{}"


def test_a_level_with_no_proof_keeps_its_row(tmp_path, monkeypatch):
    monkeypatch.setattr(CAVES, "prove", lambda level: uc.Proof(status="unknown"))
    with pytest.warns(uc.FormatWarning, match="AAA-AAA-AAA, depth 1 has no inputs"):
        write_dataset("caves", range(1), tmp_path, depth=1)
    [example] = load_dataset(tmp_path)
    assert (example.status, example.inputs, example.measures["walk"]) == ("unknown", (), None)


def rewritten(column, value):
    def damage(path):
        table = pq.read_table(path)
        rows = [row | {column: value} for row in table.to_pylist()]
        pq.write_table(pa.Table.from_pylist(rows, table.schema), path)

    return damage


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda path: os.truncate(path, 500), "magic bytes"),
        (lambda path: shutil.copy(next(FIXTURES.rglob("*.parquet")), path), "not from the data set"),
        (lambda path: pq.write_table(pq.read_table(path)[:1], path), "has 1 row,"),
        (lambda path: pq.write_table(pq.read_table(path).drop_columns("tiles"), path), "tiles"),
        (rewritten("width", 30_000), "width"),
        (rewritten("entrance", [900, 1]), "entrance"),
        (rewritten("entrance", None), "entrance"),
        (rewritten("inputs", [-1]), "inputs"),
        (rewritten("properties", "{"), "truncated"),
        (rewritten("options", '{"a":' * 99 + "1" + "}" * 99), "nest"),
    ],
)
def test_a_wrong_file_with_a_right_checksum_is_refused(copy, damage, words):
    damage(path := file_of(copy, 1))
    path.rename(path.with_stem("000001-" + hashlib.sha256(path.read_bytes()).hexdigest()[:12]))
    with pytest.raises(uc.UndercroftError, match=rf"000001-.*parquet: .*{words}"):
        list(load_dataset(copy))


def test_a_file_that_unpacks_to_too_much_is_refused(whole, monkeypatch):
    monkeypatch.setattr(shards, "MAX_GROUP_SIZE", 1000)
    with pytest.raises(uc.UndercroftError, match="unpacks to over 1,000"):
        next(load_dataset(whole))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_that_an_editor_has_saved_still_serves(whole, copy, encoding):
    path = copy / "manifest.json"
    text = json.dumps(json.loads(path.read_text()), indent=4, sort_keys=True)
    path.write_text(text, encoding, newline="\r\n")
    assert list(load_dataset(copy)) == list(load_dataset(whole))


def test_a_later_format_is_refused(copy):
    path = copy / "manifest.json"
    path.write_text(path.read_text().replace('"version": 2', '"version": 3'))
    with pytest.raises(uc.UndercroftError, match=r"version 3 of the format.* Upgrade"):
        load_dataset(copy)


def test_a_damaged_manifest_is_understood_or_refused(whole):
    understood = 0
    for seed in range(200):
        with suppress(uc.UndercroftError):
            TARGETS["manifest"].parse(reworded((whole / "manifest.json").read_bytes(), seed))
            understood += 1
    assert 0 < understood < 200


def test_proofs_from_older_rules_come_with_a_warning(whole, monkeypatch):
    monkeypatch.setattr(reading, "RULES", reading.RULES + 1)
    with pytest.warns(uc.FormatWarning, match="rules of play"):
        assert len(list(load_dataset(whole))) == 24


@pytest.mark.filterwarnings("ignore:The proofs in")
def test_version_1_of_the_format_still_loads():
    folder = FIXTURES / "version-1"
    examples = list(load_dataset(folder))
    assert [(example.level.seed, example.split) for example in examples] == [
        ("AAA-AAA-AAP", "train"),
        ("AAA-AAA-AAQ", "test"),
    ]
    for example in examples:
        [row] = pq.read_table(folder / example.split).to_pylist()
        assert (example.level.fingerprint, list(example.inputs)) == (row["fingerprint"], row["inputs"])


def test_bad_arguments_make_no_folder(tmp_path):
    for changes in ({"test_percent": 101}, {"shard_levels": 0}, {"jobs": 0}, {"depth": 99}):
        with pytest.raises(uc.UndercroftError):
            write_small(tmp_path / "set", **changes)
    assert not (tmp_path / "set").exists()
    with pytest.raises(uc.UndercroftError, match="Did you mean 'train'"):
        load_dataset(tmp_path, "trian")


def test_a_missing_extra_names_its_command(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    for call in (write_small, load_dataset):
        with pytest.raises(uc.UndercroftError, match=r'pip install "\.\[data\]"'):
            call(tmp_path)
