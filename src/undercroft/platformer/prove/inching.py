"""Up one wall, for a `Hero` whose wall jump brings him back to the very height that he left.

From the part of his pixel that is nearest the wall he may be back a step sooner, and so higher. To run into
the wall puts him in the middle of his pixel, so first he needs level jumps that end just short of it.
"""

from undercroft.platformer.body import Body
from undercroft.platformer.buttons import JUMP, LEFT, RIGHT
from undercroft.platformer.motion import AIRBORNE, UNIT
from undercroft.platformer.prove.hero_controller import HeroController
from undercroft.platformer.terrain import Terrain


class Inching:
    """The wall is towards `way`. It gives up once the controller's effort is `end`."""

    def __init__(self, controller: HeroController, terrain: Terrain, way: int, end: int) -> None:
        self.controller, self.terrain, self.way, self.end = controller, terrain, way, end
        self.hero = self.controller.hero
        self.steering = (RIGHT, 0, LEFT) if way > 0 else (LEFT, 0, RIGHT)

    def climb(self, body: Body) -> list[int]:
        """The buttons that take him as high as he gets, from falling beside the wall with Jump let go."""
        inputs: list[int] = []
        nearest = UNIT - 1 if self.way > 0 else 0
        if not self._quick_way_up(body, nearest) or self._quick_way_up(body, UNIT - 1 - nearest):
            return inputs
        by_rest: dict[int, tuple[int, ...]] = {}
        while self.controller.effort < self.end:
            if body.rest_x not in by_rest:
                by_rest[body.rest_x] = self._way_up(body)
            self.controller.take_over(body, self.terrain)
            for buttons in by_rest[body.rest_x]:
                inputs.append(buttons)
                if not self.controller.press(buttons) or self.hero.mode != AIRBORNE:
                    return inputs
            if not self._is_back(body):
                # He has cleared the top, and has yet to come down on it.
                return inputs + [self.steering[0]] * (self.hero.figures.apex - self.hero.figures.jump)
            if self.hero.y >= body.y:
                break
            body = self.hero.copy()
        return inputs

    def _quick_way_up(self, start: Body, rest_x: int) -> tuple[int, ...]:
        """The quickest jump, begun in this part of his pixel, if it ends higher."""
        body = start.copy()
        body.rest_x = rest_x
        ends = self._jumps(body, self.steering[:1])
        return ends[0][1] if ends and ends[0][0].y < start.y else ()

    def _way_up(self, start: Body) -> tuple[int, ...]:
        """Level jumps, and then one that ends higher. Nothing, if there are no such."""
        routes: dict[int, tuple[int, ...]] = {start.rest_x: ()}
        waiting = [start]
        for body in waiting:
            # To take the same one each time makes the climb repeat itself, so that little of it is searched.
            nearest = max(routes) if self.way > 0 else min(routes)
            if last := self._quick_way_up(start, nearest):
                return routes[nearest] + last
            for after, inputs in self._jumps(body, self.steering):
                if after.y == start.y and after.mode == AIRBORNE and after.rest_x not in routes:
                    routes[after.rest_x] = routes[body.rest_x] + inputs
                    waiting.append(after)
        return ()

    def _jumps(self, start: Body, steering: tuple[int, ...]) -> list[tuple[Body, tuple[int, ...]]]:
        """The full jumps that end no lower, quickest first: each as his body at its end, and its buttons."""
        controller, hero, figures = self.controller, self.hero, self.hero.figures
        ends: list[tuple[Body, tuple[int, ...]]] = []
        flying: list[tuple[Body, tuple[int, ...]]] = [(start, ())]
        while flying and controller.effort < self.end:
            later: dict[tuple[int, int], tuple[Body, tuple[int, ...]]] = {}
            for body, inputs in flying:
                jump = JUMP if len(inputs) < figures.apex - figures.jump - 1 else 0
                for buttons in steering:
                    controller.take_over(body, self.terrain)
                    if not controller.press(buttons | jump) or hero.y > start.y:
                        continue
                    flight = hero.copy(), (*inputs, buttons | jump)
                    if hero.mode != AIRBORNE or self._is_back(start):
                        ends.append(flight)
                    else:
                        later.setdefault((self.way * (hero.x * UNIT + hero.rest_x), hero.vx), flight)
            # Whoever is more than a step behind the quickest will be back too late.
            behind = max(later)[0] - figures.air_speed - UNIT if later else 0
            flying = [later[key] for key in later if key[0] >= behind]
        return ends

    def _is_back(self, start: Body) -> bool:
        hero = self.hero
        return (
            hero.x == start.x and hero.phase >= hero.figures.apex and hero.wall_beside(self.terrain, self.way)
        )
