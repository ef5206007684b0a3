"""The ship's colours. A picture can show only these, the common ones, and their blends."""

from dataclasses import dataclass

from render.colours import GOLD, INK, LIVERY, PAPER, WHITE, Plate
from render.scene import Team

HULL = Plate("#182028", "#242c34", "#101418")
PIPE = Plate("#28343c", "#384850", "#101418")
RUST = "#302824"
WALL = Plate("#445460", "#6c808c", "#2c3840")
CORRIDOR = Plate("#94a4a8", "#acbcbc", "#7c8c90")
ROOM = Plate("#b4ac98", "#c8c0ac", "#9c9480")
LIT = Plate("#f4e8a8", "#fcf4d0", "#e0d08c")
STENCIL = "#38444c"
BLOOD = "#c41e2a"
FIRE = "#e84c14"
SCAN = "#35e08a"
SCAN_DARK = "#08381f"
WARP = "#58d8f4"
BRASS = "#d09c40"


@dataclass(frozen=True, slots=True)
class Coat:
    """A piece's colours. `nose` shows which way it faces."""

    main: str
    trim: str
    label: str
    nose: str


SQUADS = (
    Coat(LIVERY[Team.BLUE].main, LIVERY[Team.BLUE].dark, WHITE, WHITE),
    Coat("#f08818", "#884808", INK, WHITE),
    Coat("#607010", "#303808", WHITE, WHITE),
    Coat(PAPER, "#a09880", INK, BLOOD),
    Coat("#089080", "#044c44", WHITE, WHITE),
    Coat("#282c34", "#687080", WHITE, WHITE),
)
"""None is red, which would be taken for a Hybrid or for a death."""
CHAOS = Coat("#282c34", BRASS, WHITE, WHITE)
WARMASTER = Coat(LIVERY[Team.RED].dark, GOLD, WHITE, GOLD)
FLESHMETAL = Coat("#84494d", BRASS, WHITE, WHITE)
PURESTRAIN = Coat(LIVERY[Team.PURPLE].main, "#482088", WHITE, "#fcc8f0")
HYBRID = Coat("#b83090", "#601448", WHITE, "#fcc8f0")
BROODLORD = Coat(LIVERY[Team.PURPLE].dark, GOLD, WHITE, GOLD)
