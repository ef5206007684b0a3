"""The tracker: the battle while there is one, and otherwise the initiative track."""

from calthbot.core.words import count, sentence
from render.scene import Banner, Fact, Gauge, Team, Tracker
from ..rules.cover import cover, cover_text, to_resist
from ..rules.ending import ending_text
from ..rules.iterations import may_retreat
from ..rules.state import Aftermath, Battle, Game
from ..rules.terms import Phase, Side, Stage, cards
from .sheet import sheet

TITLE = "Horus Heresy"

_TEAM = {Side.IMPERIAL: Team.BLUE, Side.TRAITOR: Team.RED}
_ICONS_AHEAD, _MOST_STEPS = 3, 4


def tracker(game: Game) -> Tracker:
    return _battle_card(game.fighting) if game.fighting else _track_card(game)


def _track_card(game: Game) -> Tracker:
    markers, current, track = game.markers, game.current, game.track
    banners = tuple(
        Banner(_TEAM[side], side, f"Space {markers[side]}", "turn" if side is current else "")
        for side in Side
    )
    rows: list[Fact | Gauge] = []
    if track.last:
        rows += [Gauge(side, markers[side], track.last, _TEAM[side]) for side in Side]
    if battle := game.battle:
        rows.append(Fact("Battle over", sentence(ending_text(battle))))
    if game.mid_order:
        rows.append(Fact("Next", "Enter the order's cost, if you have not", urgent=True))
    if game.aftermath:
        rows.append(Fact("Resolve first", _aftermath(game.aftermath), urgent=True))
    if not game.mid_order:
        rows.append(Fact("To attack", "/heresy battle first, then pay for the order"))
    spare = markers[current.enemy] - markers[current]
    if spare > 0:
        rows.append(Fact("Initiative", f"{current} can spend {count(spare, 'point')} and keep it"))
    else:
        rows.append(Fact("Initiative", f"{current} loses it by spending any point"))
    rows.append(Fact("Phases ahead", _ahead(game)))
    return Tracker(TITLE, "Initiative", banners, tuple(rows))


def _aftermath(aftermath: Aftermath) -> str:
    steps = ["Coexistence battles and stacking"] * aftermath.change
    steps += [
        f"{phase} Phase" if phase is Phase.REFRESH else f"{phase} Phase ({aftermath.mover})"
        for phase in aftermath.phases
    ]
    more = [f"{len(steps) - _MOST_STEPS} more"] * (len(steps) > _MOST_STEPS)
    return ", then ".join(steps[:_MOST_STEPS] + more)


def _ahead(game: Game) -> str:
    if not game.track.icons:
        return "Not entered: /heresy track"
    behind = game.markers[game.current.enemy if game.track.once else game.current]
    ahead = [f"{icon.phase} at {icon.space}" for icon in game.track.icons if icon.space > behind]
    return ", ".join(ahead[:_ICONS_AHEAD]) or "None"


def _battle_card(battle: Battle) -> Tracker:
    begun = battle.stage in (Stage.PLAYING, Stage.RESISTING)
    banners = tuple(
        Banner(
            _TEAM[side],
            side,
            _standing(battle, side),
            "active" if begun and side is battle.active else "",
        )
        for side in Side
    )
    rows: list[Fact | Gauge] = [Gauge("Iteration", battle.iteration * begun, battle.iterations)]
    if cover(sheet(), battle.ground):
        rows.append(Fact(f"{battle.defender} cover", cover_text(sheet(), battle.ground)))
    if begun:
        rows.append(Fact("Damage taken", ", ".join(f"{s} {battle.taken[s]}" for s in Side)))
    if battle.stage is Stage.RESISTING:
        rows.append(Fact("Card effects", "If any, /heresy effect before shields"))
    rows.append(Fact("Next", _next(battle), urgent=True))
    status = "Coexistence" if battle.coexistence else "Battle"
    return Tracker(TITLE, status, banners, tuple(rows))


def _standing(battle: Battle, side: Side) -> str:
    role = "Attacker" if side is battle.attacker else "Defender"
    return role if battle.stage is Stage.JOINING else f"{role} · {cards(battle.hands[side])}"


def _next(battle: Battle) -> str:
    if battle.stage is Stage.JOINING:
        return "Hero abilities, then /heresy draw"
    if battle.stage is Stage.CHOOSING:
        return f"{battle.defender} chooses who is active first"
    if battle.stage is Stage.PLAYING:
        if most := battle.limit(battle.active):
            return f"{battle.active}: /heresy play up to {cards(most)}"
        choice = "pass or retreat" if may_retreat(sheet(), battle) else "pass"
        return f"{battle.active} has no cards, and must {choice}"
    damage, most = to_resist(sheet(), battle), battle.limit(battle.passive)
    if damage and most:
        return f"{battle.passive}: /heresy resist {damage} damage with up to {cards(most)}"
    why = f"no cards against {damage} damage" if damage else "nothing to resist"
    return f"{battle.passive} has {why}: press No shields"
