"""The two secrets: the Defender's Concealed Deployment, and the Attacker's hidden Warlord."""

from collections.abc import Sequence

from calthbot.core.scribe import Foul, Scribe
from calthbot.core.words import count
from . import scoring
from .battle import Battle
from .book import Hideout
from .terms import Phase, Side

MOST_MARKERS = 40
_SEARCHED = "search"


def keeper(battle: Battle) -> Side:
    return Side.ATTACKER if battle.mission.hideout else Side.DEFENDER


def secrets(battle: Battle, seat: int) -> list[str]:
    if not battle.hidden or seat != keeper(battle).seat:
        return []
    if battle.state.zone:
        return [f"Your Warlord is hidden in zone **{battle.state.zone}**."]
    return _markers(battle)


def conceal(battle: Battle, scribe: Scribe, names: Sequence[str]) -> Battle:
    if not battle.mission.concealed:
        raise Foul(f"{battle.mission.name} does not use Concealed Deployment.")
    scribe.require(Side.DEFENDER.seat)
    if battle.state.phase is not Phase.DEPLOYMENT or battle.state.revealed:
        raise Foul("Markers are placed during deployment, before any are revealed.")
    battle = battle.but(markers=(*battle.state.markers, *names))
    if len(battle.state.markers) > MOST_MARKERS:
        raise Foul(f"I can keep {MOST_MARKERS} markers.")
    scribe.say(f"🕶️ The Defender has {count(len(battle.state.markers), 'set-up marker')}.")
    scribe.whisper("\n".join(_markers(battle)))
    return battle


def hide(battle: Battle, scribe: Scribe, zone: str) -> Battle:
    _hideout(battle, zone)
    scribe.require(Side.ATTACKER.seat)
    if battle.state.zone:
        raise Foul("The zone is already chosen. Undo takes that back, and says so to the table.")
    scribe.say("🕶️ The Attacker’s Warlord is hidden.")
    battle = battle.but(zone=zone)
    scribe.whisper(secrets(battle, Side.ATTACKER.seat)[0])
    return battle


def reveal_fault(battle: Battle) -> str:
    if not battle.hidden:
        return "Nothing is hidden."
    if battle.state.zone and battle.active is not Side.ATTACKER:
        return "The Warlord breaks cover in the Attacker’s Movement phase."
    return ""


def reveal(battle: Battle, scribe: Scribe) -> Battle:
    battle.require_unfinished()
    if why := reveal_fault(battle):
        raise Foul(why)
    scribe.require(keeper(battle).seat)
    if battle.state.zone:
        scribe.say(f"👁️ **Time to Go.** {_emerges(battle)}")
    else:
        scribe.say("\n".join(["👁️ **The markers are revealed**", *_markers(battle)]))
        scribe.say("-# Each unit’s first model goes on its marker, and all of it in its own zone.")
    return battle.but(revealed=True)


def search_fault(battle: Battle) -> str:
    if not (battle.hidden and battle.state.zone):
        return "Nobody is hiding."
    if battle.active is not Side.DEFENDER:
        return "A search is made in the Defender’s Movement phase."
    if battle.done_this_round(_SEARCHED):
        return "The Defender has already searched this turn."
    return ""


def search(battle: Battle, scribe: Scribe, zone: str) -> Battle:
    hideout = _hideout(battle, zone)
    scribe.require(Side.DEFENDER.seat)
    if why := search_fault(battle):
        raise Foul(why)
    if zone != battle.state.zone:
        scribe.say(f"🔦 Zone {zone} is searched, and is **empty**.")
        return battle.noting(_SEARCHED)
    scribe.say(f"🔦 Zone {zone} is searched: **found!** {_emerges(battle)}")
    return scoring.add(battle.but(revealed=True), scribe, hideout.when_found)


def require_ready(battle: Battle) -> None:
    """Markers that were never given to the bot are taken to be on paper."""
    if battle.mission.hideout and not battle.state.zone:
        raise Foul("The Attacker must first choose the Warlord’s zone with `/wh40k hide`.")
    if battle.state.markers and battle.hidden:
        raise Foul(
            "The Defender must first reveal the markers with `/wh40k reveal`, once the "
            "Attacker has deployed."
        )


def _hideout(battle: Battle, zone: str) -> Hideout:
    battle.require_unfinished()
    hideout = battle.mission.hideout
    if hideout is None:
        raise Foul(f"Nobody hides in a zone in {battle.mission.name}.")
    if zone not in hideout.zones:
        raise Foul(f"The zones are {', '.join(hideout.zones)}.")
    return hideout


def _emerges(battle: Battle) -> str:
    return (
        f"The Warlord and any escort are set up inside zone **{battle.state.zone}**, "
        'over 1" from enemies.'
    )


def _markers(battle: Battle) -> list[str]:
    return [f"Marker {number}: {name}" for number, name in enumerate(battle.state.markers, 1)]
