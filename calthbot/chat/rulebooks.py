"""Which game's rules a question is about."""

from dataclasses import replace

from calthbot.chat.game import Game
from calthbot.chat.replies import Reply, Visit
from calthbot.core.screen import Button
from calthbot.core.typed import Suggestions, head, likeliest, plain
from calthbot.present.home import rule_route
from calthbot.store import games


async def played_here(visit: Visit) -> Game | None:
    saved = await games.latest(visit.database, visit.channel)
    hosted = {one.ruleset.key: one for one in visit.desk.hosted if one.ruleset}
    return hosted.get(saved.kind) if saved else None


async def suggestions(visit: Visit, text: str) -> Suggestions:
    books = await _books(visit, text, await played_here(visit))
    return {label: topic for _, topics in books for label, topic in topics.items()}


async def look_up(visit: Visit, text: str) -> Reply:
    """Away from a game, buttons lead to the others' topics of that name. The first game's best
    is offered whatever its name, since whatever names no game is the first's."""
    here = await played_here(visit)
    (game, _), *others = await _books(visit, text, here)
    reply = await game.look_up(visit, text)
    extras = list(reply.screen.extras)
    for one, topics in () if here else others:
        is_first = one is visit.desk.hosted[0]
        if topic := next(iter(topics.values()), None) if is_first else _named(text, topics):
            extras.append(Button(f"{one.title}: {_name(topic)}", rule_route(one.name, topic)))
    return replace(reply, screen=replace(reply.screen, extras=extras))


async def _books(visit: Visit, text: str, here: Game | None) -> list[tuple[Game, Suggestions]]:
    """Each game with its topics that fit. The channel's own comes first if it has any, then the
    first with a topic of that name, and then the game with the nearest."""
    found = {one: await one.topics(visit, text) for one in visit.desk.hosted}
    named = next((one for one, topics in found.items() if _named(text, topics)), None)
    names = [(one, map(_name, topics.values())) for one, topics in found.items()]
    best = named or likeliest(text, names)
    order = sorted(found, key=lambda one: (not found[one], one is not here, one is not best))
    return [(one, found[one]) for one in order]


def _named(text: str, topics: Suggestions) -> str | None:
    """The best topic whose name has every word that is typed."""
    typed = _words(head(text))
    return next((topic for topic in topics.values() if typed and typed <= _words(topic)), None)


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in plain(text).split()}


def _name(topic: str) -> str:
    """Without what follows it in brackets, as in "Run (action)"."""
    return topic.partition(" (")[0]
