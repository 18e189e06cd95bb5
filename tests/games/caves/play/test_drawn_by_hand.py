"""Levels from a file or an editor, which need not be laid out as the generator would."""

import pytest
from msgspec.structs import replace

from tests.games.caves.play.scenes import ATTACK, RIGHT, UP, Play, drawn, scene
from tests.packs.packs import write_pack
from tests.platformer.drawn_caves import CLASSIC
from undercroft import CaveGame, generate, prove
from undercroft.model.frozen import FrozenDict
from undercroft.model.parts import Definition, Message


@pytest.mark.parametrize("tile", [".", "#"])
@pytest.mark.parametrize(
    ("kind", "cause"), [("arrow_trap", "arrow"), ("spear_trap", "spears"), ("smash_trap", "smash_trap")]
)
def test_a_trap_needs_no_tile_of_its_own(kind, cause, tile):
    play = scene("<...x ##### #####", x=(kind, {"lit": kind != "smash_trap"}, tile))
    play.until(lambda: play.happened("hurt"), RIGHT)
    assert play.happened("hurt") == [cause]
    assert play.tile(5, 2) == "rock"


@pytest.mark.parametrize(
    ("picture", "properties", "side"),
    [("<.x..", {}, "left"), ("<#x..", {}, "right"), ("<.x..", {"facing": "right"}, "right")],
)
def test_such_an_arrow_trap_faces_as_it_is_told_or_else_the_open(picture, properties, side):
    assert scene(picture, x=("arrow_trap", properties)).tile(3, 1) == f"arrow_trap_{side}"


def test_such_a_spear_trap_gets_its_lower_half():
    play = scene("..x. <...", x="spear_trap")
    assert (play.tile(3, 1), play.tile(3, 2)) == ("spear_trap_top", "spear_trap_bottom")


def test_the_prover_sees_them_too():
    assert prove(drawn("<.x.>", x="smash_trap")).status == "impossible"
    assert prove(drawn("<.## #.## #.## #x.>", x="spikes")).status == "impossible"
    assert prove(drawn("..... ....> ...## ...## ...## <.x##", x="spring_trap")).status == "finishable"


@pytest.mark.parametrize("picture", [".c.. <a..", ".c.. <AA."])
def test_an_altar_needs_only_its_entity_or_only_its_tiles(picture):
    play = scene(picture, a="altar", c="caveman")
    play.the("caveman").stun = 200
    assert play.wait(30).happened("sacrifice") == ["caveman"]


@pytest.mark.parametrize(("features", "steps"), [((), 100), (("dark",), 200)])
def test_a_message_at_step_0_shows_from_the_start(features, steps):
    play = scene("<.", {"features": features, "messages": (Message(step=0, lines=("HELLO",)),)})
    assert play.game.message == ("HELLO",)
    assert play.until(lambda: not play.game.message) == steps


@pytest.mark.parametrize(("properties", "hearts"), [({}, 2), (CLASSIC, 4)])
def test_the_yeti_king_is_harmless_only_in_a_lvl_file(properties, hearts):
    play = scene("...x.. <.....", {"properties": FrozenDict(properties)}, x="yeti_king")
    assert play.hold(RIGHT, 25).player.hearts == hearts


def opened(kind, holds, fields=None):
    play = scene("<x...", fields, x=(kind, {"holds": holds}))
    if kind == "jar":
        return play.tap(ATTACK).wait(8)
    return play.put_in(2, 1).tap(ATTACK, UP)


def kinds_in(play):
    return {thing.kind for thing in play.world.things} - {"whip", "chest"}


@pytest.mark.parametrize("kind", ["crate", "chest", "jar"])
def test_a_container_holds_what_its_level_says(kind):
    assert kinds_in(opened(kind, "pistol 0/1 > mattock")) == {"mattock"}


@pytest.mark.parametrize("holds", ["nothing", "pistol 0/1", "whip", "spikes", "final_door"])
def test_what_is_no_kind_or_belongs_to_a_place_does_not_come_out(holds):
    assert not kinds_in(opened("crate", holds))


@pytest.mark.parametrize("holds", ["", "Bad > > chain", 7, True])
def test_a_chain_that_cannot_be_read_is_ignored(holds):
    assert opened("chest", holds).happened("open") and kinds_in(opened("chest", holds))


def test_a_container_may_hold_a_kind_that_the_level_defines():
    play = opened("crate", "opal", {"definitions": FrozenDict(opal=Definition(behaviour="ruby"))})
    assert play.the("ruby").kind == "opal"


def test_the_megamouth_hands_its_chain_to_its_crates():
    play = scene("<#x~~~ .#~~~~", x=("megamouth", {"holds": "cape"}, "~"))
    fish = play.the("megamouth")
    fish.species.behaviour.perish(fish, play.world)
    assert [crate.properties["holds"] for crate in play.all("crate")] == ["cape"] * 4


def test_a_pack_sets_it_for_every_jar(tmp_path):
    pack = write_pack(tmp_path, {"caves/kinds.toml": '[container.jar]\nproperties = { holds = "sceptre" }\n'})
    level = generate("caves", 1, pack=pack)
    play = Play(CaveGame(replace(level, entities=(next(it for it in level.entities if it.kind == "jar"),))))
    jar = play.the("jar")
    jar.species.behaviour.shatter(jar, play.world)
    assert play.all("sceptre")
