"""The rules of the board game. The table referee shares `figures` and `dice`."""
