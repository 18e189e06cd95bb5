"""What a level says as it opens."""

from collections.abc import Collection, Mapping
from typing import Final

from undercroft.games.caves.generate.plan import HEDJET_WORN
from undercroft.games.caves.pack.rows import Notice
from undercroft.model.parts import Message

FIRST_STEP: Final = 10
STEPS_APART: Final = 209
MOST_MESSAGES: Final = 3


def opening_messages(notices: Mapping[str, Notice], tags: Collection[str]) -> tuple[Message, ...]:
    messages: list[Message] = []
    for tag, notice in notices.items():
        if tag not in tags:
            continue
        with_hedjet = notice.with_hedjet if HEDJET_WORN in tags else ()
        as_third = notice.as_third if len(messages) == 2 else ()
        messages.append(
            Message(FIRST_STEP + STEPS_APART * len(messages), with_hedjet or as_third or notice.lines)
        )
        if notice.last or len(messages) == MOST_MESSAGES:
            break
    return tuple(messages)
