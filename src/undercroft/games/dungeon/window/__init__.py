"""The screens of the dungeon walk."""
