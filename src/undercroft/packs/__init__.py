"""Reading, merging and checking packs of content, for any style."""
