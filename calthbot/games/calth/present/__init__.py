"""A view of the game as people meet it. Nothing here knows Discord."""
