"""The board game in words and pictures. All of it works from a view."""
