import io

import pytest
from PIL import Image

from tests.games.dungeon.draw.scenes import KINDS, ROOM, scene
from undercroft import generate
from undercroft.games.dungeon.draw.scenery import CONTAINERS, DungeonScenery
from undercroft.games.dungeon.style import DUNGEON
from undercroft.model.parts import Definition, Entity
from undercroft.model.tiles import Tile
from undercroft.render.picture import picture

SPRITES = DUNGEON.art.figures
MAGENTA = (255, 0, 255, 255)


def png(size=(16, 16)):
    file = io.BytesIO()
    Image.new("RGBA", size, MAGENTA).save(file, "PNG")
    return file.getvalue()


def room(*entities, **fields):
    return picture(scene(ROOM, *entities, **fields), DUNGEON)


def item(kind, heap):
    return KINDS[kind].at(2, 2, heap=heap)


def test_everything_has_a_sprite_that_nothing_else_has():
    names = [*KINDS, *(f"heap_{heap}" for heap in CONTAINERS), "hero", "hero_step", "cursor", "unknown"]
    owners = {}
    for name in names:
        assert owners.setdefault(SPRITES.rows[name], name) == name


def test_every_kind_shows_in_a_picture():
    empty = room()
    assert [name for name, kind in KINDS.items() if room(kind.at(2, 2, hidden=False)) == empty] == []


def test_a_container_shows_and_its_contents_do_not():
    chest = room(item("gold", "chest"))
    assert room(item("ration", "loose"), item("iron_key", "chest"), item("bomb", "loose")) == chest
    assert room(item("gold", "loose")) != chest


def test_a_key_lies_on_top_of_its_heap():
    key = item("iron_key", "loose")
    assert room(item("gold", "loose"), key, item("ration", "loose")) == room(key)


def test_a_mimic_hides_its_loot_and_a_ware_has_a_tag():
    mimic = KINDS["mimic"].at(2, 2)
    assert room(mimic, item("weapon_great_sword", "mimic")) == room(mimic)
    assert room(item("ration", "for_sale")) != room(item("ration", "loose"))


@pytest.mark.parametrize(
    ("glyph", "properties", "reveal", "shows"),
    [
        ("^", {}, False, True),
        ("t", {}, False, False),
        ("t", {"hidden": True}, False, False),
        ("t", {"hidden": False}, False, True),
        ("t", {"hidden": True}, True, True),
        ("-", {}, True, False),
    ],
)
def test_which_traps_show(glyph, properties, reveal, shows):
    trap = Entity("alarm_trap", "trap", 0, 0, properties)
    assert (DungeonScenery(scene(glyph), DUNGEON.art, reveal).figure(trap) is not None) == shows


@pytest.mark.parametrize(
    ("kind", "definition", "looks_like"),
    [
        ("dire_rat", Definition(behaviour="rat"), "rat"),
        ("potion_luck", Definition(), "potion"),
        ("wumpus", Definition(behaviour="nothing"), "unknown"),
        ("wumpus", Definition(behaviour="bat", sprite=png()[:50]), "bat"),
        ("wumpus", Definition(sprite=b"not a picture"), "unknown"),
        ("wumpus", Definition(sprite=png((5000, 1))), "unknown"),
    ],
)
def test_a_kind_with_no_usable_sprite_borrows_one(kind, definition, looks_like):
    scenery = DungeonScenery(scene(ROOM, definitions={kind: definition}), DUNGEON.art)
    assert scenery.sprite(kind).image is SPRITES[looks_like]


def test_a_packs_sprites_are_drawn():
    definitions = {"wumpus": Definition(sprite=png()), "moss": Definition(sprite=png())}
    moss = Tile(128, "m", "moss", ("passable",))
    wumpus = Entity("wumpus", "monster", 2, 1)
    image = scene("... m.. ...", wumpus, pack_tiles=(moss,), definitions=definitions).picture()
    assert image.getpixel((8, 24)) == image.getpixel((40, 24)) == MAGENTA


@pytest.mark.parametrize(
    ("flags", "behaviour", "glyph"),
    [((), "statue", "&"), (("solid", "opaque"), "", "#"), (("liquid",), "", "~")],
)
def test_a_packs_tile_with_no_sprite_looks_as_it_behaves(flags, behaviour, glyph):
    fields = {
        "pack_tiles": (Tile(128, "m", "new", flags),),
        "definitions": {"new": Definition(behaviour=behaviour)},
    }
    assert scene("... .m. ...", **fields).picture() == scene(f"... .{glyph}. ...").picture()


@pytest.mark.parametrize("value", [1.5, True, "", "nonsense"])
def test_odd_entities_are_drawn_as_unknown(value):
    odd = Entity("", "", 2, 2, {"heap": value, "price": value})
    assert room(odd, Entity("alarm_trap", "trap", -40, 900)) == room(Entity("unknown", "monster", 2, 2))


def test_wires_show_although_their_tiles_are_spent():
    assert (
        DungeonScenery(scene("-"), DUNGEON.art).figure(KINDS["wire_trap"].at(0, 0)).image
        is SPRITES["wire_trap"]
    )


@pytest.mark.parametrize("depth", [10, 15, 20, 25])
def test_a_boss_is_larger_than_a_cell_and_a_stored_mark_looks_like_him(depth):
    [boss] = [it.kind for it in generate("dungeon", 1, depth).entities if KINDS[it.kind].group == "boss"]
    assert min(SPRITES[boss].size) > 16
    assert room(KINDS["boss_mark"].at(2, 2), depth=depth) == room(KINDS[boss].at(2, 2), depth=depth)


@pytest.mark.parametrize("behaviour", ["", "red_key"])
def test_a_lock_takes_the_colour_of_a_packs_key(behaviour):
    level = scene(ROOM, definitions={"moon_key": Definition(behaviour=behaviour, sprite=png())})
    lock = DungeonScenery(level, DUNGEON.art).figure(KINDS["lock"].at(2, 2, key="moon_key")).image
    assert MAGENTA in {colour for _, colour in lock.getcolors()}
    assert lock.getchannel("A") == SPRITES["lock"].getchannel("A")
