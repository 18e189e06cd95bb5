"""Prove the platformer levels that come with arcade, under arcade's own PhysicsEnginePlatformer.

No window opens. The figures are those of arcade's platformer tutorial, at 60 steps a second.
"""

from pathlib import Path

import arcade

import undercroft as uc

MAPS = Path(arcade.__file__).parent / "resources" / "assets" / "tiled_maps"
MAPPING = Path(__file__).parent / "mappings" / "arcade.toml"
NAMES = ("level_1", "level_2", "map2_level_1", "map2_level_2", "map_with_ladders")
TILE, SPEED, JUMP, GRAVITY = 64, 5, 20, 1


class ArcadeGame:
    """It is won at the map's right edge."""

    def __init__(self, path: Path, start: tuple[int, int]) -> None:
        options = {"Platforms": {"use_spatial_hash": True}}
        tiled = arcade.load_tilemap(path, 0.5, layer_options=options, lazy=True)
        layers, nothing = tiled.sprite_lists, arcade.SpriteList(lazy=True)
        self.width, self.height = tiled.width * TILE, tiled.height * TILE
        self.deadly = [layers[name] for name in ("Bombs", "Don't Touch") if name in layers]
        self.player = arcade.SpriteSolidColor(48, 60)
        self.player.position = (start[0] + 0.5) * TILE, self.height - (start[1] + 0.5) * TILE
        lifts = layers.get("Moving Platforms", nothing)
        self.physics = arcade.PhysicsEnginePlatformer(
            self.player, lifts, GRAVITY, ladders=layers.get("Ladders"), walls=layers["Platforms"]
        )
        self.movers = [self.player, *lifts]

    @property
    def position(self) -> tuple[float, float]:
        """arcade counts pixels up from the bottom, and Undercroft tiles down from the top."""
        return self.player.center_x / TILE, (self.height - self.player.center_y) / TILE

    def step(self, buttons: uc.Button) -> str:
        player = self.player
        player.change_x = SPEED * ((uc.Button.RIGHT in buttons) - (uc.Button.LEFT in buttons))
        if self.physics.is_on_ladder():
            player.change_y = SPEED * ((uc.Button.UP in buttons) - (uc.Button.DOWN in buttons))
        elif uc.Button.JUMP in buttons and self.physics.can_jump():
            player.change_y = JUMP
        self.physics.update()
        player.left = max(0, player.left)
        # Method 3 tests each sprite in turn. The default would use the graphics card.
        if player.top < 0 or any(arcade.check_for_collision_with_list(player, it, 3) for it in self.deadly):
            return "dead"
        return "won" if player.right >= self.width else "playing"

    def save(self) -> list[tuple[arcade.types.Point2, arcade.types.Point2]]:
        return [(sprite.position, sprite.velocity) for sprite in self.movers]

    def restore(self, saved: list[tuple[arcade.types.Point2, arcade.types.Point2]]) -> None:
        for sprite, (position, velocity) in zip(self.movers, saved, strict=True):
            sprite.position, sprite.velocity = position, velocity


def prove(name: str) -> uc.Proof:
    path = MAPS / f"{name}.json"
    level = uc.load(path, mapping=MAPPING)
    return uc.prove(level, hero=uc.load_hero(MAPPING), game=ArcadeGame(path, level.entrance))


if __name__ == "__main__":
    for name in NAMES:
        print(name, prove(name))
