"""Calth's own controls. `present.reading.routes` lists the routes."""

import asyncio
import re
from dataclasses import replace

from calthbot.chat import playing
from calthbot.chat.layout import Address
from calthbot.chat.replies import Reply, Visit
from calthbot.core.refusals import Stale
from ..players.standing import Cue
from ..present.reading.effects import read_token
from ..present.screens import hand
from ..rules.terms import Side
from ..table import panels, secrets
from ..table.retracting import take_back_roll
from . import box, computer, preparing, sighting
from .reaching import look

_CARD = re.compile(r"[^+]+(\+-?\d,-?\d,[a-z]*)?", re.ASCII)


async def follow(address: Address, words: list[str], visit: Visit) -> Reply:
    hall, user, page = visit.hall, visit.user, 0
    match words:
        case ["tutorial"] if visit.desk.postman.practice:
            return await computer.begin_tutorial(visit)
        case ["pack", *rest]:
            return await box.follow(rest, visit)
        case ["plan", *rest]:
            return await preparing.follow_plan(visit, address, rest)
        case ["page", _, "plan", *_]:
            return await preparing.follow_plan(visit, address, words)
        case ["orders", _, *_]:
            return await preparing.follow_orders(visit, address.game, words[1:])
        case [route, *_] if route in sighting.ROUTES:
            return await sighting.follow(visit, words, address.game)
        case ["unroll"]:
            table = await look(visit, address.game)
            try:
                table.own_sides(user)
                table.require_revision(address.revision)
                return playing.panel(await take_back_roll(hall, table.saved, user), user)
            except Stale as stale:
                return await playing.as_it_stands(visit, address.game, stale)
        case ["arming", card] if _CARD.fullmatch(card):
            table = await look(visit, address.game)
            return Reply.at(table, panels.arming(table, user, card))
        case ["arm", card, cue] if cue in (hand.OFF, *Cue) and _CARD.fullmatch(card):
            (id, effects), seen = read_token(card), await hall.find(visit.channel, address.game)
            table = await secrets.arm(
                hall, seen, user, id, None if cue == hand.OFF else Cue(cue), effects
            )
        case ["ward", plan]:
            seen = await hall.find(visit.channel, address.game)
            table = await secrets.plan_ward(hall, seen, user, plan != hand.OFF)
        case ["page", digits, "hand"] if digits.isdecimal():
            table, page = await look(visit, address.game), int(digits)
        case ["deck", side, digits] if side in [*Side] and digits.isdecimal():
            table = await look(visit, address.game)
            return Reply.at(table, panels.deck(table, user, Side(side), int(digits)))
        case ["hand"]:
            table = await look(visit, address.game)
        case _:
            return await playing.follow(address, words, visit)
    screen = await asyncio.to_thread(panels.cards, table, user)
    return Reply.at(table, replace(screen, page=page))
