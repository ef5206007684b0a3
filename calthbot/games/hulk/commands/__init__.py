"""Space Hulk on a board, in Discord."""
