"""A plan as words and as private screens, and the edits that its owner makes."""
