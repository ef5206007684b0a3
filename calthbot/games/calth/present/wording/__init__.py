"""Positions, events and rules in words."""
