"""Reading and checking missions."""
