"""One channel's game: who sits where, and each move from loading to its commit."""
