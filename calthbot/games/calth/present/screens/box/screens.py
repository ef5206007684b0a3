"""The screens of `/pack edit` and `/pack status`, but for a map's."""

from collections.abc import Sequence

from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import clip, dice_count, listed
from calthbot.present.home import HOME
from ....content import card_words, entered
from ....content.shelf import Shelf
from ....content.tidy import Tables
from ....rules.armoury import Profile
from ....rules.deck import Window
from ....rules.scenario import Content
from ...wording import reference
from ...wording.names import SIDE, kit_name
from ..packs import status_text
from . import changes, effects, models
from .subjects import GROUPS, NEW, ROUTE, Subject, in_group, next_ours

_MENU, _MOST_MENUS = 25, 12
_NEW = {"cards": "Add a card", "markers": "Add a marker"}
_OURS = "-# This is our stand-in. Enter what your box says, or confirm that it matches."


def home(shelf: Shelf, own: Tables, may_edit: bool) -> Screen:
    if not may_edit:
        hint = "-# Anyone with Manage Server can enter the box's own with `/pack edit`."
        return Screen(f"{status_text(shelf)}\n{hint}", footer=[HOME])
    hint = (
        f"-# What you enter is the pack **{entered.NAME}**. `/attack`, `/rules` and new games use "
        "it at once, and games under way do not."
    )
    drafts = [
        Button(f"Unfinished map {n}", f"{ROUTE} show maps {n}") for n in own.get("drafts", ())
    ]
    groups = [Button(label, f"{ROUTE} list {group}") for group, label in GROUPS.items()]
    return Screen(
        f"{status_text(shelf)}\n{hint}",
        choices=[*onward(shelf, None, Tone.MAIN), *drafts],
        extras=groups,
        footer=[HOME],
    )


def onward(shelf: Shelf, after: Subject | None, tone: Tone) -> list[Button]:
    one = next_ours(shelf, after)
    return [Button(clip(f"Next: {one.name}", 38), one.route(), tone)] if one else []


def back_to(group: str) -> Button:
    return Button(GROUPS[group], f"{ROUTE} list {group}")


def listing(
    group: str, options: Sequence[Button], about: str, more: Sequence[Button] = ()
) -> Screen:
    pages = [options[at : at + _MENU] for at in range(0, len(options), _MENU)][:_MOST_MENUS]
    return Screen(
        f"### {GROUPS[group]}\n{about}",
        menus=[Menu("More" if at else "Choose one", page) for at, page in enumerate(pages)],
        footer=[*more, Button("What is left", ROUTE)],
    )


def group_screen(shelf: Shelf, group: str) -> Screen:
    every, new = in_group(shelf, group), Subject(group, NEW, {})
    options = [
        Button("✅ " * (not one.is_ours) + one.name, one.route(), note=_note(shelf.content, one))
        for one in every
    ]
    done = sum(not one.is_ours for one in every)
    add = (
        [Button(_NEW[new.table], new.form_route("values"), Tone.MAIN)] if new.table in _NEW else []
    )
    about = f"{done} of {len(every)} ✅ from the box. The rest are our stand-ins."
    return listing(group, options, about if done < len(every) else "✅ All from the box.", add)


def entry_screen(shelf: Shelf, own: Tables, subject: Subject) -> Screen:
    editors = changes.editors(shelf, subject)
    forms = [
        Button(one.label, subject.form_route(name), Tone.PLAIN if at else _tone(subject.is_ours))
        for at, (name, one) in enumerate(editors.items())
        if not name.startswith(effects.ADD)
    ]
    is_bare = subject.table == "cards" and not effects.has_any(subject.entry)
    if any(name.startswith(effects.ADD) for name in editors):
        forms.insert(1, Button("Add an effect", subject.route("effects"), _tone(is_bare)))
    extras = []
    if subject.is_ours:
        extras.append(Button("It matches my box", subject.route("confirm", subject.stamp), Tone.GO))
    if subject.table in ("cards", "locations"):
        extras.append(Button("Remove it", subject.route("ask", "remove")))
    if subject.key in own.get(subject.table, ()):
        extras.append(Button("Forget my entry", subject.route("ask", "forget")))
    return Screen(
        "\n".join(
            [f"### {subject.name}", *_lines(shelf.content, subject), *[_OURS] * subject.is_ours]
        ),
        choices=forms,
        extras=extras,
        footer=[
            *onward(shelf, subject, _tone(not (subject.is_ours or is_bare))),
            back_to(subject.group),
        ],
    )


def effects_screen(shelf: Shelf, card: Subject) -> Screen:
    adding = [
        Button(one.label, card.form_route(name))
        for name, one in changes.editors(shelf, card).items()
        if name.startswith(effects.ADD)
    ]
    lines = [f"### {card.name}", *_lines(shelf.content, card), "**What else does it do?**"]
    if not effects.has_any(card.entry):
        lines[-1] = "**What does it do?**"
    lines.append("-# These are the effects that go with its timing.")
    return Screen("\n".join(lines), choices=adding, footer=[Button("Back", card.route())])


def question(subject: Subject, verb: str, text: str, yes: str) -> Screen:
    sure = Button(yes, subject.route(verb, subject.stamp), Tone.DANGER)
    return Screen(text, choices=[sure, Button("Keep it", subject.route())])


def removal(subject: Subject, verb: str) -> Screen:
    if verb == "remove":
        return question(subject, verb, f"Remove **{subject.name}** from new games?", "Remove it")
    too = ", and for its damage locations" * bool(subject.entry.get("locations"))
    text = (
        f"Forget what was entered for **{subject.name}**{too}? What was there before comes back, "
        "if anything was."
    )
    return question(subject, "forget", text, "Forget it")


def _tone(is_next: bool) -> Tone:
    return Tone.MAIN if is_next else Tone.PLAIN


def _note(content: Content, subject: Subject) -> str:
    if subject.table == "cards":
        return content.cards[subject.key].text
    return "" if subject.table == "squads" else _lines(content, subject)[0]


def _lines(content: Content, subject: Subject) -> list[str]:
    """It read back, from the same content that a game would be given."""
    id = subject.key
    match subject.table:
        case "profiles":
            return _profile_lines(content, content.profiles[id])
        case "locations":
            owner, _, own = id.partition(".")
            profile = content.profiles[owner]
            location = next(at for at in profile.locations if at.id == own)
            return [reference.location_text(content, location), f"-# Part of {profile.name}."]
        case "squads":
            return [
                f"- **{slot.name}:** "
                + " / ".join(kit_name(content, kit) or "nothing" for kit in slot.options)
                for slot in content.squads[id].slots
            ]
        case "gear":
            return [reference.gear_text(content, content.gear[id]) or "It adds nothing."]
        case "markers":
            marker = content.markers[id]
            ways = {"attack": marker.attacking, "are attacked": marker.defending}
            where = f"within {marker.within} of it" if marker.within else "on it"
            does = [
                f"**When {SIDE[marker.side]} {where} {way}:** {text}."
                for way, boost in ways.items()
                if (text := card_words.boost_text(boost))
            ]
            return [marker.text, *(does or ["**It does nothing yet.**"])]
    return _card_lines(content, subject.entry)


def _profile_lines(content: Content, profile: Profile) -> list[str]:
    rules = [said for trait, said in models.TRAITS.items() if getattr(profile, trait)]
    if profile.initiative_dice:
        rules.append(f"Adds {dice_count(profile.initiative_dice)} to the Initiative roll")
    if profile.locations:
        places = listed(at.name for at in profile.locations)
        rules.append(f"Destroyed once {profile.falls_at} of these are damaged: {places}")
    carries = f"Carries: {kit_name(content, profile.gear) or 'nothing'}."
    return [reference.stats(profile), carries, *(f"{rule}." for rule in rules)]


def _card_lines(content: Content, entry: Tables) -> list[str]:
    card = effects.read(entry)
    lines = [f"{SIDE[card.side]} · *{reference.WHEN[card.when]}*"]
    lines += [f"> {card.text}"] * bool(card.text)
    if does := card_words.described(card, content.markers):
        return [*lines, f"**In play:** {does}"]
    if effects.awaits_effect(entry):
        return [*lines, "**It needs an effect** to keep this timing. Until then it is plain text."]
    how = "give it a timing and add its effects" if card.when is Window.ANY else "add its effects"
    return [*lines, f"**In play:** its player picks what it does. For me to apply it, {how}."]
