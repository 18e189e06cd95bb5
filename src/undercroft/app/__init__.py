"""The window: the game, the dungeon walk and the editor."""
