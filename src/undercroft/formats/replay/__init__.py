"""The replay file: JSON Lines, each sealed to those before it."""
