"""The colours. Flat ones keep the PNG small, and a board can show only these and their blends."""

from dataclasses import dataclass, replace

from render.scene import Team

INK = "#12141a"
PANEL = "#1d2029"
PANEL_EDGE = "#39404f"
PAPER = "#f6f1e4"
MUTED = "#aab1c0"
GOLD = "#ffcf4d"
GOLD_DARK = "#7a5410"
ALERT = "#ff8a1f"
GO = "#0a8f4e"
GO_LIGHT = "#b8ffd6"

ROCK = "#262932"
ROCK_LINE = "#1b1d24"
ROCK_LIGHT = "#30343f"
WALL = "#5b606e"
GROUT = "#7d7868"
LABEL = "#4b473d"
STEEL = "#46505f"
STEEL_LIGHT = "#e3edf8"
TIMBER = "#a8672c"
TIMBER_LIGHT = "#d99a55"
LAMP = "#35e08a"
WHITE = "#ffffff"
VOID = "#0d0616"
VOID_GLOW = ("#1d0b33", "#35135c", "#7b35c4")


@dataclass(frozen=True, slots=True)
class Plate:
    """A floor plate: its face, and its lit and shaded bevels."""

    face: str
    lit: str
    shaded: str


FLOOR = Plate("#c4bead", "#d8d3c4", "#aaa492")
RUBBLE = Plate("#ab9674", "#bfac8c", "#927e5e")
SHELTER = Plate("#a3cfb4", "#c2e5cf", "#82b296")
OBJECTIVE = Plate("#efd276", "#fbe8a6", "#d0ad48")
NODE = Plate("#a8d3d8", "#c9e9ec", "#84b4ba")
STONES = Plate("#857760", "#cfc2a6", "#54493a")
SHELTER_LINE = "#1d6b45"
NODE_LINE = "#11707d"


@dataclass(frozen=True, slots=True)
class Livery:
    main: str
    dark: str
    light: str
    spent: str
    zone: Plate


LIVERY = {
    Team.BLUE: Livery(
        "#1c5fe0", "#0d2a6b", "#a9c8ff", "#4a5f8c", Plate("#a9bbdc", "#c5d3ec", "#8c9fc4")
    ),
    Team.RED: Livery(
        "#c41e2a", "#5c0c14", "#ffb3ad", "#84494d", Plate("#dcaca4", "#ecc8c1", "#c28f87")
    ),
}
LIVERY[Team.PURPLE] = replace(LIVERY[Team.RED], main="#6828b0", dark="#301060")
