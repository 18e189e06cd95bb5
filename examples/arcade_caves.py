"""Run and jump through a cave in arcade: the arrow keys move and climb, and space jumps.

The level goes in as a Tiled map, and its terrain's flags sort the tiles for arcade's own physics.
"""

import tempfile
from pathlib import Path

import arcade

import undercroft as uc

SPEED = 2
JUMP = 5.5
GRAVITY = 0.4


def scene_of(level: uc.Level) -> arcade.Scene:
    """The map's layers, and three more: "walls", "ladders" and "player"."""
    with tempfile.TemporaryDirectory() as folder:
        level.save(Path(folder, "cave.tmj"))
        boxes = arcade.hitbox.algo_bounding_box
        tiled = arcade.load_tilemap(Path(folder, "cave.tmj"), hit_box_algorithm=boxes, lazy=True)
    scene = arcade.Scene.from_tilemap(tiled)
    for name, flag in (("walls", "solid"), ("ladders", "climbable")):
        tiles = arcade.SpriteList(use_spatial_hash=True, lazy=True, visible=False)
        tiles.extend([tile for tile in scene["terrain"] if tile.properties[flag]])
        scene.add_sprite_list(name, sprite_list=tiles)
    player = arcade.SpriteList(lazy=True)
    player.append(arcade.SpriteSolidColor(10, 14, *scene["doors"][0].position, color=arcade.color.GOLD))
    scene.add_sprite_list("player", sprite_list=player)
    return scene


def physics_of(scene: arcade.Scene) -> arcade.PhysicsEnginePlatformer:
    return arcade.PhysicsEnginePlatformer(
        scene["player"][0], walls=scene["walls"], ladders=scene["ladders"], gravity_constant=GRAVITY
    )


class Game(arcade.Window):
    def __init__(self, level: uc.Level) -> None:
        super().__init__(960, 720, "Undercroft in arcade")
        self.scene = scene_of(level)
        self.physics = physics_of(self.scene)
        self.camera = arcade.Camera2D(zoom=3)
        self.held: set[int] = set()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.held.add(symbol)
        if symbol == arcade.key.SPACE and self.physics.can_jump():
            self.physics.jump(JUMP)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.held.discard(symbol)

    def on_update(self, delta_time: float) -> None:
        player, held = self.physics.player_sprite, self.held
        player.change_x = SPEED * ((arcade.key.RIGHT in held) - (arcade.key.LEFT in held))
        if self.physics.is_on_ladder():
            player.change_y = SPEED * ((arcade.key.UP in held) - (arcade.key.DOWN in held))
        self.physics.update()
        self.camera.position = player.position

    def on_draw(self) -> None:
        self.clear()
        self.camera.use()
        self.scene.draw(pixelated=True)


if __name__ == "__main__":
    Game(uc.generate("caves", "arcade")).run()
