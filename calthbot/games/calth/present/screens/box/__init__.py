"""`/pack edit`: entering a box by form. `commands/box.py` follows its routes."""
