"""Where a level lies on the screen."""

from undercroft.games.caves.play.view import View
from undercroft.model.parts import TILE, Point
from undercroft.render.blit import HEIGHT, WIDTH


def screen_corner(view: View) -> Point:
    """The level's pixel at the screen's top left: the camera's, but a level smaller than the view is centred.

    The camera itself cannot do this, since it is part of the rules.
    """
    spare_x, spare_y = max(WIDTH - view.level.width * TILE, 0), max(HEIGHT - view.level.height * TILE, 0)
    left, top = view.camera
    return left - spare_x // 2, top - spare_y // 2
