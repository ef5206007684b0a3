"""The game itself: pure, synchronous and without I/O or display text.

`play.Play` runs a game. `orders` and `setup` list what may be done. The other modules follow the
rulebook's headings. docs/rules.md numbers the rulings that comments refer to.
"""
