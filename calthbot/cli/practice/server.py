"""The practice table's page and its requests, on loopback and behind a token in the path."""

import asyncio
import json
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import Base64Bytes, BaseModel, ValidationError

from calthbot.cli.practice.bookmark import Bookmark, new_token
from calthbot.cli.practice.table import Place, Table
from calthbot.core.data import data_folder
from calthbot.core.refusals import Refused

_HOST = "127.0.0.1"
_PAGE = {file.name: file for file in (Path(__file__).parent / "page").iterdir()}
_PAGE["heading.ttf"] = data_folder() / "fonts" / "BarlowSemiCondensed-Bold.ttf"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
_PICTURES = {".png": "image/png", ".gif": "image/gif"}
_LARGEST_REQUEST = 15 * 2**20
"""Discord's largest upload, in base 64."""
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_WRONG_ADDRESS = "Open the whole address that calthbot printed in its terminal."


class _Action(BaseModel):
    seat: str
    channel: str
    line: str = ""
    message: int = 0
    control: str = ""
    chosen: list[str] | None = None
    values: dict[str, str | bool | list[str]] = {}
    files: dict[str, list[tuple[str, Base64Bytes]]] = {}


class _Site:
    def __init__(self, table: Table, token: str, port: int) -> None:
        self._table, self._token = table, token
        self._hosts = {f"{_HOST}:{port}", f"localhost:{port}"}

    def application(self) -> web.Application:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            if not self._admits(request):
                raise web.HTTPForbidden(text=_WRONG_ADDRESS)
            return await handler(request)

        async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
            response.headers.update(_HEADERS)

        app = web.Application(middlewares=[guard], client_max_size=_LARGEST_REQUEST)
        app.on_response_prepare.append(add_headers)
        app.router.add_get("/{token}", self._add_slash)
        app.router.add_get("/{token}/watch", self._watch)
        app.router.add_get("/{token}/attachments/{path:.+}", self._attachment)
        app.router.add_get("/{token}/{name:[^/]*}", self._page)
        app.router.add_post("/{token}/{verb:run|suggest|press|submit}", self._act)
        return app

    def _admits(self, request: web.Request) -> bool:
        """Another site's page may reach loopback, by its own name or by ours."""
        origin = f"http://{request.host}"
        return (
            request.host in self._hosts
            and request.headers.get("Origin", origin) == origin
            and secrets.compare_digest(
                request.match_info.get("token", "").encode(errors="replace"), self._token.encode()
            )
        )

    async def _add_slash(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"/{self._token}/")

    async def _page(self, request: web.Request) -> web.FileResponse:
        if not (file := _PAGE.get(request.match_info["name"] or "index.html")):
            raise web.HTTPNotFound
        headers = {"Content-Type": _TYPES[file.suffix], "Cache-Control": "no-cache"}
        return web.FileResponse(file, headers=headers)

    async def _attachment(self, request: web.Request) -> web.Response:
        path = request.match_info["path"]
        if (data := self._table.simulation.file(path)) is None:
            raise web.HTTPNotFound
        kind = _PICTURES.get(Path(path).suffix, "application/octet-stream")
        return web.Response(body=data, content_type=kind, headers={"Cache-Control": "max-age=3600"})

    async def _watch(self, request: web.Request) -> web.WebSocketResponse:
        """Sends one seat's view of one channel, and again whenever it changes."""
        place = self._table.place(request.query.get("seat", ""), request.query.get("channel", ""))
        page, changed = web.WebSocketResponse(compress=False), asyncio.Event()
        await page.prepare(request)
        self._table.watchers.add(changed)
        sender = asyncio.create_task(self._send_views(page, place, changed))
        try:
            await self._table.greet(place)
            await page.receive()  # The page says nothing but goodbye.
        finally:
            sender.cancel()
            self._table.watchers.remove(changed)
        return page

    async def _send_views(
        self, page: web.WebSocketResponse, place: Place, changed: asyncio.Event
    ) -> None:
        """A message that the page already has goes as its id alone."""
        last: dict[str, Any] = {"messages": []}
        with suppress(ConnectionError):
            while True:
                changed.clear()
                if (view := self._table.view(place)) != last:
                    known = {message["id"]: message for message in last["messages"]}
                    news = [m["id"] if known.get(m["id"]) == m else m for m in view["messages"]]
                    last = view
                    await page.send_str(json.dumps(view | {"messages": news}))
                await changed.wait()

    async def _act(self, request: web.Request) -> web.Response:
        try:
            action = _Action.model_validate_json(await request.read())
            return web.json_response(await self._answer(request.match_info["verb"], action))
        except web.HTTPRequestEntityTooLarge:
            problem = "That file is over Discord's limit of 10 MB."
        except ValidationError:
            problem = "The table could not read that request. Reload the page."
        except Refused as refusal:
            problem = str(refusal)
        return web.json_response({"problem": problem})

    async def _answer(self, verb: str, action: _Action) -> dict[str, Any]:
        table, place = self._table, self._table.place(action.seat, action.channel)
        match verb:
            case "suggest":
                return {"suggestions": list(map(asdict, await table.suggest(place, action.line)))}
            case "run":
                upload = next(iter(action.files.get("file", ())), None)
                form = await table.run(place, action.line, upload)
            case "press":
                form = await table.press(place, action.message, action.control, action.chosen)
            case _:
                form = await table.submit(place, action.control, action.values | action.files)
        return {"form": form}


def _listen(bookmark: Bookmark, port: int | None) -> socket.socket:
    """At the last run's address if it can, so that a tab left open carries on."""
    try:
        return socket.create_server((_HOST, port or bookmark.port))
    except OSError:
        if port:
            raise
    # Whatever has taken that port has been sent the token by any open tab.
    bookmark.token = new_token()
    return socket.create_server((_HOST, 0))


@asynccontextmanager
async def served(table: Table, bookmark: Bookmark, port: int | None) -> AsyncIterator[str]:
    """Gives the page's address."""
    with _listen(bookmark, port) as listener:
        bookmark.port = listener.getsockname()[1]
        bookmark.save()
        app = _Site(table, bookmark.token, bookmark.port).application()
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield f"http://{_HOST}:{bookmark.port}/{bookmark.token}/"
        finally:
            await runner.cleanup()
