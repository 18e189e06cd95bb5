"""The combinations of buttons that an agent chooses from."""

from collections.abc import Iterable
from itertools import product
from typing import Final

from undercroft.games.caves.buttons import Button
from undercroft.games.caves.play.game import ALL_BUTTONS
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.options import one_or_several

_NONE: Final = Button(0)
_ACROSS: Final = (_NONE, Button.LEFT, Button.RIGHT)
_UP_AND_DOWN: Final = (_NONE, Button.UP, Button.DOWN)
_AT_A_WALK: Final = tuple(a | b | c for a, b, c in product((_NONE, Button.JUMP), _UP_AND_DOWN, _ACROSS))

#: Trained agents depend on this order. The first 36 are every way to move, and so all that a proof can use.
USUAL_ACTIONS: Final = (
    *_AT_A_WALK,
    *(move | Button.RUN for move in _AT_A_WALK),
    *(move | Button.ATTACK for move in _AT_A_WALK),
    *(aim | Button.BOMB for aim in _UP_AND_DOWN),
    Button.ROPE,
    Button.ROPE | Button.DOWN,
    Button.ITEM,
    Button.PAY,
)


def checked_actions(actions: Iterable[Button | int]) -> tuple[Button, ...]:
    given = one_or_several(actions)[: ALL_BUTTONS + 1] if isinstance(actions, Iterable) else []
    if not given or not all(isinstance(held, int) and 0 <= held <= ALL_BUTTONS for held in given):
        raise UndercroftError(
            f"The actions {quote(actions)} are not sets of buttons. "
            "Give a list such as [Button(0), Button.LEFT, Button.LEFT | Button.JUMP]."
        )
    return tuple(map(Button, given))
