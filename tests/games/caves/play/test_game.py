import copy
import os
import pickle
import re
import subprocess
import sys

import pytest

import run
import undercroft as uc
from benchmarks.soak_play import VENUES, random_buttons, soak, visit_something
from tests.games.caves.play.scenes import ATTACK, DOWN, JUMP, LEFT, RIGHT, UP, Play, drawn, scene, seeded
from undercroft.core.rng import Rng
from undercroft.games.caves.play.catalogue import SPECIES
from undercroft.games.caves.play.events import EVENT_NAMES
from undercroft.games.caves.play.game import world_of
from undercroft.games.caves.play.sources import Chain, Recorded
from undercroft.games.caves.play.species import Behaviour, Species
from undercroft.games.caves.play.tally import shortcuts
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import ALWAYS


@pytest.mark.parametrize("depth", range(1, 16))
def test_a_proof_finishes_the_peaceful_game_along_its_trail(depth):
    level = uc.generate("caves", 100 + depth, depth=depth)
    proof, game = uc.prove(level), uc.CaveGame(level, peaceful=True)
    trail = []
    for buttons in proof.inputs:
        game.step(buttons)
        trail.append((game.player.x, game.player.y))
    assert (game.phase, game.player.hearts, game.steps) == ("tally", 4, len(proof.inputs))
    assert tuple(trail) == proof.trail[-len(trail) :]


def finished(picture="<abs..>", **arguments):
    level = drawn(picture, arguments.pop("fields", None), a="ruby", b="gold_bar", s=("snake", {"speed": 0}))
    play = Play(uc.CaveGame(level, **arguments)).wait(20)
    play.until(lambda: play.player.x > 50, RIGHT)
    play.tap(ATTACK).wait(12).until(lambda: play.game.phase == "tally", RIGHT | UP)
    return play


def test_the_tally_counts_out_loot_then_kills_then_money():
    play = finished()
    tally = play.game.view().tally
    assert (tally.loot, tally.kills, tally.money, tally.kiss) == (
        ("gold_bar", "ruby"),
        ("snake",),
        2100,
        False,
    )
    assert tally.seconds == play.game.steps * 30 // 1000 == 2
    shown = [play.wait(3).game.view().tally for _ in range(4)]
    assert [(len(it.shown_loot), len(it.shown_kills), it.shown_money) for it in shown] == [
        *((1, 0, 0), (2, 0, 0), (2, 1, 0), (2, 1, 300))
    ]


def test_attack_hurries_the_tally_and_then_wins_a_lone_level():
    play = finished().tap(ATTACK)
    assert play.game.phase == "tally" and play.game.view().tally.done
    play.tap(ATTACK)
    assert (play.game.phase, play.player.money, play.player.hearts) == ("won", 52_100, 4)


@pytest.mark.parametrize("over", [lambda: finished().hold(ATTACK, 20), lambda: scene("<L").hold(RIGHT, 20)])
def test_nothing_happens_once_the_game_is_over(over):
    play = over()
    before = play.game.fingerprint
    assert play.game.phase in ("won", "dead") and play.hold(JUMP | LEFT, 10).game.fingerprint == before


def test_the_tunnel_man_takes_donations_towards_his_next_shortcut():
    assert finished(fields=seeded(0, depth=4)).game.view().tally.tunnel is None
    assert finished(fields=seeded(0, depth=8), donated=0).game.view().tally.tunnel is None
    play = finished(fields=seeded(0, depth=4), donated=98_500).hold(UP, 5).hold(DOWN).hold(UP)
    assert play.game.view().tally.tunnel.offered == 1500
    play.leave_tally()
    assert (play.game.donated, play.player.money) == (100_000, 50_600)
    assert [shortcuts(total) for total in (99_999, 100_000, 600_000)] == [(), (5,), (5, 9, 13)]


def test_counts_equipment_and_a_light_item_go_on_to_the_next_level_but_a_heavy_one_stays():
    play = Play(uc.CaveGame(drawn("<>"), source=Recorded((drawn("<>"), drawn("<.>"))))).give("cape", hearts=7)
    for kind, kept in ("flare", "flare"), ("crate", ""):
        if play.player.held:
            play.world.remove(play.world.held())
        play.hand(kind)
        play.until(lambda: play.game.phase == "tally", RIGHT | UP)
        play.leave_tally()
        hud = play.game.view().hud
        assert (hud.held, hud.hearts, hud.equipment, play.game.phase) == (kept, 7, ("cape",), "playing")


def test_a_chain_follows_labels_and_starts_at_the_entrance_that_bears_the_last_name():
    hub = drawn(
        "x<>",
        {"properties": {"name": "HUB", "hearts": 9, "next": "NONE"}},
        x=("door_label", {"label": "CAVE"}, ">"),
    )
    cave = drawn(
        "<..x>",
        {"properties": {"name": "CAVE", "hearts": 1, "next": "HUB"}},
        x=("door_label", {"label": "HUB"}, "<"),
    )
    play = Play(uc.CaveGame(hub, source=Chain({"HUB": hub, "CAVE": cave}.get)))
    visits = []
    for way in LEFT, RIGHT, RIGHT:
        visits.append((play.game.level.properties["name"], play.player.x // 16, play.player.hearts))
        play.until(lambda: play.game.phase == "tally", way | UP)
        play.leave_tally()
    assert visits == [("HUB", 2, 9), ("CAVE", 4, 9), ("HUB", 2, 9)] and play.game.phase == "won"


def test_the_camera_keeps_its_margins_and_pans_when_he_looks_down():
    play = scene(" ".join(["." * 40] * 12 + ["<" + "." * 39] + ["#" * 40] * 20)).hold(RIGHT, 100).wait(10)
    left, top = play.game.view().camera
    assert play.player.x - left == 320 - 128
    assert play.hold(DOWN, 29).game.view().camera == (left, top)
    assert play.hold(DOWN, 2).game.view().camera == (left, top + 8)


def test_the_view_tells_which_cells_have_changed_and_what_is_near():
    play = scene("<.r....#" + "." * 20 + "r", r="rock")
    before = play.game.view().cells
    assert play.game.nearby() == [("rock", "item", 56, 28)]
    after = play.blast(8, 1).game.view().cells
    assert [at for at, tile in enumerate(before) if tile != after[at]] == [play.game.level.width + 8]


@pytest.mark.parametrize(
    "duplicate", [uc.CaveGame.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
@pytest.mark.parametrize("depth", [2, 7, 14, 16])
def test_a_copy_is_independent_and_has_the_same_future(duplicate, depth):
    script = [RIGHT] * 40 + [uc.Button.BOMB] + [LEFT | JUMP] * 30 + [uc.Button.ROPE] + [RIGHT | ATTACK] * 150
    play = Play(uc.CaveGame.run(5, depth=depth)).give(hearts=99).hold(RIGHT, 30)
    twin, before = duplicate(play.game), play.game.fingerprint
    for buttons in script:
        twin.step(buttons)
    assert play.game.fingerprint == before != twin.fingerprint
    for buttons in script:
        play.game.step(buttons)
    assert play.game.fingerprint == twin.fingerprint


def test_the_fingerprint_and_a_copy_cover_every_field_of_a_thing():
    play = scene("<.x", x="snake")
    snake, before = play.the("snake"), play.game.fingerprint
    fields = [
        name
        for name in dir(snake)
        if not name.startswith("_") and isinstance(getattr(snake, name), int | str)
    ]
    derived = {"left", "right", "top", "bottom", "limp", "hooks"}
    to_save_time = {"acts", "settled_x", "settled_y", "settled_at", "shown_as", "shown_rank"}
    to_save_time |= {"glow_radius", "glow_handicap", "glow_reach", "glow_age"}
    for name in set(fields) - derived - to_save_time:
        value = getattr(snake, name)
        setattr(snake, name, not value if isinstance(value, bool) else value + type(value)(1))
        assert play.game.fingerprint != before, name
        assert getattr(Thing.copy(snake), name) == getattr(snake, name) != value
        setattr(snake, name, value)


def test_the_fingerprint_a_copy_and_a_pickle_cover_all_his_progress():
    play = scene("<..")
    progress, before = play.progress, play.game.fingerprint
    for name in {name for name in dir(progress) if not name.startswith("_")} - {
        "outlaw",
        "copy",
        "gain",
        "count_tools",
    }:
        value = getattr(progress, name)
        other = {bool: True, int: 7, str: "rock", tuple: ("cape",)}[type(value)]
        setattr(progress, name, other)
        assert play.game.fingerprint != before, name
        for twin in progress.copy(), pickle.loads(pickle.dumps(progress)):
            assert getattr(twin, name) == other
        setattr(progress, name, value)


@pytest.mark.parametrize("peaceful", [False, True])
@pytest.mark.parametrize("depth", [2, 6, 14])
def test_a_thing_that_stops_acting_had_nothing_left_to_do(depth, peaceful):
    """So the fingerprint need not cover `acts`, nor where a thing has settled."""
    game, rng, stopped = uc.CaveGame(uc.generate("caves", 1, depth), peaceful), Rng(depth), 0
    twin = game.copy()
    for _ in range(400):
        buttons = rng.pick((LEFT, RIGHT, RIGHT | JUMP, LEFT | JUMP, ATTACK, uc.Button.ROPE))
        for thing in world_of(twin).things:
            stopped += thing.acts != thing.species.acts
            thing.acts, thing.settled_at = thing.species.acts, -1
        assert game.step(buttons) == twin.step(buttons)
    assert stopped and game.fingerprint == twin.fingerprint


@pytest.mark.parametrize(("depth", "feature"), VENUES[::3])
def test_a_step_that_looks_only_at_nearby_things_misses_nothing(depth, feature):
    game, rng, spared = uc.CaveGame.run(depth, depth=depth, force=feature), Rng(depth), 0
    twin, buttons = game.copy(), random_buttons(rng)
    for step in range(600):
        if game.phase != "playing":
            break
        if step % 100 == 0:
            visit_something(game, rng.fork("visit", step))
            visit_something(twin, rng.fork("visit", step))
        # The twin's vicinity is drawn before the step can draw it, and then given every thing.
        whole = world_of(twin)
        whole.follow_player()
        for thing in whole.things:
            whole.notice(thing)
        held = next(buttons)
        assert game.step(held) == twin.step(held)
        spared += len(whole.nearby) - len(world_of(game).nearby)
    assert spared > 0 and game.fingerprint == twin.fingerprint


def test_a_distant_thing_that_is_woken_in_a_step_moves_in_it_if_its_turn_is_yet_to_come():
    class Waker(Behaviour):
        def act(self, me, world):
            for rock in world.all_of("rock"):
                rock.wake = ALWAYS

    play = scene("<" + "." * 60)
    world, y = play.world, play.player.y
    early, waker, late = (
        world.add(species, x, y)
        for species, x in ((SPECIES["rock"], 900), (Species("waker", Waker()), 40), (SPECIES["rock"], 920))
    )
    world.follow_player()
    assert world.nearby == [waker]
    play.wait(1)
    assert (early.age, waker.age, late.age) == (0, 1, 1)


def test_random_play_is_the_same_in_another_process_in_the_other_mode():
    other_mode = {**os.environ, "UNDERCROFT_PURE": "0" if os.environ.get("UNDERCROFT_PURE") == "1" else "1"}
    command = [sys.executable, "-m", "benchmarks.soak_play", "--alone", "6000"]
    printed = subprocess.run(
        command, env=other_mode, cwd=run.ROOT, capture_output=True, text=True, check=True
    )
    assert printed.stdout.strip() == soak(6000)


def test_random_play_reports_only_listed_events():
    reported = set()
    for depth in (1, 5, 9, 13, 16):
        game, rng = uc.CaveGame(uc.generate("caves", 1, depth)), Rng(depth)
        for _ in range(60):
            held = rng.below(2048)
            for _ in range(8):
                game.step(held)
                reported |= {event.name for event in game.events}
    assert {"jump", "land", "throw", "explosion", "hurt"} <= reported <= EVENT_NAMES


def test_every_species_that_the_rules_spawn_exists():
    source = "".join(path.read_text() for path in (run.ROOT / "src/undercroft/sim/caves").rglob("*.py"))
    assert set(re.findall(r'(?:spawn|all_of)\(\s*"(\w+)"', source)) <= set(SPECIES)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: uc.CaveGame("my.lvl"), "plays a level of the caves"),
        (lambda: uc.CaveGame(drawn("<").__replace__(style="dungeon")), "DungeonWalk"),
        (lambda: uc.CaveGame(drawn("<")).step("left"), "not a set of buttons"),
        (lambda: uc.CaveGame(drawn("<")).step(1 << 40), "not a set of buttons"),
        (lambda: uc.CaveGame.run(1, start=3), "1, 5, 9 or 13"),
        (lambda: uc.CaveGame.run(1, start=5, depth=2), "no depth 2"),
        (lambda: uc.CaveGame.run(1, depth=9, force="flooded"), "flooded"),
    ],
)
def test_mistakes_are_explained(mistake, words):
    with pytest.raises(uc.UndercroftError, match=words):
        mistake()
