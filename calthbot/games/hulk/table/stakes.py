"""What rides on an order, and how the dice have fallen."""

from collections.abc import Iterator, Sequence

from calthbot.table.session import Luck
from ..players import odds
from ..players.errands import Attack, Orders, Script
from ..rules import actions, events as ev
from ..rules.answers import Action, Assault, Shoot
from ..rules.game import View
from ..rules.mission import GENESTEALERS, MARINES


def of(view: View, orders: Orders) -> list[object]:
    """All that its button may show. If this is unchanged, the button still tells the truth."""
    stakes: list[object] = []
    for action in _actions(orders):
        cost = actions.price(view, orders.seat, action)
        stakes.append(cost)
        if isinstance(action, Shoot | Assault):
            stakes.append(view.target_at(action.target))
        if isinstance(action, Shoot) and isinstance(cost, int):
            stakes.append(odds.shot(view, action))
        if isinstance(action, Assault) and isinstance(cost, int):
            stakes.append(odds.fight(view, action))
    return stakes


def _actions(orders: Orders) -> Iterator[Action]:
    """Each script's first, and every attack."""
    for order in orders.orders:
        if isinstance(order, Attack):
            yield order.action()
        for number, answer in enumerate(order.answers if isinstance(order, Script) else ()):
            if isinstance(answer, Shoot | Assault) or (isinstance(answer, Action) and not number):
                yield answer


def luck(events: Sequence[ev.Event]) -> dict[str, Luck]:
    """Each team's shooting dice that hit, and how many would on average."""
    totals, team = dict[str, Luck](), MARINES
    for event in events:
        if isinstance(event, ev.Fired):
            team = MARINES if event.who.is_marine else GENESTEALERS
        elif isinstance(event, ev.Rolled) and event.cause is ev.Cause.SHOT:
            so_far, hits = totals.get(team, Luck(0, 0)), sum(d >= event.needs for d in event.dice)
            expected = len(event.dice) * sum(face >= event.needs for face in range(1, 7)) / 6
            totals[team] = Luck(so_far.rolled + hits, so_far.expected + expected)
    return totals
