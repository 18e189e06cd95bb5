"""From a folder to a pack: its manifest, its files however they were saved, its limits, and its levels."""

import os
import pickle
import shutil

import pytest

import undercroft as uc
from fuzz.fuzz_packs import parse, samples
from fuzz.target import reworded
from tests.command import python
from tests.packs.packs import FIXTURE, MANIFEST, PNG, STARTER, problems_in, write_pack
from undercroft.games.caves.style import CAVES
from undercroft.packs import folder
from undercroft.packs.pack import builtin_pack

STYLES = ("caves", "dungeon")


@pytest.fixture
def starter(tmp_path):
    return write_pack(tmp_path / "starter", STARTER)


def resaved(change):
    return {name: data if name.endswith(".png") else change(data.decode()) for name, data in STARTER.items()}


@pytest.mark.parametrize("style", STYLES)
def test_an_empty_pack_changes_nothing_but_the_record(tmp_path, style):
    pack = uc.load_pack(write_pack(tmp_path, {}))
    for level, usual in zip(uc.generate_run(style, 3, pack=pack), uc.generate_run(style, 3), strict=True):
        assert level.options == {"pack": {"name": "test", "digest": pack.digest}}
        # A pack's cave rooms draw their traps' tiles themselves.
        rules = usual.rules.__replace__(lay_trap_tiles=style != "caves")
        assert level.__replace__(options=usual.options) == usual.__replace__(rules=rules)


def test_version_one_still_loads_and_means_the_same():
    pack = uc.load_pack(FIXTURE)
    assert (pack.name, pack.digest) == ("version one", "d48da0f75a16153e")
    caves = list(uc.generate_run("caves", 1, pack=pack))
    assert [(level.area, "dark" in level.features) for level in caves[15:]] == [
        ("bog", True),
        ("bog", False),
        ("lair", False),
    ]
    tarred = next(level for level in caves if "tar_pit" in [room.kind for room in level.rooms])
    assert [(tile.id, tile.glyph, tile.name, tile.flags) for tile in tarred.pack_tiles] == [
        (128, "a", "tar", ("liquid", "deadly")),
        (200, "!", "chain", ("climbable",)),
    ]
    crypt = uc.generate("dungeon", 1, 6, pack=pack)
    assert (crypt.area, crypt.properties["look"]) == ("crypt", "prison")
    assert "ossuary" in [room.kind for room in crypt.rooms]
    assert {"undead": True} in [entity.properties for entity in crypt.entities if entity.kind == "wight"]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\r\n").encode(),
        lambda text: text.replace("\n", " \t\xa0\n").encode("cp1252"),
        lambda text: text.replace(" = ", "\xa0=\xa0").replace(": ", ":\xa0").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: f"\n\n{text.rstrip()}\x1a".encode(),
        lambda text: text.replace("New tiles", "Nouvelles tuiles").replace("unless", "but if").encode(),
    ],
)
def test_the_digest_is_the_same_wherever_and_however_the_pack_is_saved(tmp_path, starter, change):
    twin = write_pack(tmp_path / "twin", resaved(change))
    assert uc.load_pack(twin).digest == uc.load_pack(starter).digest
    assert uc.generate("dungeon", 1, pack=twin) == uc.generate("dungeon", 1, pack=starter)


@pytest.mark.parametrize(
    "files",
    [
        resaved(lambda text: text.replace("health = 2", "health = 3")),
        resaved(lambda text: text.replace(".rr.", ".r..")),
        STARTER | {"dungeon/sprites/truffle.png": PNG},
    ],
)
def test_the_digest_changes_with_a_table_a_room_or_a_sprite(tmp_path, starter, files):
    assert uc.load_pack(write_pack(tmp_path / "other", files)).digest != uc.load_pack(starter).digest


@pytest.mark.parametrize("grain", [0, 10**12], ids=["old files", "young files"])
def test_a_path_is_prepared_once_and_an_edit_is_noticed(starter, monkeypatch, grain):
    monkeypatch.setattr(folder, "_CLOCK_GRAIN_NS", grain)
    first = uc.load_pack(starter)
    assert uc.load_pack(str(starter)) is first is uc.load_pack(starter / "pack.toml")
    file = starter / "caves/kinds.toml"
    before = file.stat()
    file.write_text(file.read_text().replace("health = 2", "health = 7"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert uc.load_pack(starter).kinds("caves")["glow_moth"].properties == {"health": 7}
    assert first.kinds("caves")["glow_moth"].properties == {"health": 2}


def test_a_used_pack_is_pickled_with_its_files(starter):
    pack = uc.load_pack(starter)
    prints = [uc.generate(style, 4, pack=pack).fingerprint for style in STYLES]
    jar = starter.with_name("pack.pickle")
    jar.write_bytes(pickle.dumps(pack))
    shutil.rmtree(starter)
    worker = f"""if True:
        import pickle, sys, undercroft as uc
        data = open(sys.argv[1], "rb").read()
        assert (pack := pickle.loads(data)) is pickle.loads(data)
        print(*[uc.generate(style, 4, pack=pack).fingerprint for style in {STYLES}])
    """
    assert python("-c", worker, jar).out.split() == prints
    assert pickle.loads(pickle.dumps(builtin_pack(CAVES))) is builtin_pack(CAVES)


@pytest.mark.parametrize("extension", ["json", "tmx", "tmj", "ldtk"])
@pytest.mark.parametrize("style", STYLES)
def test_a_saved_level_needs_no_pack(tmp_path, starter, style, extension):
    level = uc.generate(style, 1, pack=starter)
    assert level.pack_tiles and all(made.sprite for made in level.definitions.values())
    level.save(tmp_path / f"level.{extension}")
    shutil.rmtree(starter)
    again = uc.load(tmp_path / f"level.{extension}")
    assert again == level
    game = uc.CaveGame(again, peaceful=True) if style == "caves" else uc.DungeonWalk(again)
    for press in uc.prove(again).inputs:
        game.step(press)
    assert game.phase in ("tally", "won")


@pytest.mark.parametrize(("style", "name"), [("caves", "rock"), ("dungeon", "floor"), ("dungeon", "rat")])
def test_a_png_replaces_built_in_art(tmp_path, style, name):
    level = uc.generate(style, 1, pack=write_pack(tmp_path, {f"{style}/sprites/{name}.png": PNG}))
    amethyst = (0xB5, 0x65, 0xBD)
    with_it, without = (
        sum(count for count, colour in one.picture().getcolors(2**16) if colour[:3] == amethyst)
        for one in (level, uc.generate(style, 1))
    )
    assert with_it > without + 50


def test_a_new_treasure_keeps_its_worth_and_a_new_kind_takes_after_its_model():
    pack = uc.load_pack(FIXTURE)
    assert pack.kinds("caves")["opal"].properties == {"value": 5000}
    scourge = pack.kinds("dungeon")["weapon_scourge"]
    assert (scourge.group, scourge.value, scourge.properties) == ("weapon", 55, {"tier": 2})


def test_a_level_defines_what_its_containers_hold(tmp_path):
    kinds = 'treasure.opal.behaviour = "ruby"\ncontainer.jar.properties.holds = "snake 1/2 > opal"'
    level = uc.generate("caves", 1, pack=write_pack(tmp_path, {"caves/kinds.toml": kinds}))
    assert {name: made.behaviour for name, made in level.definitions.items()} == {"opal": "ruby"}


def test_a_replaced_table_leaves_nothing_of_the_built_in_one(tmp_path):
    roll = '[frogs]\nareas = ["mines"]\nspot = "floor"\nchain = "frog 1/9"'
    files = {"pack.toml": MANIFEST + 'replaces = ["caves/spawns.toml"]', "caves/spawns.toml": roll}
    level = uc.generate("caves", 1, pack=write_pack(tmp_path, files))
    assert {entity.kind for entity in level.entities if entity.category == "monster"} == {"frog"}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (7, "7 is not a pack"),
        ("", "'' is not a pack"),
        ("no\0where", "There is no pack folder"),
        (__file__, "There is no pack folder"),
        (FIXTURE / "caves", "it has no pack.toml"),
    ],
)
def test_what_is_not_a_pack_is_refused(given, message):
    with pytest.raises(uc.UndercroftError, match=message):
        uc.generate("caves", 1, pack=given)


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and named pipes")
def test_links_stay_inside_the_folder_and_nothing_blocks(tmp_path):
    outside = write_pack(tmp_path / "outside", {"rooms/a.txt": "private"})
    pack = write_pack(tmp_path / "pack", {"_art/a.png": PNG, "caves/sprites/bat.png": PNG})
    (pack / "caves/sprites/snake.png").symlink_to("../../_art/a.png")
    assert uc.load_pack(pack).sprites("caves") == {"bat": PNG, "snake": PNG}
    (pack / "caves/rooms").symlink_to(outside / "rooms")
    (pack / "caves/kinds.toml").symlink_to("../../outside/pack.toml")
    (pack / "caves/loot.toml").symlink_to("loot.toml")
    os.mkfifo(pack / "caves/tiles.toml")
    assert [problem[:54] for problem in problems_in(pack, {})] == [
        "caves/kinds.toml:1:1: this link leads out of the pack.",
        "caves/loot.toml:1:1: cannot be read: Too many levels o",
        "caves/rooms:1:1: this link leads out of the pack. Put ",
        "caves/tiles.toml:1:1: this is not an ordinary file. Re",
    ]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"caves/loot.toml": "#" * (2**20 + 1)}, "may have 1,048,576 bytes"),
        ({f"caves/rooms/{n}.txt": " " * 2**20 for n in range(17)}, "16,777,216 bytes in all"),
        ({f"caves/rooms/{n}.txt": "" for n in range(2001)}, "2,000 files"),
        ({"caves/rooms/" + "a/" * 9 + "b.txt": ""}, "folders may nest 8 deep"),
        ({"caves/loot.toml": "a = " + "[" * 40 + "]" * 40}, "may nest 32 deep"),
        ({"caves/loot.toml": "a = " + "[" * 100_000}, "may nest 32 deep"),
        ({"caves/loot.toml": "a." * 100_000 + "a = 1"}, "may nest 32 deep"),
        ({"caves/loot.toml": "a = [" + '"bat",' * 2001 + "]"}, "2,000 entries"),
        ({"caves/loot.toml": "a = " + "9" * 5000}, "thousands of digits"),
        ({"caves/rooms/a.txt": "tile: Z = " + "ice 1/2 > " * 200 + "ice"}, "100 links"),
        ({"caves/rooms/a.txt": PNG}, "not a text file"),
        ({"caves/sprites/bat.png": PNG[:60]}, "a sprite is a whole PNG file"),
    ],
)
def test_past_a_limit_a_pack_is_refused(tmp_path, files, message):
    with pytest.raises(uc.UndercroftError, match=message):
        uc.load_pack(write_pack(tmp_path, files))


def test_a_breakdown_that_no_check_foresaw_is_still_the_packs(starter):
    pack = uc.load_pack(starter)
    with pytest.raises(uc.UndercroftError, match="starter asks for something at depth 3"), pack.blamed(3):
        raise KeyError("anything")
    with pytest.raises(KeyError), builtin_pack(CAVES).blamed(3):
        raise KeyError("our own fault")


def test_a_damaged_pack_is_refused_or_gives_proved_levels():
    texts = [sample.partition(b"\n") for sample in samples() if b"PNG" not in sample]
    refused = 0
    for seed in range(60):
        name, _, text = texts[seed % len(texts)]
        try:
            parse(name + b"\n" + reworded(text, seed))
        except uc.UndercroftError:
            refused += 1
    assert refused < 15
