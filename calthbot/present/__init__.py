"""A game as words and as a render.Scene. Everything here starts from a view, and none of it knows
Discord beyond writing Markdown."""
