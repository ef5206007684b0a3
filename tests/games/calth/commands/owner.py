"""Someone entering their box, through the real routes and database but below Discord."""

import asyncio
from types import SimpleNamespace

from calthbot.chat.layout import Address, modal_for, view_for
from calthbot.chat.replies import Visit
from calthbot.games.calth.commands import box
from calthbot.games.calth.table.shelves import Shelves
from tests.limits import check_components, check_form


class Owner:
    def __init__(self, database):
        async def run(job, *arguments, **_):
            return job(*arguments)

        self.shelves = Shelves(database, SimpleNamespace(run=run))
        desk = SimpleNamespace(game=lambda _: self, form_lock=lambda *_: asyncio.Lock())
        self.visit, self.screen = Visit(desk, 0, 2, 7001), None

    @property
    def text(self):
        return f"{self.screen.text}\n{self.screen.caption}"

    @property
    def controls(self):
        screen = self.screen
        options = [option for menu in screen.menus for option in menu.options]
        return [*screen.choices, *screen.extras, *screen.footer, *options]

    async def stack(self):
        return await self.shelves.stack(self.visit.owner)

    async def content(self, scenario=1):
        return (await self.stack()).shelf.scenarios[scenario].content

    def route(self, label):
        routes = [one.route for one in self.controls if label in one.label]
        assert routes, f"no {label!r} among {[one.label for one in self.controls]}: {self.text}"
        return routes[0]

    def see(self, reply):
        self.screen = reply.screen
        check_components(view_for(self.screen, Address()).to_components())
        return self.text

    async def go(self, route):
        return self.see(await box.follow(route.split()[1:], self.visit))

    async def press(self, *labels):
        for label in labels:
            await self.go(self.route(label))
        return self.text

    async def open(self, route):
        asking = await box.form(route.split()[2:], self.visit)
        check_form(modal_for(asking.form, Address(), route[5:], 2**32 - 1).to_dict())
        return asking

    async def fill(self, label, /, **typed):
        asking = await self.open(self.route(label))
        held = {field.key: field.value for field in asking.form.fields}
        assert typed.keys() <= held.keys(), held
        return self.see(await asking.submit(held | typed))
