"""Walk a dungeon floor in pygame with the arrow keys. The stairs down lead to the next one.

The level's picture is the background, and one of its masks decides where you can step.
"""

import tempfile
from pathlib import Path

import pygame

import undercroft as uc

SCALE = 2
CELL = 16 * SCALE
STEPS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}


def background_of(level: uc.Level) -> pygame.Surface:
    with tempfile.TemporaryDirectory() as folder:
        level.save(Path(folder, "floor.png"), scale=SCALE)
        return pygame.image.load(Path(folder, "floor.png"))


def walk(screen: pygame.Surface, level: uc.Level) -> bool:
    """True once you reach the exit; False if you close the window."""
    background = background_of(level)
    # With no searching in this little game, a hidden door opens when you walk into it.
    walkable = level.mask("passable") | level.mask("avoid") & ~level.mask("pit") | level.mask("secret")
    x, y = level.entrance
    while (x, y) != level.exit:
        middle = pygame.Vector2(screen.get_rect().center)
        screen.fill("black")
        screen.blit(background, middle - ((x + 0.5) * CELL, (y + 0.5) * CELL))
        pygame.draw.circle(screen, "gold", middle, CELL / 3)
        pygame.display.flip()

        event = pygame.event.wait()
        if event.type == pygame.QUIT:
            return False
        if event.type == pygame.KEYDOWN and event.key in STEPS:
            dx, dy = STEPS[event.key]
            if walkable[y + dy, x + dx]:
                x, y = x + dx, y + dy
    return True


def main() -> None:
    pygame.init()
    pygame.key.set_repeat(180, 90)
    screen = pygame.display.set_mode((800, 600))
    for depth in range(1, 5):
        if not walk(screen, uc.generate("dungeon", "pygame", depth)):
            break
    pygame.quit()


if __name__ == "__main__":
    main()
