"""Other people's maps, which become levels by a mapping from their names to our meanings."""
