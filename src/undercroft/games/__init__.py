"""The two games. Nothing outside this folder names a monster, an item, an area or a feature."""
