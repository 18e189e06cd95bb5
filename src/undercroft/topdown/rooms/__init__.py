"""The base class of rooms, and the shapes that rooms are made from."""
