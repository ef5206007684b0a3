"""Whole messages: words, a picture and controls."""
