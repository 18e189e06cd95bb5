"""The things in a game: which frame of which sprite each shows, and where."""

from collections.abc import Iterator
from typing import Final

from PIL import Image

from undercroft.games.caves.draw.art import Showing, SpriteLookup, pose_of
from undercroft.games.caves.draw.scenery import CaveScenery
from undercroft.games.caves.play.view import Hud, Seen, View
from undercroft.model.level import Level
from undercroft.model.parts import TILE
from undercroft.render.blit import Blit, centred, standing
from undercroft.render.font import YELLOW, label

#: The steps for which a frame shows, for a kind and a pose with no pace of their own.
SLOW: Final = 12
#: How far above his hands the player carries what is bulky.
OVERHEAD: Final = 13
#: The box that the player's sprites are drawn for, and the width that they show with his arms.
PLAYER_BOX, DRAWN_WIDTH = (10, 16), 12
#: A ware shows its price to a player within this many pixels.
BROWSING: Final = 8


def actor_blits(
    view: View, hud: Hud, scenery: CaveScenery, *, only_player: bool = False, beyond: int = 0
) -> Iterator[Blit]:
    """From back to front, placed in the level's pixels. With the player goes all that is drawn over him.

    The screen shows up to `beyond` pixels more than the camera.
    """
    things, sprites, steps = view.things(2 * TILE + beyond), scenery.sprites, view.steps
    player = next((thing for thing in things if thing.category == "player"), None)
    inside_moai = player is not None and scenery.is_in_moai(player.x // TILE, player.y // TILE)
    if only_player:
        later = things[things.index(player) :] if player else []
        things = [it for it in later if abs(it.x - later[0].x) <= TILE and abs(it.y - later[0].y) <= TILE]
    for thing in things:
        sealed = thing.properties.get("buried") and scenery.is_in_moai(thing.x // TILE, thing.y // TILE)
        if (sealed and not inside_moai) or (thing.blinking and steps % 4 < 2):
            continue
        if thing is player:
            yield from _worn(thing, hud, steps, sprites)
            yield from _figure(thing, _player_pose(thing, things, hud, sprites.showing), steps, sprites)
        elif player and _is_bulky_load(thing, player, hud, sprites):
            # Over the head, since in the arms it would hide the player.
            frame = _frame(thing, thing.kind, thing.pose, steps, sprites.showing)
            image = sprites.image(thing.kind, thing.pose, frame)
            yield standing(image, player.x, thing.y + thing.height // 2 - OVERHEAD)
        elif tile := _loose_tile(thing, view.level, scenery):
            yield centred(tile, thing.x, thing.y)
        elif not sprites.is_unseen(thing.kind):
            yield from _figure(thing, thing.pose, steps, sprites)
        if thing.pose == "fired":
            yield centred(sprites.art.sprite("arrow_trap_spent", thing.facing > 0), thing.x, thing.y)
        if glow := sprites.glow_of(thing.kind, thing.properties):
            yield centred(glow, thing.x, thing.y)
    if player:
        yield from _price_tag(player, things)


def _is_bulky_load(thing: Seen, player: Seen, hud: Hud, sprites: SpriteLookup) -> bool:
    in_hand = (
        thing.kind == hud.held and thing.x == player.x + 4 * player.facing and abs(thing.y - player.y) <= 4
    )
    return in_hand and sprites.acts_as(thing.kind) in sprites.showing.bulky


def _loose_tile(thing: Seen, level: Level, scenery: CaveScenery) -> Image.Image | None:
    if thing.category not in ("prop", "trap"):
        # An item may share a tile's name, as the rock does.
        return None
    tile = level.tileset.by_name.get(scenery.sprites.showing.loose_tiles.get(thing.kind, thing.kind))
    moves = tile is not None and "solid" in tile.flags and thing.kind not in ("altar", "moai", "statue")
    return scenery.tile_image(tile.id) if tile and moves else None


def fitted_to_player(image: Image.Image, box: tuple[int, int], sprites: SpriteLookup) -> Image.Image:
    """One of the player's sprites, for a hero whose box is this many pixels wide and high."""
    if box == PLAYER_BOX:
        return image
    size = image.width * box[0] // DRAWN_WIDTH, image.height * box[1] // PLAYER_BOX[1]
    return sprites.art.stretched(image, (max(size[0], 1), max(size[1], 1)))


def _figure(thing: Seen, pose: str, steps: int, sprites: SpriteLookup) -> Iterator[Blit]:
    kind = sprites.acts_as(thing.kind)
    pose = pose_of(kind, pose, thing.properties)
    frame = _frame(thing, kind, pose, steps, sprites.showing)
    image = sprites.image(thing.kind, pose, frame, thing.facing < 0)
    if thing.category == "player":
        image = fitted_to_player(image, (thing.width, thing.height), sprites)
    if pose == "hang" and kind in sprites.showing.hanging:
        yield Blit(image, thing.x - image.width // 2, thing.y - thing.height // 2 - 1)
    elif pose == "held":
        # Over the head, since in the arms a body would hide the player.
        yield centred(image, thing.x - 4 * thing.facing, thing.y - 10)
    elif kind in sprites.showing.floating or pose in sprites.showing.aloft:
        yield centred(image, thing.x, thing.y)
    else:
        yield standing(image, thing.x, thing.y + (thing.height + 1) // 2)
    if pose == "stunned":
        yield centred(
            sprites.image("stars", frame=steps // 4),
            thing.x - 3 * thing.facing,
            thing.y - (thing.height // 2 if thing.category == "player" else 8),
        )


def _frame(thing: Seen, kind: str, pose: str, steps: int, showing: Showing) -> int:
    if pose == "climb":
        return thing.y // showing.pose_pace[pose]
    if kind == "boulder":
        return thing.x * thing.facing // TILE
    # Each thing is out of step with the others of its kind.
    pace = showing.kind_pace.get(kind, showing.pose_pace.get(pose.removeprefix("carry_"), SLOW))
    return (steps + 5 * thing.id) // pace


def _player_pose(player: Seen, things: list[Seen], hud: Hud, showing: Showing) -> str:
    if player.pose == "whip" and any(thing.pose == "back" for thing in things):
        return "whip_back"
    return showing.carrying.get(player.pose, player.pose) if hud.held else player.pose


def _worn(player: Seen, hud: Hud, steps: int, sprites: SpriteLookup) -> Iterator[Blit]:
    """What is on the player's back."""
    if player.pose not in sprites.showing.upright:
        return
    left, back = player.facing < 0, player.x - 7 * player.facing
    if "jetpack" in hud.equipment:
        yield centred(sprites.art.sprite("jetpack_worn", left), back, player.y + 1)
        if player.properties.get("thrusting"):
            yield centred(sprites.image("jet", frame=steps // 2), back, player.y + 8)
    elif "cape" in hud.equipment and player.pose in ("glide", "run"):
        yield centred(sprites.image("cape", "open", steps // 3, left), back - 2 * player.facing, player.y)
    elif "cape" in hud.equipment:
        yield centred(sprites.art.sprite("cape_worn", left), back, player.y + 3)


def _price_tag(player: Seen, things: list[Seen]) -> Iterator[Blit]:
    for ware in things:
        if ware.price and abs(ware.x - player.x) < BROWSING and abs(ware.y - player.y) < TILE:
            yield centred(label(f"${ware.price}", YELLOW, small=True), ware.x, ware.y - 22)
            return
