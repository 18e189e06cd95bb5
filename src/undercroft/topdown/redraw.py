class Redraw(Exception):  # noqa: N818 - an ordinary outcome of generation, not an error
    """This attempt at a floor is no good: why, and the kinds of the rooms at fault, for when all fail."""

    def __init__(self, reason: str, *rooms: str) -> None:
        super().__init__(reason)
        self.rooms = rooms
