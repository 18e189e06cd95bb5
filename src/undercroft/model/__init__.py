"""What a level is made of, and the words in which one is asked for."""
