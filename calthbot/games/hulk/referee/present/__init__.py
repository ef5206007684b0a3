"""Space Hulk as words, buttons and a tracker card."""
