"""The caves' tables and room files: their shapes, and reading and checking them."""
