"""The rules of play in the caves."""
