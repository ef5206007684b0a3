"""Rolls, odds and the referee's panel: starting them, and following their controls."""

import asyncio
from dataclasses import replace
from functools import partial

from calthbot.chat.desk import Reply
from calthbot.chat.layout import Address
from calthbot.chat.replies import Place, Response, Visit
from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.dice import cost
from calthbot.dice.distribution import distribution
from calthbot.dice.expression import DiceError
from calthbot.dice.notation import read
from calthbot.games.calth.present.screens import odds, referee
from calthbot.games.calth.rules.bout import Bout
from calthbot.games.calth.rules.scenario import Content
from calthbot.games.calth.table.refereeing import Match, Referee
from calthbot.present import rolls
from calthbot.present.roll_odds import roll_screen
from calthbot.present.rolls import Roll
from calthbot.store.slips import Slip
from calthbot.table.tray import Overtaken


def place(private: bool) -> Place:
    return Place.PRIVATE if private else Place.PUBLIC


def showing(where: Place, screen: Screen, slip: Slip | None = None) -> Response:
    async def work() -> Reply:
        return Reply(screen, _address(slip) if slip else Address())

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


def attack_odds(content: Content, bout: Bout, private: bool) -> Response:
    odds.declared(content, bout)

    async def work() -> Reply:
        return Reply(await asyncio.to_thread(odds.attack_screen, content, bout))

    return Response(place(private), work)


async def new_attack(visit: Visit, content: Content, bout: Bout, private: bool) -> Response:
    tray = visit.desk.tray
    judge = Referee(content, Match(bout), await tray.notebook(visit.user, visit.channel), tray.luck)
    judge.begin()

    async def work() -> Reply:
        slip = await tray.keep(visit.user, visit.channel, judge.match, judge.notebook)
        return Reply(await asyncio.to_thread(referee.panel, judge.sitting()), _address(slip))

    return Response(place(private), work)


async def follow(address: Address, words: list[str], visit: Visit) -> Response:
    slip, state = await visit.desk.tray.find(address.game, visit.channel)
    try:
        if isinstance(state, Roll):
            return _follow_roll(visit, slip, state, words)
        return await _follow_match(visit, slip, state, address.revision, words)
    except (ValueError, LookupError):
        raise Refused("That control no longer fits. Use the latest message's buttons.") from None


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
        await tray.revise(slip, replace(roll, rerolled=True))
        return await _post_roll(visit, second)

    return Response(place(roll.private), work)


async def _follow_match(
    visit: Visit, slip: Slip, match: Match, revision: int, words: list[str]
) -> Response:
    """Anyone may press, since one phone or either can serve the whole table."""
    tray, content = visit.desk.tray, (await visit.shelf()).content
    judge = Referee(content, match, await tray.notebook(slip.owner, slip.channel_id), tray.luck)
    if words == ["odds"]:
        return attack_odds(content, judge.wounded(), private=True)

    async def as_it_stands() -> Reply:
        panel = await asyncio.to_thread(referee.panel, judge.sitting())
        return Reply(panel.headed(f"-# {Overtaken()}"), _address(slip))

    if revision != slip.revision:
        return Response(Place.SAME_MESSAGE, as_it_stands)
    judge.follow(words)

    async def work() -> Reply:
        revised = await tray.revise(slip, judge.match, judge.notebook)
        return Reply(await asyncio.to_thread(referee.panel, judge.sitting()), _address(revised))

    return Response(Place.SAME_MESSAGE, work)


async def _post_roll(visit: Visit, roll: Roll) -> Reply:
    slip = await visit.desk.tray.keep(visit.user, visit.channel, roll)
    return Reply(rolls.roll_screen(roll, visit.user, second=roll.rerolled), _address(slip))


def _address(slip: Slip) -> Address:
    return Address(slip.id, slip.revision)
