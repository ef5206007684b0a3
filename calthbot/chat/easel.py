"""Drawing a screen's picture away from the event loop, and making its files."""

import asyncio
import io
import logging
from collections.abc import Iterable

import discord

from calthbot.chat.layout import named_insets, picture_name
from calthbot.core.pictures import Picture, png
from calthbot.core.refusals import Refused
from calthbot.core.screen import Attachment, Screen
from calthbot.table.workers import Workers

log = logging.getLogger(__name__)


class _Upload(discord.File):
    def close(self) -> None:
        """discord.py leaves a buffer open and in a cycle, where it waits for a full collection."""
        super().close()
        self.fp.close()


class Easel:
    """A board is some hundreds of short calls to Pillow. In a thread, each waits its turn for the
    interpreter, which under load costs more than the drawing. So `painters` are processes."""

    def __init__(self, painters: int) -> None:
        self._painters = Workers(painters, urgent=True) if painters else None

    async def files_for(self, screen: Screen) -> list[discord.File]:
        ready = filter(None, [*screen.gallery, screen.file])
        files: list[discord.File] = [_Upload(io.BytesIO(one.data), one.name) for one in ready]
        for name, inset in named_insets(screen).items():
            image = await self.draw(inset.picture)
            files.append(_Upload(io.BytesIO(image), name, description=inset.alt))
        if (picture := screen.picture) is None:
            return files
        image = picture.data if isinstance(picture, Attachment) else await self.draw(picture)
        return [
            _Upload(io.BytesIO(image), picture_name(screen), description=screen.alt),
            *files,
        ]

    async def draw(self, picture: Picture) -> bytes:
        if self._painters:
            try:
                return await self._painters.run(png, picture)
            except Refused:
                log.warning("The painters failed, so one picture is drawn without them")
        return await asyncio.to_thread(png, picture)

    async def warm_up(self, pictures: Iterable[Picture] = ()) -> None:
        """Start a painter and draw these, so that no first board waits for that."""
        for board in pictures if self._painters else ():
            await self.draw(board)

    async def is_well(self) -> bool:
        return not self._painters or await self._painters.is_well()

    async def close(self) -> None:
        painters, self._painters = self._painters, None
        if painters:
            await painters.close()
