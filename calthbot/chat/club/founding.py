"""Setting a tournament up: from `/tournament new`, or by form."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from calthbot.chat import starting
from calthbot.chat.club import offers
from calthbot.chat.club.guest import member_of
from calthbot.chat.forms import Asking
from calthbot.chat.replies import Reply, Visit
from calthbot.club import rounds
from calthbot.club.screens import routes, tournaments as screens
from calthbot.core.form import Field, Filled, Form
from calthbot.core.refusals import Refused
from calthbot.core.screen import Button
from calthbot.core.words import inert
from calthbot.present.home import Offer
from calthbot.present.notices import CLOCKS, duration
from calthbot.store.tournaments import Format, Scenario, Terms, Tournament

LONGEST_NAME, LONGEST_ROUND, USUAL_CLOCK = 40, 90, 2 * 86400
_ON_TABLES, _IN_A_MENU, _DAY = 7, 25, 86400
"""Days that a round on real tables lasts, unless the organiser says otherwise."""
TURN_TIMES = {f"{duration(seconds)} a turn": seconds for seconds in CLOCKS} | {"On real tables": 0}


def may_create(visit: Visit) -> bool:
    return visit.manager or visit.rights.manage_events


def _require_may_create(visit: Visit) -> None:
    member_of(visit)
    if not may_create(visit):
        raise Refused("Holding a tournament needs the Manage Server or Manage Events permission.")


async def playable(visit: Visit) -> dict[str, Offer]:
    """Single games for two teams, each by one word."""
    duels = {one.game.name for one in offers.hosted(visit) if len(one.teams) == 2}
    found = (
        one for one in await offers.everything(visit) if one.game in duels and not one.is_series
    )
    return {f"{offer.game}:{offer.key}": offer for offer in found}


async def create(visit: Visit, name: str, chosen: Sequence[Offer], **options: Any) -> Reply:
    """`options` are fields of `Terms`."""
    _require_may_create(visit)
    terms = replace(await _terms(visit, name, chosen), **options)
    if terms.rounds and terms.format is not Format.SWISS:
        raise Refused("In a round robin everyone meets everyone, so leave out `rounds`.")
    if not (terms.turn_seconds or terms.round_days):
        terms = replace(terms, round_days=_ON_TABLES)
    steward = visit.desk.club
    made = await steward.director.create(
        Tournament(visit.guild, await home_here(visit), visit.user, terms)
    )
    steward.opened(visit.guild)
    return Reply(screens.front(made, visit.user, organises=True)).headed("✅ Sign-up is open.")


async def _terms(visit: Visit, name: str, chosen: Sequence[Offer]) -> Terms:
    if not (name := inert(name)[:LONGEST_NAME].strip()):
        raise Refused("Give the tournament a name that can be read.")
    if len({offer.game for offer in chosen}) != 1:
        raise Refused("Choose one or more scenarios, all of one game.")
    hosted, scenarios = offers.named(visit, chosen[0].game), []
    first, second = hosted.teams
    for offer in chosen:
        wish = await hosted.game.invitation(visit, offer.key, first, None)
        names = offer.names or {team: hosted.ruleset.name_of(team) for team in hosted.teams}
        scenarios.append(Scenario(offer.key, wish.bundle.name, (names[first], names[second])))
    teams = str(first), str(second)
    return Terms(name, hosted.game.name, hosted.ruleset.key, teams, tuple(scenarios))


async def home_here(visit: Visit) -> int:
    await starting.require_allowed(visit)
    here, member = visit.parent or visit.channel, member_of(visit)
    home = await visit.desk.club.places.home(member.guild, [here], [member])
    if home is None or home.id != here or not home.permissions_for(home.guild.me).send_messages:
        raise Refused(
            "A tournament needs a text channel in which I may post, attach files and open threads, "
            "and its players may write in threads. Change this one's permissions, or try another."
        )
    return here


async def form(visit: Visit) -> Asking:
    _require_may_create(visit)
    known = dict(list((await playable(visit)).items())[:_IN_A_MENU])
    formats = [
        Button(f"{name}{', two games a match' * (legs > 1)}", f"{format}:{legs}")
        for legs in (1, 2)
        for format, name in screens.FORMATS.items()
    ]
    clocks = [Button(label, str(seconds)) for label, seconds in TURN_TIMES.items()]
    entries = [
        Button("Anyone may sign up, and I start it", "0"),
        *(Button(f"Anyone may sign up, for {duration(n * _DAY)}", str(n)) for n in (1, 3, 7)),
        Button("I invite the players, and start it", "invite"),
    ]
    scenarios = [Button(offer.title, word) for word, offer in known.items()]
    in_turn = "All of one game. The rounds take them in turn"
    fields = [
        Field("name", "Name", most=LONGEST_NAME),
        Field("what", "Scenarios", scenarios[0].route, in_turn, options=scenarios, many=True),
        Field("format", "Format", formats[0].route, options=formats),
        Field("clock", "Clock", str(USUAL_CLOCK), "Running out of time loses", options=clocks),
        Field("entry", "Sign-up", "0", options=entries),
    ]

    async def submit(filled: Filled) -> Reply:
        (format, legs), entry = filled["format"].split(":"), filled["entry"]
        days = int(entry) if entry.isdecimal() else 0
        return await create(
            visit,
            filled["name"],
            [offer for word, offer in known.items() if word in filled["what"].split()],
            format=Format(format),
            legs=int(legs),
            turn_seconds=int(filled["clock"]),
            by_invitation=entry == "invite",
            starts_at=visit.hall.ledger.clock() + days * _DAY if days else None,
        )

    return Asking(Form("A new tournament", fields, routes.TOURNAMENTS.route), submit)


def limits_form(visit: Visit, tournament: Tournament) -> Asking:
    terms = tournament.terms
    rounds.require_sign_up(tournament)
    by_field, no_limit = "Leave it empty, and the number of players decides", "Empty is no limit"
    count = Field("rounds", "Rounds", str(terms.rounds or ""), by_field, required=False, most=4)
    days = Field("days", "Days that a round may last", str(terms.round_days or ""), most=4)
    days = replace(days, hint=no_limit, required=False) if terms.turn_seconds else days

    async def submit(filled: Filled) -> Reply:
        limits = _number(count, filled, rounds.MOST_ROUNDS), _number(days, filled, LONGEST_ROUND)
        changed = await visit.desk.club.director.set_limits(tournament.id, *limits)
        return Reply(screens.front(changed, visit.user, organises=True))

    fields = [count, days] if terms.format is Format.SWISS else [days]
    return Asking(Form("Rounds and deadline", fields, routes.tournament(tournament.id)), submit)


def _number(field: Field, filled: Filled, most: int) -> int:
    """0 if it may be left empty, and is."""
    if not (typed := filled.get(field.key, "")) and not field.required:
        return 0
    if not (typed.isdecimal() and 1 <= int(typed) <= most):
        raise field.refusal(f"give a number from 1 to {most}.")
    return int(typed)
