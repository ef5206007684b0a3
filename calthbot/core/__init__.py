"""What every game and the host share. It knows no game, and neither SQLite nor Discord."""
