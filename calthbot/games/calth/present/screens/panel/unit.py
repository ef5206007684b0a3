"""A unit's screen, on which a turn opens: its likeliest orders, each a single tap."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from calthbot.core.screen import Button, Screen, Tone
from calthbot.core.words import count, listed, percent
from ....players import headway
from ....rules import orders
from ....rules.answers import Advance, Assault, Order, Run, Shoot
from ....rules.hexes import Hex, place
from ....rules.position import Unit
from ....rules.terms import Action
from ...wording.card_news import lasting_lines
from ...wording.names import ACTION, models_name
from ...wording.report import unit_state
from .. import hand
from ..choices import Option, best_runs, cards_for, order_option, order_options
from ..risks import KEY, danger_lines, is_grave
from .seat import Seat
from .turn import HOW, marked, targets

_MOST_DIRECT, _MOST_MOVES, _MOST_SHOTS, _MOST_ASSAULTS = 6, 4, 3, 2
_MOST_TABS, _MOST_CARDS = 10, 2
_HOLD_OUT = Button("Hold and fire all round", "plan hold", Tone.GO)


def opening(seat: Seat) -> Screen:
    """It shows the whole board, since anything may have changed since the player last looked."""
    ready = orders.ready_units(seat.view, seat.side)
    if orders.bonus(seat.view) and len(ready) == 1:
        first, *others = orders.actions_for(seat.view, ready[0])
        if others == [Action.HOLD] and first in HOW:
            screen = targets(seat, ready[0], first, "")
            decline = seat.buttons(order_options(seat.view, ready[0], Action.HOLD), Tone.PLAIN)
            return replace(screen.headed("A free action."), footer=decline)
    asked = [unit for unit in ready if unit.hex == seat.first]
    return actions(seat, headway.likely_unit(seat.view, asked or ready), crop=False)


def actions(seat: Seat, unit: Unit, crop: bool = True) -> Screen:
    view = seat.view
    legal = orders.actions_for(view, unit)
    offered = {action: _offered(seat, unit, action) for action in legal if action in HOW}
    direct = _likeliest(seat, unit, offered)
    buttons = seat.buttons(map(_with_verb, direct))
    if Action.SPECIAL in legal:
        buttons = [*seat.buttons(order_options(view, unit, Action.SPECIAL)), *buttons]
    shown = [option.answer for option in direct]
    cards = {action: cards_for(view, unit, action) for action in offered}
    for action, every in offered.items():
        has_card = bool(cards[action])
        if has_card or action is Action.RUN or any(order not in shown for order in every):
            label = f"{'🃏 ' * has_card}{ACTION[action]}…"
            buttons.append(Button(label, f"act {unit.hex} {action}", Tone.MAIN))
    if Action.CONSOLIDATE in legal:
        buttons.append(Button(f"{ACTION[Action.CONSOLIDATE]}…", f"spread {unit.hex}", Tone.MAIN))
    holds = order_options(view, unit, Action.HOLD)
    buttons += seat.buttons(holds, Tone.PLAIN)
    ready = orders.ready_units(view, seat.side)
    buttons += [_HOLD_OUT] * _can_hold_out(seat, ready)
    reminder, secrets = hand.offer(view, seat.side, seat.orders)
    return Screen(
        "",
        marked(seat, unit, [*direct, *holds], crop),
        seat.alt,
        caption="\n".join(
            [
                *_heading(seat, unit),
                *filter(None, map(_assault_note, direct)),
                *_threats(seat, [*direct, *holds]),
                *_card_note(seat, cards),
                *reminder,
            ]
        ),
        choices=buttons,
        extras=_tabs(seat, ready, unit) if ready[1:] else (),
        footer=[*_cards_and_units(seat, ready), *secrets],
    )


def _can_hold_out(seat: Seat, ready: Sequence[Unit]) -> bool:
    """It saves a tap, and a wait, for each tactical point after the first."""
    view = seat.view
    if view.position.on_a_table or orders.bonus(view) or sum(unit.points for unit in ready) < 2:
        return False
    return headway.have_arrived(view, ready)


def _offered(seat: Seat, unit: Unit, action: Action) -> list[Order]:
    """Without cards, as the action's own screen lists them."""
    view = seat.view
    if action is Action.RUN:
        return list(best_runs(view, unit).values())
    legal = orders.orders_for(view, unit, action)
    if action is Action.SHOOT:
        shots = [shot for shot in legal if isinstance(shot, Shoot)]
        return [mode for shot in shots for mode in orders.in_each_mode(view, shot, [unit])]
    return legal


def _likeliest(seat: Seat, unit: Unit, offered: dict[Action, list[Order]]) -> list[Option]:
    """The nearest targets, and the moves that go furthest on: Runs, if it may Run."""
    view = seat.view
    shots = [shot for shot in offered.get(Action.SHOOT, ()) if isinstance(shot, Shoot)]
    shots.sort(key=lambda s: (bool(s.secondary), "/" in s.target, _range(seat, s)))
    assaults = [one for one in offered.get(Action.ASSAULT, ()) if isinstance(one, Assault)]
    one_for_each_foe = {one.target: one for one in reversed(assaults)}
    nearest: list[Order] = [*shots[:_MOST_SHOTS], *[*one_for_each_foe.values()][:_MOST_ASSAULTS]]
    options = (order_option(view, unit, order) for order in nearest)
    attacks = [option for option in options if not _is_vain_charge(option)]
    advances = offered.get(Action.ADVANCE, [])
    if (away := Advance(unit.hex, None)) in advances:
        return [order_option(view, unit, away), *attacks]
    moves: dict[str, Order] = {a.to: a for a in advances if isinstance(a, Advance) and a.to}
    if runs := offered.get(Action.RUN):
        moves = {run.path[-1]: run for run in runs if isinstance(run, Run)}
    for door in view.board.doors.values() if view.scenario.is_scored else ():
        if unit.hex in door.behind:
            worthwhile = () if door.edge in view.position.closed else door.behind
            moves = {hex: move for hex, move in moves.items() if hex in worthwhile}
    most = min(_MOST_MOVES, _MOST_DIRECT - len(attacks))
    return [*attacks, *_onward(seat, unit, moves, most)]


def _onward(seat: Seat, unit: Unit, moves: dict[Hex, Order], most: int) -> list[Option]:
    """If all of the furthest are at grave risk, the furthest that is not is among them."""
    view = seat.view
    ranked = headway.by_headway(view, unit, list(moves))
    onward = headway.not_back(view, unit, ranked) or ranked
    queue = ((hex, order_option(view, unit, moves[hex])) for hex in ranked)
    shown = dict(islice(queue, min(most, len(onward))))
    if most > 1 and all(map(_is_grave, shown.values())):
        for hex, option in queue:
            if not _is_grave(option):
                shown = dict(islice(shown.items(), most - 1)) | {hex: option}
                break
    return [shown[hex] for hex in sorted(shown, key=place)]


def _is_vain_charge(option: Option) -> bool:
    order = option.answer
    return isinstance(order, Assault) and bool(order.via) and option.odds == percent(0)


def _is_grave(option: Option) -> bool:
    return any(is_grave(danger.risk) for danger in option.dangers)


def _range(seat: Seat, shot: Shoot) -> int:
    return seat.view.range(shot.unit, shot.target.partition("/")[0]) or 0


def _with_verb(option: Option) -> Option:
    order = option.answer
    assert isinstance(order, Order)
    if isinstance(order, Advance) and order.to is None:
        return option
    label = option.label
    if isinstance(order, Assault):
        # To fit a phone, the hex that it steps into is left to the caption.
        label = f"{order.target} · {label.partition(' · ')[2]}"
    return replace(option, label=f"{ACTION[order.action]} {label}")


def _assault_note(option: Option) -> str:
    order = option.answer
    if not isinstance(order, Assault):
        return ""
    facts = " · ".join(filter(None, [order.via and f"steps into {order.via}", option.retreat]))
    return facts and f"-# **Assault {order.target}** {facts}"


def _heading(seat: Seat, unit: Unit) -> list[str]:
    """It stands under the board, beside the buttons that it is about."""
    view = seat.view
    lines = [f"**{unit.hex}: {models_name(view.content, unit.models)}** · {unit_state(view, unit)}"]
    if (pending := orders.bonus(view)) and pending.among:
        left = min(pending.units, len(orders.ready_units(view, seat.side)))
        lines.append(f"A free action, for {count(left, 'more unit')} of your choice.")
    elif pending:
        lines.append(
            "It may make this extra action, for free." if pending.free else "It must act now."
        )
    elif view.is_pinned(unit):
        by = listed(foe.hex for foe in view.enemies_beside(unit.hex, unit.side))
        lines.append(f"Pinned by {by}, so it cannot Run or Shoot.")
    return [*lines, *(f"-# {line}" for line in lasting_lines(view, unit)[:_MOST_CARDS])]


def _threats(seat: Seat, options: Sequence[Option]) -> list[str]:
    """Each hex's worst alone, to keep the board in view on a phone. An action's list has all."""
    every = [danger for option in options for danger in option.dangers]
    dangers = [replace(d, threats=d.threats[:1]) for d in every if d.threats or d.shot]
    lines = [line for line in danger_lines(dangers) if line != KEY]
    held = len(seat.view.position.cards[seat.side.enemy].hand)
    if held and any(danger.threats for danger in dangers):
        lines.append(f"Risks leave out the enemy's {count(held, 'card')}.")
    return [f"-# {line}" for line in lines]


def _card_note(seat: Seat, cards: dict[Action, list[str]]) -> list[str]:
    """With real cards these are only the ones that might be held."""
    names = dict.fromkeys(seat.view.content.cards[id].name for ids in cards.values() for id in ids)
    is_known = names and not seat.view.position.real_cards
    return [f"-# 🃏 Your unit could play {listed(names, 'or')}."] if is_known else []


def _tabs(seat: Seat, ready: Sequence[Unit], chosen: Unit) -> list[Button]:
    """Each keeps its place from screen to screen. A large force shows those around the chosen."""
    start = max(0, min(ready.index(chosen) - _MOST_TABS // 2, len(ready) - _MOST_TABS))
    return [
        Button(
            unit.hex + " 🎯" * headway.can_attack(seat.view, unit),
            f"unit {unit.hex}",
            Tone.MAIN if unit is chosen else Tone.PLAIN,
        )
        for unit in ready[start : start + _MOST_TABS]
    ]


def _cards_and_units(seat: Seat, ready: Sequence[Unit]) -> list[Button]:
    view = seat.view
    playable = dict.fromkeys(play.card for play in orders.turn_cards(view, seat.side))
    if len(playable) > _MOST_CARDS:
        return [Button("🃏 Cards and units", "units")]
    cards = [Button(f"🃏 {view.content.cards[id].name}", f"card {id}") for id in playable]
    return [*cards, *[Button("All units", "units")] * (len(ready) > 1)]
