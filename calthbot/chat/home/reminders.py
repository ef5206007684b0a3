"""A person's reminders: /reminders, and the same by menu and form."""

import asyncio
from dataclasses import replace

from calthbot.chat.forms import Asking
from calthbot.chat.replies import Reply, Visit
from calthbot.core.form import FORM, Field, Filled, Form
from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.present import reminders, times, zones
from calthbot.present.home import ROUTE, back
from calthbot.store import people
from calthbot.table import hours

_HERE = f"{ROUTE} reminders"
_NUDGES = (4, 12, 24, 48, 72, 168, 0)
_LONGEST = 100


async def change(
    visit: Visit,
    nudge: int | None = None,
    zone: str | None = None,
    quiet: str | None = None,
    holiday: str | None = None,
    digest: str | None = None,
) -> Reply:
    """What is not given stays as it is."""
    person = before = await people.find(visit.database, visit.user)
    person = person if nudge is None else replace(person, nudge_hours=nudge)
    person = await asyncio.to_thread(reminders.with_zone, person, zone) if zone else person
    now = visit.hall.ledger.clock()
    today = hours.today(person, now)
    person = reminders.with_quiet(person, quiet) if quiet else person
    person = reminders.with_holiday(person, holiday, today) if holiday else person
    person = reminders.with_digest(person, digest) if digest else person
    if person != before:
        await visit.desk.timekeeper.set_person(visit.user, person)
    options = [Button(f"Nudge me: {reminders.how_often(n)}", f"{_HERE} nudge {n}") for n in _NUDGES]
    screen = Screen(
        reminders.text(person, today, now),
        menus=[Menu("How often to nudge me", options, f"{_HERE} nudge {person.nudge_hours}")],
        footer=[Button("Hours and holidays…", f"{FORM} {_HERE}", Tone.MAIN), back("settings")],
    )
    return Reply(screen)


async def form(visit: Visit) -> Asking:
    person = await people.find(visit.database, visit.user)
    today = hours.today(person, visit.hall.ledger.clock())
    away = person.away if person.away and person.away[1] >= today else ()
    quiet = "-".join(map(times.clock, person.quiet or ()))
    digest = "" if person.digest is None else times.clock(person.digest)
    zone = Field("zone", "Time zone", zones.shown(person.zone), "Such as Germany or UTC+5:30")
    optional = (
        Field("quiet", "Quiet hours", quiet, "No pings in these hours, such as 22:00-07:30"),
        Field("holiday", "Holiday", " to ".join(map(str, away)), "Such as 5 days, or its last day"),
        Field("digest", "Daily digest", digest, "A time, such as 08:00, for a direct message"),
    )
    fields = [replace(one, required=one is zone, most=_LONGEST) for one in (zone, *optional)]

    async def submit(filled: Filled) -> Reply:
        typed = {f.key: filled[f.key] or "off" for f in fields if filled[f.key] != f.value}
        return await change(visit, None, **typed)

    return Asking(Form("Your reminders", fields, _HERE), submit)
