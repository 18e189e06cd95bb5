"""Rating a cave, and making one to a rating."""
