"""A small mission as a pack would give it."""

MISSION = '''game = "hulk"
id = "boarding"
name = "The Boarding"
turns = 8
briefing = "Burn the nest."

[map]
grid = """
. . . . + . . . # . . .
. . # # # . . . # . # .
# # # # # . . . # . # .
"""
ladders = [["H3", "J3"]]

[map.levels]
Upper = "A1-H3"
Lower = "J1-L3"

[map.rooms]
Nest = "F1-H3"

[[squads]]
name = "First Squad"
squares = "C1 B1"
facing = "east"
models = ["sergeant", "flamer-marine"]

[[entries]]
square = "L3"

[[lurkers]]
model = "purestrain"
square = "K1"
facing = "west"

[blips]
first = [1, "G3"]
a_turn = 1

[[objectives]]
name = "The nest"
aim = "burn"
square = "G2"
'''


def edited(*pairs):
    """Each old text, and then the new."""
    text = MISSION
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new, 1)
    return text
