"""What a mission's file holds, for whoever has written it."""

from calthbot.core.words import count, listed
from render.squares.scene import Scene
from ...rules import blips, turns
from ...rules.deck import deck_of
from ...rules.game import View
from ...rules.mission import GENESTEALERS, Content
from ...rules.position import BLIP, HIDDEN, Phase, Piece
from . import scene

_NOUNS = {
    "squares": "square",
    "doors": "door",
    "sections": "section",
    "ladders": "ladder",
    "squads": "squad",
    "entries": "entry",
    "objectives": "objective",
}


def facts(content: Content) -> dict[str, int]:
    """How many it has of each thing."""
    mission, deck = content.scenario, deck_of(content.scenario.map)
    return {
        "squares": len(deck.squares),
        "doors": len(deck.doors),
        "sections": len(mission.map.sections),
        "ladders": len(mission.map.ladders),
        "squads": len(mission.squads),
        "entries": len(mission.entries),
        "objectives": len(mission.objectives),
    }


def summary(content: Content) -> str:
    return listed(count(n, _NOUNS[nouns], nouns) for nouns, n in facts(content).items() if n)


def opening_board(content: Content) -> Scene:
    """With the first blips, which hold nothing yet. A map alone has no header."""
    view = View(content, turns.opening(content), None)
    for at in content.scenario.first_blips:
        blip = Piece(blips.new_id(view), BLIP, GENESTEALERS, holds=HIDDEN)
        blips.put_down(view, view.put(blip), at)
    view.alter(phase=Phase.COMMAND)
    return scene.board(view) if content.scenario.squads else scene.plain(view)
