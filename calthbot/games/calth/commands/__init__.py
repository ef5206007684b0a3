"""Calth's own slash commands and controls."""
