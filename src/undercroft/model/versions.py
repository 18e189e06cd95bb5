"""The version numbers that stored things carry."""

from typing import Final

RELEASE: Final = "0.2.0"

#: The JSON form of a level.
LEVEL_FORMAT: Final = 2

#: Raised whenever a seed gives a different level, together with the catalogue of fingerprints.
GENERATOR: Final = 2

#: The `generator` of a level that names none, such as one drawn by hand. It is part of such a level's
#: fingerprint, so it is never raised.
DEFAULT_GENERATOR: Final = 1

#: Raised whenever the same inputs play out differently.
RULES: Final = 2
