"""Packs: loading and checking them, and the built-in rooms, tables and art."""
