"""A side's Command Cards, played and not yet played. It shows nothing that is not public."""

from calthbot.core.screen import Button, Screen
from calthbot.core.words import possessive
from ...rules.deck import Card
from ...rules.game import View
from ...rules.terms import Side
from ..wording.names import CREST, SIDE
from ..wording.reference import WHEN, Entry, card_text

_PAGE = 3200


def button(side: Side) -> Button:
    return Button(f"{CREST[side]} {possessive(SIDE[side])} cards", f"deck {side} 1")


def buttons() -> list[Button]:
    return [button(side) for side in Side]


def is_about_cards(entry: Entry) -> bool:
    return entry.kind in ("Card", "Cards") or entry.name in ("Command Cards", "Reaction cards")


def side_of(entry: Entry) -> Side | None:
    """If the entry is a whole deck."""
    return next((s for s in Side if entry.kind == "Cards" and entry.name.startswith(SIDE[s])), None)


def deck_screen(view: View, side: Side, page: int = 1, has_hand: bool = False) -> Screen:
    """`view` is a spectator's. With `has_hand`, the reader is a player and can go back to it."""
    pages = _pages(_sections(view, side))
    at = max(1, min(page, len(pages)))
    turns = {at - 1: "Previous", at + 1: "More"}
    number = f" · page {at} of {len(pages)}" if pages[1:] else ""
    return Screen(
        f"### {CREST[side]} {possessive(SIDE[side])} cards{number}\n{pages[at - 1]}",
        extras=[Button(turns[n], f"deck {side} {n}") for n in turns if 1 <= n <= len(pages)],
        footer=[button(side.enemy), *[Button("Your hand", "hand")] * has_hand],
    )


def _sections(view: View, side: Side) -> dict[str, list[str]]:
    cards, every = view.position.cards[side], view.content.cards
    waiting = [every[id] for id in view.unseen(side)]
    waiting.sort(key=lambda card: (list(WHEN).index(card.when), card.name))
    out = len(waiting) - len(cards.hand) - cards.deck
    places = (
        f"{len(cards.hand)} in hand, {cards.deck} to draw, {out} out of this game. "
        "Which is where is secret."
        if view.position.round
        else f"This scenario deals {_dealt(view, side)} of them."
    )
    gone = [card_text(every[id]) for id in cards.played]
    gone += [f"{card_text(every[id])}\n-# Discarded, not played." for id in cards.discarded]
    return {
        f"**✅ Played: {len(gone) or 'none'}**": gone,
        f"**❔ Not yet played: {len(waiting)}**\n-# {places}": [
            _unplayed(view, card) for card in waiting
        ],
    }


def _dealt(view: View, side: Side) -> int:
    deal = view.scenario.deal[side]
    return len(deal.named) + deal.chosen + deal.random + deal.deck


def _unplayed(view: View, card: Card) -> str:
    is_named = card.id in view.scenario.deal[card.side].named
    return card_text(card) + "\n-# The scenario deals this one into the opening hand." * is_named


def _pages(sections: dict[str, list[str]]) -> list[str]:
    """A section that runs on to another page has its heading again there."""
    pages = [""]
    for heading, entries in sections.items():
        for number, entry in enumerate(entries or [""]):
            if len(pages[-1]) + len(heading) + len(entry) > _PAGE:
                pages.append("")
            if not (number and pages[-1]):
                pages[-1] += f"\n{heading}\n"
            pages[-1] += entry and f"{entry}\n"
    return [page.strip() for page in pages]
