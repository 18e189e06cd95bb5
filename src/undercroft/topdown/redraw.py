class Redraw(Exception):  # noqa: N818 - an ordinary outcome of generation, not an error
    """This attempt at a floor is no good. The message says why, for when every attempt fails."""
