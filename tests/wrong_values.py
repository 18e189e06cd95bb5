"""Values that are wrong nearly anywhere, and a way to try them all in one place."""

import traceback

import numpy as np

import undercroft as uc

WRONG = (
    *(None, True, -1, 2**31, -(2**63), 10**30, 1.5, float("nan"), "", "x\0\ud800", b"x", object(), int),
    *([], [None], (1, 2, 3), (2**31, -1), ("a", "b"), [(10**30, 0)], {"x": None}, {1: []}),
    *(np.array([1, 2]), np.array([]), np.array(3), np.array(["a", "b"]), np.uint8(200)),
)


def raw_errors(attempt, values=WRONG, allowed=()):
    """Give each value to `attempt`. It may work or raise an `UndercroftError`; all else is listed."""
    found = []
    for value in values:
        try:
            attempt(value)
        except (uc.UndercroftError, *allowed):
            pass
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            found.append(f"{value!r}: {error!r:.100} at {place.filename}:{place.lineno}")
    return found
