"""As much of Discord as the bot uses, over real HTTP and a real WebSocket, with faults to order."""

import asyncio
import json
from collections import defaultdict
from dataclasses import dataclass
from fnmatch import fnmatch
from types import SimpleNamespace

from aiohttp import web

from benchmarks.users import APPLICATION, BOT, GUILD, Users

TOKEN = "loopback-token"
HANG = "hang"
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _ACK = 0, 1, 2, 6, 10, 11


@dataclass
class Fault:
    route: str
    status: int | str
    code: int = 0
    times: int = 1


def reply(body, status=200):
    # discord.py reads it as JSON only if the type has no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


async def until(condition):
    """The test's own time limit ends a wait that is never met."""
    while not (found := condition()):  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    return found


class Loopback(Users):
    def __init__(self):
        super().__init__()
        self.application = dict(APPLICATION)
        self.guilds = [{"id": str(GUILD), "name": "Calth"}]
        self.requests, self.faults, self.commands = [], [], []
        self.posts = defaultdict(list)
        self.keeps_embeds = True
        self.sockets = []
        """What to do with each next socket: "refuse", "no hello", "no session", or a close code."""
        self.sessions, self.socket = [], None
        self._sequence, self._nonces = 0, {}

    async def start(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_route("*", "/api{path:.*}", self._rest)
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]

    async def stop(self):
        await self._runner.cleanup()

    def fail(self, *fault, **named):
        self.faults.append(Fault(*fault, **named))

    def seen(self, route):
        return [r for r in self.requests if fnmatch(f"{r.method} {r.path}", route)]

    async def drop(self, code=4000):
        socket, self.socket = self.socket, None
        await socket.close(code=code)

    async def _hand_over(self, interaction):
        await self._dispatch(self.socket, "INTERACTION_CREATE", interaction)

    async def _dispatch(self, socket, event, data):
        self._sequence += 1
        await socket.send_json({"op": _DISPATCH, "t": event, "s": self._sequence, "d": data})

    async def _gateway(self, request):
        fate = self.sockets.pop(0) if self.sockets else None
        if fate == "refuse":
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        if fate != "no hello":
            await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
            async for message in socket:
                op = message.json()["op"]
                if op == _HEARTBEAT:
                    await socket.send_json({"op": _ACK})
                elif fate:
                    break
                elif op in (_IDENTIFY, _RESUME):
                    await self._open_session(socket, op, request.url.with_query(None))
        await socket.close(code=fate if isinstance(fate, int) else 4000)
        return socket

    async def _open_session(self, socket, op, url):
        if op == _RESUME:
            await self._dispatch(socket, "RESUMED", {})
        else:
            ready = {"user": BOT, "guilds": [], "session_id": "s", "shard": [0, 1]}
            await self._dispatch(socket, "READY", ready | {"resume_gateway_url": str(url)})
            await self._dispatch(socket, "GUILD_CREATE", self.guilds[0])
        self.sessions.append("resumed" if op == _RESUME else "identified")
        self.socket = socket

    async def _rest(self, request):
        method, path, files = request.method, request.match_info["path"], []
        if request.content_type.startswith("multipart"):
            form = await request.post()
            body = json.loads(form["payload_json"])
            for key in (key for key in form if key.startswith("files")):
                with form[key].file as file:
                    files.append(file.read())
        else:
            body = await request.json() if request.can_read_body else None
        self.requests.append(SimpleNamespace(method=method, path=path, json=body))
        for fault in self.faults:
            if fault.times and fnmatch(f"{method} {path}", fault.route):
                fault.times -= 1
                if fault.status == HANG:
                    await asyncio.Event().wait()
                return reply({"code": fault.code, "message": "As ordered"}, fault.status)
        match path.split("/")[1:]:
            case ["interactions", _, token, _]:
                return reply(await self._answered(token, True, body))
            case ["webhooks", _, token, *_]:
                return reply(await self._answered(token, False, body or {}))
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return reply({"code": 0, "message": "401: Unauthorized"}, 401)
        return reply(self._answer(method, path, body, files))

    def _answer(self, method, path, body, files):
        match method, path.split("/")[1:]:
            case "GET", ["users", "@me"]:
                return BOT
            case "GET", ["users", "@me", "guilds"]:
                return self.guilds
            case "GET", ["oauth2", "applications", "@me"]:
                return self.application
            case "GET", ["gateway", "bot"]:
                logins = {"total": 1000, "remaining": 999, "reset_after": 0, "max_concurrency": 1}
                return {"url": "", "shards": 1, "session_start_limit": logins}
            case _, ["applications", _, "commands"]:
                self.commands = body or self.commands
                return self.commands
            case "POST", ["channels", channel, "messages"]:
                return self._post(int(channel), body, files)
            case "PATCH" | "DELETE", ["channels", channel, "messages", _]:
                return self._message(int(channel), body or {})
        raise web.HTTPNotFound

    def _post(self, channel, body, files):
        if body["nonce"] not in self._nonces:
            file = {"id": "1", "size": 1, "filename": "board.png", "url": "", "proxy_url": ""}
            self._nonces[body["nonce"]] = self._message(channel, body) | {
                "attachments": [file for _ in files],
                "embeds": body.get("embeds", []) if self.keeps_embeds else [],
            }
            self.posts[channel].append(SimpleNamespace(text=body["content"], files=files))
        return self._nonces[body["nonce"]]
