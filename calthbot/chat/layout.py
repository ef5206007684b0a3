"""A Screen as a message, inside Discord's limits: Components V2 for a reply, classic for a post."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

import discord
from discord import ui

from calthbot.core.form import Field, Form
from calthbot.core.pictures import Key
from calthbot.core.screen import Attachment, Button, Inset, Menu, Screen, Tone
from calthbot.core.words import clip
from render.cards import ProfileCard, Standings
from render.scene import Chart, Fortunes
from render.squares.scene import Legend

BUTTON_ID = r"calth:b:(?P<game>\d{1,18}):(?P<revision>\d{1,9}):(?P<route>.*)"
MENU_ID = r"calth:m:(?P<game>\d{1,18}):(?P<revision>\d{1,9}):\d+"
PEOPLE_ID = r"calth:p:(?P<game>\d{1,18}):(?P<revision>\d{1,9}):(?P<route>.*)"
FORM_ID = r"calth:f:(?P<game>\d{1,18}):(?P<revision>\d{1,9}):(?P<stamp>[0-9a-f]{1,8}):(?P<route>.*)"

_FILES: dict[type, str] = {
    Chart: "chart.png",
    Fortunes: "chart.png",
    Key: "key.png",
    Legend: "key.png",
    Standings: "standings.png",
    ProfileCard: "profile.png",
}
_TEXT_LIMIT, _COMPONENT_LIMIT, _ROW = 4000, 40, 5
_CONTENT_LIMIT, _EMBED_LIMIT = 2000, 4096
_MOST_ON_A_PAGE, _MOST_EXTRAS, _LONGEST_ID, _MOST_INSETS = 20, 10, 100, 9
_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.GO: discord.ButtonStyle.success,
    Tone.DANGER: discord.ButtonStyle.danger,
}


@dataclass(frozen=True, slots=True)
class Address:
    """The game and revision that a message's controls were made for. Or a slip's."""

    game: int = 0
    revision: int = 0


def picture_name(screen: Screen) -> str:
    if isinstance(screen.picture, Attachment):
        return screen.picture.name
    return _FILES.get(type(screen.picture), "board.png")


def named_insets(screen: Screen) -> dict[str, Inset]:
    return {f"inset-{n}.png": inset for n, inset in enumerate(screen.insets[:_MOST_INSETS], 1)}


def view_for(screen: Screen, address: Address) -> ui.LayoutView:
    if len(screen.extras) > _MOST_EXTRAS:
        screen = replace(screen, choices=[*screen.choices, *screen.extras], extras=())
    rows = [ui.ActionRow[Any](_select(menu, address, n)) for n, menu in enumerate(screen.menus)]
    # A gallery for each, since the pictures in one are shrunk to share its width.
    insets = [
        ui.MediaGallery[Any](discord.MediaGalleryItem(f"attachment://{name}", description=one.alt))
        for name, one in named_insets(screen).items()
    ]
    # Two texts and the picture; then each row and what is in it.
    room = _COMPONENT_LIMIT - 3 - 2 * len(rows) - _cost(len(screen.extras))
    room -= _cost(len(screen.footer) + 1) + bool(screen.file) + len(insets)
    size = max(n for n in range(1, _MOST_ON_A_PAGE + 1) if _cost(n) <= room or n == 1)
    pages = -(-len(screen.choices) // size)
    page = screen.page % max(pages, 1)
    more = Button(f"More ({page + 1}/{pages})", f"page {page + 1} {screen.route}".strip())
    caption = clip(screen.caption, _TEXT_LIMIT // 2)
    text = clip(screen.text, _TEXT_LIMIT - len(caption))
    names = [picture_name(screen)] if screen.picture else [one.name for one in screen.gallery]
    pictures = [
        discord.MediaGalleryItem(f"attachment://{n}", description=screen.alt) for n in names
    ]
    # No container: on a phone its padding would take an eighth of the board's width.
    return _view(
        *([ui.TextDisplay(text)] if text else []),
        *([ui.MediaGallery(*pictures)] if pictures else []),
        *insets,
        *([ui.TextDisplay(caption)] if caption else []),
        *([ui.File(f"attachment://{screen.file.name}")] if screen.file else []),
        *_buttons(screen.choices[page * size : (page + 1) * size], address),
        *rows,
        *_buttons(screen.extras, address),
        *_buttons([more, *screen.footer] if pages > 1 else screen.footer, address),
    )


def classic(screen: Screen, address: Address) -> dict[str, Any]:
    """The arguments of `send`. Only this kind of message has words in its notification.

    Lines that do not fit above the picture go in an embed below it.
    """
    lines = f"{screen.text}\n{screen.caption}".strip().split("\n")
    lengths = accumulate(len(line.encode("utf-16-le")) // 2 + 1 for line in lines)
    above = sum(length <= _CONTENT_LIMIT for length in lengths)
    rest = clip("\n".join(lines[above:]).strip(), _EMBED_LIMIT)
    view = ui.View(timeout=None)
    rows: list[Sequence[ui.Item[Any]]] = [
        *_rows(screen.choices, address),
        *([_select(menu, address, number)] for number, menu in enumerate(screen.menus)),
        *_rows(screen.extras, address),
        *_rows(screen.footer, address),
    ]
    for number, row in enumerate(rows):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()
    return {
        "content": "\n".join(lines[:above]),
        "embed": discord.Embed(description=rest) if rest else None,
        # A link in a pack's text must not bring a preview with it.
        "suppress_embeds": not rest,
        "view": view,
    }


def modal_for(form: Form, address: Address, route: str, stamp: int) -> ui.Modal:
    id = f"calth:f:{address.game}:{address.revision}:{stamp:x}:{route}"
    modal = ui.Modal(title=clip(form.title, 45), custom_id=id)
    for field in form.fields:
        hint = clip(field.hint, 100) or None
        modal.add_item(
            ui.Label(text=clip(field.label, 45), description=hint, component=_input(field))
        )
    # A stopped modal is never stored. `forms.receive` takes every submission.
    modal.stop()
    return modal


def _input(field: Field) -> ui.Item[Any]:
    if field.options:
        return ui.Select(
            custom_id=field.key,
            options=_options(field.options, field.value.split()),
            required=field.required,
            min_values=int(field.required),
            max_values=len(field.options) if field.many else 1,
        )
    return ui.TextInput(
        custom_id=field.key,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        default=field.value or None,
        required=field.required,
        # Discord refuses a form that opens with more than a field may hold.
        max_length=max(field.most, len(field.value)),
    )


def _view(*parts: ui.Item[Any]) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    for part in parts:
        view.add_item(part)
    # A stopped view is never stored, so it cannot expire and take the dynamic items with it.
    view.stop()
    return view


def _cost(buttons: int) -> int:
    return buttons + -(-buttons // _ROW)


def _buttons(buttons: Sequence[Button], address: Address) -> list[ui.ActionRow[Any]]:
    return [ui.ActionRow(*row) for row in _rows(buttons, address)]


def _rows(buttons: Sequence[Button], address: Address) -> list[list[ui.Button[Any]]]:
    items: list[ui.Button[Any]] = [
        ui.Button(
            label=clip(button.label, 80),
            style=_STYLES[button.tone],
            custom_id=f"calth:b:{address.game}:{address.revision}:{button.route}",
        )
        for button in buttons
        # Only a pack's longest ids, all in one order, could pass this. It can still be typed.
        if len(f"calth:b:{address.game}:{address.revision}:{button.route}") <= _LONGEST_ID
    ]
    return [items[start : start + _ROW] for start in range(0, len(items), _ROW)]


def _options(options: Sequence[Button], chosen: Sequence[str]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clip(o.label, 100),
            description=clip(o.note, 100) or None,
            value=o.route,
            default=o.route in chosen,
        )
        for o in options
    ]


def _select(menu: Menu, address: Address, number: int) -> ui.Item[Any]:
    if menu.people:
        id = f"calth:p:{address.game}:{address.revision}:{menu.people}"
        return ui.UserSelect(custom_id=id, placeholder=menu.placeholder)
    options = _options(menu.options, (menu.current, *menu.chosen))
    id = f"calth:m:{address.game}:{address.revision}:{number}"
    most = len(options) if menu.many else 1
    return ui.Select(
        custom_id=id, placeholder=clip(menu.placeholder, 150), options=options, max_values=most
    )
