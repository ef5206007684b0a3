"""The missions and the rules that apply where a command is given."""

import asyncio
from collections.abc import Mapping
from functools import lru_cache

from calthbot.chat.replies import Visit
from calthbot.store import games
from ..content.missions import with_packs
from ..content.vocabulary import KIND
from ..present.screens.lookup import Book
from ..present.wording.topics import topics
from ..rules.mission import Content
from ..store.bundles import Bundle


async def missions(visit: Visit) -> Mapping[str, Content]:
    """By id: those that ship, and those of the host's packs and this place's."""
    return await asyncio.to_thread(with_packs, await visit.desk.packs.texts(visit.owner, KIND))


async def book(visit: Visit) -> Book:
    saved = await games.latest(visit.database, visit.channel)
    here = saved.bundle if saved and saved.kind == KIND else None
    packs = tuple(await visit.desk.packs.texts(visit.owner, KIND))
    return await asyncio.to_thread(_book, packs, here)


@lru_cache(maxsize=16)
def _book(packs: tuple[str, ...], here: Bundle | None) -> Book:
    return Book(topics(list(with_packs(packs).values()), here.content if here else None))
