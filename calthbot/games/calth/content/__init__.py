"""Reading and checking the game's data: the built-in files, and maps that players write."""
