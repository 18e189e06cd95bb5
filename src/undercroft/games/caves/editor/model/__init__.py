"""The level being edited, its undo, the tools and its files. Nothing here imports pygame."""
