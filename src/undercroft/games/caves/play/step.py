"""One step of a level, from the buttons to the last monster."""

from typing import Final

from undercroft.games.caves.play.actions import ACTIONS, mind_load, use_hands
from undercroft.games.caves.play.creatures.ghost import WARNING_STEP, keep_ghost_time
from undercroft.games.caves.play.digging import drain
from undercroft.games.caves.play.entity_step import step_things
from undercroft.games.caves.play.events import EventName
from undercroft.games.caves.play.fixtures.doors import go_through_door
from undercroft.games.caves.play.items.item import let_go
from undercroft.games.caves.play.world import World
from undercroft.platformer.events import (
    BOUNCED,
    BRAKED,
    BURNED,
    CRUSHED,
    DASHED,
    DROWNED,
    EXITED,
    FELL_HARD,
    FELL_OUT,
    IMPALED,
    JUMPED,
    LANDED,
    SPLASHED,
    SPRUNG,
    STROKED,
)
from undercroft.platformer.ground import starting_body

_SOUNDS: Final[tuple[tuple[int, EventName], ...]] = (
    (JUMPED | STROKED | DASHED, "jump"),
    (LANDED, "land"),
    (SPLASHED, "splash"),
    (SPRUNG, "spring"),
)
_MISHAPS: Final = (
    (CRUSHED, "crushed"),
    (BURNED, "lava"),
    (DROWNED, "drowned"),
    (IMPALED, "spikes"),
    (FELL_OUT, "abyss"),
    (FELL_HARD, "fall"),
)
#: The causes of the harm that the terrain does.
MISHAPS: Final = tuple(cause for _, cause in _MISHAPS)


def play_step(world: World, buttons: int) -> bool:
    """Play a step, and say whether the level ended in it, by his death or at a door.

    The body is stepped first and with the buttons as they are, exactly as in a proof. A step that costs
    him a heart, or adds to the ledger's money, leaves some event in `world.events`.
    """
    player = world.player
    body = player.body
    _keep_time(world)
    if happened := body.step(world.terrain, buttons):
        _feel(world, happened)
    actions = buttons & ACTIONS
    if pressed := actions & ~player.buttons:
        use_hands(world, pressed)
    player.buttons = actions
    if player.held and (load := world.held()):
        mind_load(world, load)
    step_things(world, body)
    if world.leaking:
        drain(world)
    if player.killed_by:
        _meet_death(world)
    world.camera.follow(body)
    if world.terrain.changed:
        world.terrain.changed.clear()
    return bool(player.killed_by) or happened & EXITED != 0


def _keep_time(world: World) -> None:
    player = world.player
    world.steps = steps = world.steps + 1
    if world.events:
        world.events = []
    if player.invincible:
        player.invincible -= 1
    if player.swing:
        player.swing -= 1
    if world.shaking:
        world.shaking -= 1
    if world.message_timer:
        world.message_timer = max(0, world.message_timer - (1 if world.dark else 2))
        if not world.message_timer:
            world.message = ()
    if steps <= world.last_notice:
        for message in world.level.messages:
            if message.step == steps:
                world.say(*message.lines)
    if steps >= WARNING_STEP:
        keep_ghost_time(world)


def _feel(world: World, happened: int) -> None:
    """Act on what the body has met."""
    player, body = world.player, world.player.body
    for bits, name in _SOUNDS:
        if happened & bits:
            world.emit(name, body.x, body.y)
    if body.harm:
        player.hurt(world, body.harm, mishap_in(happened))
    if player.thrown_by and happened & (BOUNCED | SPLASHED):
        player.hurt(world, 1 if happened & BOUNCED else 0, player.thrown_by)
        player.thrown_by = ""
    if happened & BRAKED:
        player.take_off("parachute")
    if happened & EXITED:
        go_through_door(world)


def mishap_in(happened: int) -> str:
    """What harmed a body, from the events of its step."""
    return next(cause for bits, cause in _MISHAPS if happened & bits)


def _meet_death(world: World) -> None:
    player, body = world.player, world.player.body
    world.emit("death", body.x, body.y, player.killed_by)
    if load := world.held():
        let_go(world, load, 0, 0)
    if not player.wears("ankh"):
        return
    player.take_off("ankh")
    start = starting_body(world.level, world.terrain)
    x, y = start.x, start.y + start.to_bottom - 7
    for door in world.all_of("moai_door"):
        x, y = door.x, door.y
    body.place(x, y + 7 - body.to_bottom)
    body.stun = 0
    world.progress.hearts, player.killed_by, player.thrown_by, player.invincible = 4, "", "", 60
    world.camera.centre_on(body)
    world.say("THE ANKH CRUMBLES.", "YOU LIVE AGAIN!", timer=150)
    world.emit("revive", x, y)
