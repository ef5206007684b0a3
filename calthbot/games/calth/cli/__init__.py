"""Calth's part of the command line."""
