"""What surrounds the games on a server: requests, ratings and tournaments. It knows no game."""
