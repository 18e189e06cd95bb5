"""The version numbers that stored things carry."""

from typing import Final

RELEASE: Final = "0.1.0"

#: The JSON form of a level.
LEVEL_FORMAT: Final = 1

#: Raised whenever a seed gives a different level, together with the catalogue of fingerprints.
GENERATOR: Final = 1

#: Raised whenever the same inputs play out differently.
RULES: Final = 1
