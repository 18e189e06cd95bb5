"""A small pygame platformer that Undercroft wins, and then plays in the window. Any arrow key takes over.

All that it takes is to keep the rules out of the loop: `step` is given the buttons, and draws nothing.
"""

from dataclasses import dataclass, replace

import pygame

import undercroft as uc

ROWS = [
    "................................................................",
    "......................................#####.....................",
    "..........................................#.....................",
    "..................................##......#..................G..",
    ".....................###..................#.........##....######",
    "..............##.....###..............##..#....##...............",
    ".S.......e....##.....###.....e............#.....................",
    "#####...########^^^^^######################^^^^^^^^^^^^^^^^^^^^^",
]
MAPPING = {"solid": ["#"], "deadly": ["^"], "empty": [".", "e"], "start": "S", "goal": "G"}
KEYS = {pygame.K_LEFT: uc.Button.LEFT, pygame.K_RIGHT: uc.Button.RIGHT, pygame.K_UP: uc.Button.JUMP}
TILE, RATE = 32, 60
SPEED, JUMP, GRAVITY = 4, 12, 0.6


def boxes(glyph: str) -> list[pygame.FRect]:
    cells = [(x, y) for y, row in enumerate(ROWS) for x, here in enumerate(row) if here == glyph]
    return [pygame.FRect(x * TILE, y * TILE, TILE, TILE) for x, y in cells]


@dataclass
class State:
    """All that changes in play."""

    x: float
    y: float
    fall: float = 0
    grounded: bool = False
    clock: int = 0


class Game:
    def __init__(self) -> None:
        self.walls, self.lava, self.posts, [self.goal] = boxes("#"), boxes("^"), boxes("e"), boxes("G")
        self.state = State(*boxes("S")[0].topleft)

    @property
    def hero(self) -> pygame.FRect:
        return pygame.FRect(self.state.x, self.state.y, 22, 28)

    @property
    def guards(self) -> list[pygame.FRect]:
        """Each paces to and fro from its post."""
        return [post.move(abs(self.state.clock % 192 - 96), 0) for post in self.posts]

    @property
    def position(self) -> tuple[float, float]:
        return self.hero.centerx / TILE, self.hero.centery / TILE

    def step(self, buttons: uc.Button) -> str:
        state, hero = self.state, self.hero
        across = SPEED * ((uc.Button.RIGHT in buttons) - (uc.Button.LEFT in buttons))
        if hero.move(across, 0).collidelist(self.walls) < 0:
            hero.x = max(0, hero.x + across)
        state.fall = -JUMP if state.grounded and uc.Button.JUMP in buttons else state.fall + GRAVITY
        hero.y += state.fall
        state.grounded = False
        if wall := hero.collideobjects(self.walls):
            state.grounded = state.fall > 0
            hero.y, state.fall = wall.top - hero.height if state.grounded else wall.bottom, 0
        state.x, state.y, state.clock = hero.x, hero.y, state.clock + 1
        if hero.top > len(ROWS) * TILE or hero.collidelist(self.lava + self.guards) >= 0:
            return "dead"
        return "won" if hero.colliderect(self.goal) else "playing"

    def save(self) -> State:
        return replace(self.state)

    def restore(self, saved: State) -> None:
        self.state = replace(saved)

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill("skyblue")
        shift = min(0, screen.get_width() / 2 - self.hero.centerx), screen.get_height() - len(ROWS) * TILE
        parts = {"sienna": self.walls, "orangered": self.lava, "purple": self.guards, "gold": [self.goal]}
        for colour, rectangles in (*parts.items(), ("navy", [self.hero])):
            for rectangle in rectangles:
                screen.fill(colour, rectangle.move(shift).clip(screen.get_rect()))


def main(rate: int = RATE) -> str:
    game = Game()
    proof = uc.prove(uc.from_grid(ROWS, mapping=MAPPING), game=game)
    print(proof)
    pygame.display.init()
    screen, clock = pygame.display.set_mode((800, 400)), pygame.time.Clock()
    inputs, status = list(proof.inputs), "playing"
    while status == "playing" and not pygame.event.get(pygame.QUIT):
        held = uc.Button(sum(button for key, button in KEYS.items() if pygame.key.get_pressed()[key]))
        if held:
            inputs.clear()
        status = game.step(inputs.pop(0) if inputs else held)
        game.draw(screen)
        pygame.display.flip()
        clock.tick(rate)
    pygame.display.quit()
    return status


if __name__ == "__main__":
    print(main())
