"""Rolls and their odds: starting them, and following their controls."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from calthbot.chat.layout import Address
from calthbot.chat.replies import Place, Reply, Response, Visit
from calthbot.core.refusals import LeftOut, Refused
from calthbot.core.screen import Screen
from calthbot.dice import cost
from calthbot.dice.distribution import distribution
from calthbot.dice.expression import DiceError
from calthbot.dice.notation import read
from calthbot.present import rolls
from calthbot.present.roll_odds import roll_screen
from calthbot.present.rolls import Roll
from calthbot.store.slips import Slip
from calthbot.table.tray import roll_on


def place(private: bool) -> Place:
    return Place.PRIVATE if private else Place.PUBLIC


def showing(where: Place, screen: Screen, slip: Slip | None = None) -> Response:
    async def work() -> Reply:
        return Reply(screen, address_of(slip) if slip else Address())

    return Response(where, work)


def new_roll(visit: Visit, text: str, private: bool) -> Response:
    return Response(place(private), partial(_post_roll, visit, visit.desk.tray.roll(text, private)))


def roll_odds(visit: Visit, text: str, private: bool) -> Response:
    try:
        expression = read(text)
        cost.check(expression)
    except DiceError as error:
        raise rolls.refusal(text, error) from None

    async def work() -> Reply:
        try:
            exact = await visit.desk.workers.run(distribution, expression, asker=visit.user)
        except DiceError as error:
            raise rolls.refusal(text, error) from None
        return Reply(roll_screen(text, expression, exact))

    return Response(place(private), work)


async def follow(address: Address, words: list[str], visit: Visit) -> Response:
    slip = await visit.desk.tray.slip(address.game, visit.channel)
    with suppress(ValueError, LookupError):
        if roll := roll_on(slip):
            return _follow_roll(visit, slip, roll, words)
        for game in visit.desk.games:
            if response := await game.follow_slip(slip, address.revision, words, visit):
                return response
        raise LeftOut
    raise Refused("That control no longer fits. Use the latest message's buttons.")


def _follow_roll(visit: Visit, slip: Slip, roll: Roll, words: list[str]) -> Response:
    if words == ["again"]:
        return new_roll(visit, roll.text, roll.private)
    if words == ["odds"]:
        return roll_odds(visit, roll.text, private=True)
    if visit.user != slip.owner:
        raise Refused(
            "Only whoever rolled these dice can re-roll them. **Roll again** is for anyone."
        )
    if roll.rerolled:
        raise Refused("These dice have had their one re-roll.")
    if words == ["choose"]:
        return showing(Place.PRIVATE, rolls.reroll_screen(roll, ()), slip)
    if words[0] != "reroll":
        return showing(Place.SAME_MESSAGE, rolls.reroll_screen(roll, [int(n) for n in words]), slip)
    mask, tray = int(words[1], 16), visit.desk.tray
    chosen = tuple(
        spot for n, (_, spots) in enumerate(rolls.groups(roll)) if mask >> n & 1 for spot in spots
    )
    second = tray.roll(roll.text, roll.private, roll, chosen)

    async def work() -> Reply:
        await tray.change(slip, replace(roll, rerolled=True))
        return await _post_roll(visit, second)

    return Response(place(roll.private), work)


async def _post_roll(visit: Visit, roll: Roll) -> Reply:
    slip = await visit.desk.tray.add(visit.user, visit.channel, roll)
    return Reply(rolls.roll_screen(roll, visit.user, second=roll.rerolled), address_of(slip))


def address_of(slip: Slip) -> Address:
    return Address(slip.id, slip.revision)
