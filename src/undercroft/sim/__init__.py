"""The rules of play. Nothing here draws, sounds or generates."""
