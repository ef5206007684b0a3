"""Typed orders."""
