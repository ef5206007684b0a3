"""Space Hulk's part of the command line."""
