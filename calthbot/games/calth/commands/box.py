"""`/pack edit`'s controls and forms.

A route is `pack`, `pack list GROUP`, or `pack VERB GROUP ID` and perhaps one word more. A form's is
`form pack GROUP ID NAME`.
"""

import asyncio
from contextlib import suppress

from calthbot.chat.forms import Asking
from calthbot.chat.replies import Reply, Visit
from calthbot.core.files import ContentError
from calthbot.core.form import Filled, Form
from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from ..content.entered import Change
from ..present.screens.box import changes, map_forms, maps, screens, subjects
from ..present.screens.box.maps import MapEntry
from ..present.screens.box.subjects import ROUTE, Subject
from ..table.shelves import Stack
from .reaching import shelves

_CHANGED = "That was changed after you were shown it, so nothing was done. Here it is as it stands."
_GONE = "That was changed, and no longer has this form. `/pack edit` shows how it stands."


def require_pack_owner(visit: Visit) -> None:
    if visit.guild:
        visit.require_manager()


async def home(visit: Visit) -> Reply:
    stack = await _stack(visit)
    return Reply(screens.home(stack.shelf, stack.entered, visit.manager or not visit.guild))


async def follow(words: list[str], visit: Visit) -> Reply:
    """`words` are a route, less its first."""
    if not words:
        return await home(visit)
    require_pack_owner(visit)
    verb, group, id, more = [*words, "", "", ""][:4]
    try:
        async with visit.desk.form_lock(visit.owner, ROUTE):
            stack = await _stack(visit)
            if verb == "list":
                return Reply(await _show(stack, group))
            follow_kind = _follow_map if group == "maps" else _follow_entry
            return Reply(await follow_kind(visit, stack, verb, group, id, more))
    except Refused as refusal:
        return Reply((await _show(await _stack(visit), group, id)).headed(f"🚫 {refusal}"))


async def _follow_entry(
    visit: Visit, stack: Stack, verb: str, group: str, id: str, more: str
) -> Screen:
    shelf, subject = stack.shelf, subjects.find(stack.shelf, group, id)
    if verb in ("confirm", "remove", "forget") and more != subject.stamp:
        raise Refused(_CHANGED)
    match verb:
        case "effects":
            return screens.effects_screen(shelf, subject)
        case "ask":
            if more == "remove":
                changes.removing(shelf, subject)
            return screens.removal(subject, more)
        case "confirm":
            change, _ = changes.entering(shelf, subject, subject.entry)
            stack, remark = await _enter(visit, stack, change)
            if not (after := subjects.next_ours(stack.shelf, subject)):
                screen = screens.home(stack.shelf, stack.entered, may_edit=True)
            else:
                screen = await _show(stack, after.group, after.id)
            return screen.headed(f"✅ **{subject.name}** is confirmed. {remark}".strip())
        case "remove":
            stack, remark = await _enter(visit, stack, changes.removing(shelf, subject))
            return (await _show(stack, group)).headed(f"✅ **{subject.name}** is removed. {remark}")
        case "forget":
            stack, remark = await _enter(visit, stack, {(subject.table, subject.key): None})
            return (await _show(stack, group, subject.key)).headed(f"✅ Forgotten. {remark}")
    return screens.entry_screen(shelf, stack.entered, subject)


async def _follow_map(
    visit: Visit, stack: Stack, verb: str, group: str, id: str, more: str
) -> Screen:
    one = MapEntry.find(stack.shelf, stack.entered, id)
    if verb in ("use", "discard", "forget") and more != one.subject.stamp:
        raise Refused(_CHANGED)
    match verb:
        case "ask":
            return maps.removal(one, more)
        case "blank" | "copy":
            source, one = one, MapEntry.find(stack.shelf, stack.entered, more or id)
            if one.draft:
                raise Refused(f"Scenario {one.number} has an unfinished map. Discard that first.")
            change = one.copied(source) if verb == "copy" else one.blank()
            done = "✅ Copied." if verb == "copy" else "Start with **Floor and walls**."
        case "use":
            if lacks := await asyncio.to_thread(one.lacks):
                raise Refused(lacks[0])
            change, done = one.in_play(), "✅ New games use this map."
        case "discard":
            change, done = {("drafts", one.number): None}, "✅ Discarded."
        case "forget":
            change, done = {("scenarios", one.number): None}, "✅ Forgotten."
        case _:
            return await _show(stack, group, id)
    stack, remark = await _enter(visit, stack, change)
    return (await _show(stack, group, str(one.number))).headed(f"{done} {remark}".strip())


async def form(words: list[str], visit: Visit) -> Asking:
    """`words` are a form's route, less its first two."""
    require_pack_owner(visit)
    (group, id, name), stack = words, await _stack(visit)
    shelf = stack.shelf
    one = MapEntry.find(shelf, stack.entered, id) if group == "maps" else None
    subject = one.subject if one else subjects.find(shelf, group, id)
    if one and one.skirmish and name == "forces":
        editor = map_forms.skirmish_editor(shelf.shared["squads"], one.skirmish)
    elif not (found := (one.editors() if one else changes.editors(shelf, subject)).get(name)):
        raise Refused(_GONE)
    else:
        editor = found
    back = subject.route() if id != subjects.NEW else screens.back_to(group).route
    asked = editor.form(subject.name, back)

    def changed(filled: Filled) -> tuple[Change, Subject, str]:
        entry, remark = editor.read(one.table if one else subject.entry, filled)
        if not one:
            return *changes.entering(shelf, subject, entry), remark
        if name == "forces":
            return one.played_as(map_forms.skirmish_from(entry)), subject, remark
        return one.drafted(entry), subject, remark

    async def submit(filled: Filled) -> Reply:
        change, shown, said = await asyncio.to_thread(changed, filled)
        after, remark = await _enter(visit, stack, change, asked)
        notice = " ".join(filter(None, ["✅ Saved.", said, remark]))
        return Reply((await _show(after, shown.group, shown.id)).headed(notice))

    return Asking(asked, submit)


async def _stack(visit: Visit) -> Stack:
    return await shelves(visit).stack(visit.owner)


async def _enter(
    visit: Visit, seen: Stack, change: Change, asked: Form | None = None
) -> tuple[Stack, str]:
    try:
        remark = await shelves(visit).enter(
            visit.owner, bool(visit.guild), seen, change, visit.user
        )
    except ContentError as error:
        raise Refused("\n".join(changes.told(seen.shelf, error.problems, asked)[:8])) from None
    return await _stack(visit), remark


async def _show(stack: Stack, group: str, id: str = "") -> Screen:
    return await asyncio.to_thread(_screen, stack, group, id)


def _screen(stack: Stack, group: str, id: str) -> Screen:
    """The entry if it is there, or else its list."""
    shelf, own = stack.shelf, stack.entered
    with suppress(Refused):
        if id not in ("", subjects.NEW):
            if group == "maps":
                return maps.map_screen(MapEntry.find(shelf, own, id))
            return screens.entry_screen(shelf, own, subjects.find(shelf, group, id))
    return maps.list_screen(shelf, own) if group == "maps" else screens.group_screen(shelf, group)
