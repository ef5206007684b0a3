"""Panels, posts and scenes."""
