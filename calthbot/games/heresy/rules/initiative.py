"""The round: an action, the marker's advance, change of initiative and special phases."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from calthbot.core.scribe import Foul, Scribe
from .figures import Figures
from .state import Aftermath, Game, Icon, Pair, Track
from .terms import Action, Phase, Side

_DEEDS = {
    Action.PLACE: "places an order on the strategic map",
    Action.STACK: "executes an order from the strategic map",
    Action.HAND: "executes an order from hand",
    Action.BURY: "sends a stack's top order to its bottom",
    Action.DRAW: "draws an order",
}


def new_game(scribe: Scribe, figures: Figures, first: Side | None = None) -> Game:
    first, space = first or figures.opening.first, figures.opening.space
    scribe.say(f"**Horus Heresy** begins. Both markers are on {space}, and {first} acts first.")
    scribe.say("If an order starts a battle, fight it first with `/heresy battle`, and then pay.")
    scribe.say("-# Enter your board's special phase spaces with `/heresy track`.")
    return Game(first, Pair(space, space))


def lay_track(
    game: Game,
    scribe: Scribe,
    spaces: Mapping[Phase, Collection[int]],
    last: int | None = None,
    once: bool | None = None,
) -> Game:
    """Whatever is not given stays as it was."""
    if not spaces and last is None and once is None:
        raise Foul("Give the spaces of at least one phase, such as `event: 4 12 20`.")
    old = game.track
    icons = {icon for icon in old.icons if icon.phase not in spaces}
    icons |= {Icon(space, phase) for phase in spaces for space in spaces[phase]}
    track = Track(
        tuple(sorted(icons, key=lambda icon: (icon.space, list(Phase).index(icon.phase)))),
        old.last if last is None else last,
        old.once if once is None else once,
    )
    _require_on(track, game.markers.imperial, game.markers.traitor, *(i.space for i in icons))
    scribe.say("The initiative track is set.")
    for phase in Phase:
        where = ", ".join(str(icon.space) for icon in track.icons if icon.phase is phase)
        scribe.say(f"- {phase}: {where or 'none'}")
    if track.last:
        scribe.say(f"- Last space: {track.last}")
    scribe.say(f"-# An icon fires for {'the first marker only' if track.once else 'each marker'}.")
    return replace(game, track=track)


def act(
    game: Game, scribe: Scribe, figures: Figures, action: Action, cost: int | None = None
) -> Game:
    game.require_peace()
    mover, track = game.current, game.track
    start, rival = game.markers[mover], game.markers[mover.enemy]
    cost = _cost(figures, action, cost)
    end = min(start + cost, track.last or start + cost)
    fresh = max(start, rival) if track.once else start
    phases = tuple(icon.phase for icon in track.icons if fresh < icon.space <= end)
    change = end > rival
    moved = f"moves {start} → **{end}**" if end > start else f"stays on {start}"
    scribe.say(f"**{mover}** {_DEEDS[action]} for {cost}, and {moved}.")
    fought = game.mid_order and game.unfought is not mover
    unfought = action in (Action.STACK, Action.HAND) and not fought
    if unfought and (change or phases):
        scribe.say(
            f"-# If it starts a battle, that comes first: `/heresy battle attacker:{mover}`."
        )
    if change:
        scribe.say(
            f"- **Change of initiative** to {mover.enemy}. Fight any coexistence battles, in the "
            f"order {figures.coexistence.attacker} chooses, and enforce stacking limits."
        )
    for phase in phases:
        scribe.say(f"- **{phase} Phase.** {phase_steps(figures, phase, mover)}")
    if end == track.last:
        scribe.say("- **End of the track.** Your rulebook says who wins.")
    return replace(
        game,
        current=mover.enemy if change else mover,
        markers=game.markers.plus(mover, end - start),
        aftermath=Aftermath(mover, change, phases) if change or phases else None,
        battle=None,
        unfought=mover if unfought else None,
    )


def phase_steps(figures: Figures, phase: Phase, mover: str) -> str:
    match phase:
        case Phase.EVENT:
            return f"{mover} draws an event card and resolves it."
        case Phase.ORDERS:
            return (
                f"{mover} first, each player discards any orders, takes any from reserve, then "
                f"draws, to a hand of {figures.orders.hand}."
            )
        case Phase.REFRESH:
            return "Clear the activated markers, then turn the routed ones over."


def place_markers(
    game: Game, scribe: Scribe, imperial: int | None, traitor: int | None, current: Side | None
) -> Game:
    """For a card that moves a marker, or a game taken up halfway. It sets nothing off."""
    if imperial is None and traitor is None and current is None:
        raise Foul("Give a marker's space, or whose turn it is.")
    markers = game.markers.corrected(imperial, traitor)
    _require_on(game.track, markers.imperial, markers.traitor)
    side = current or game.current
    if markers[side] > markers[side.enemy]:
        if current:
            raise Foul(f"{side} is ahead on the track, so it cannot be their turn.")
        side = side if game.mid_order else side.enemy
    scribe.say(
        f"The markers are set: Imperial on {markers.imperial}, Traitor on {markers.traitor}. "
        f"**{side}** has the initiative."
    )
    return replace(game, markers=markers, current=side, unfought=None)


def _cost(figures: Figures, action: Action, given: int | None) -> int:
    cost = figures.actions[action]
    if cost.least == cost.most:
        if given not in (None, cost.least):
            raise Foul(f"That action always costs {cost.least}, so leave out `cost`.")
        return cost.least
    if given is None or not cost.least <= given <= cost.most:
        raise Foul(f"Give the `cost` printed on the order, from {cost.least} to {cost.most}.")
    return given


def _require_on(track: Track, *spaces: int) -> None:
    if track.last and max(spaces) > track.last:
        raise Foul(f"Space {max(spaces)} is beyond the track's last space, {track.last}.")
