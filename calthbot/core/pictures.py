"""Every kind of picture that a screen can have, and drawing it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias, cast

import render
from calthbot.core.data import data_folder
from render import cards, scene as art
from render.squares import legend, picture as ship
from render.squares.scene import Legend, Scene as ShipScene

_FONTS = render.Fonts(
    bold=data_folder() / "fonts" / "BarlowSemiCondensed-Bold.ttf",
    plain=data_folder() / "fonts" / "BarlowSemiCondensed-SemiBold.ttf",
)


@dataclass(frozen=True, slots=True)
class Key:
    """The picture that names each model's symbol."""

    entries: tuple[tuple[art.Figure, art.Team, str], ...]


Picture: TypeAlias = (
    art.Scene
    | ShipScene
    | Legend
    | Key
    | art.Chart
    | art.Fortunes
    | art.Tracker
    | cards.Standings
    | cards.ProfileCard
)


def png(picture: Picture) -> bytes:
    """Takes several milliseconds, so call it off the event loop."""
    if isinstance(picture, ShipScene):
        return ship.draw(picture, _FONTS)
    if isinstance(picture, Legend):
        return legend.draw(picture, _FONTS)
    if isinstance(picture, Key):
        return render.draw_key(picture.entries, _FONTS)
    if isinstance(picture, art.Chart):
        return render.draw_chart(picture, _FONTS)
    if isinstance(picture, art.Fortunes):
        return render.draw_fortunes(picture, _FONTS)
    if isinstance(picture, art.Tracker):
        return render.draw_tracker(picture, _FONTS)
    if isinstance(picture, cards.Standings):
        return cards.draw_standings(picture, _FONTS)
    if isinstance(picture, cards.ProfileCard):
        return cards.draw_profile(picture, _FONTS)
    return render.draw(picture, _FONTS)


def gif(scenes: Sequence[art.Scene] | Sequence[ShipScene]) -> bytes:
    """Takes seconds, so call it in a worker."""
    if isinstance(scenes[-1], ShipScene):
        return ship.animate(cast(Sequence[ShipScene], scenes), _FONTS)
    return render.animate(cast(Sequence[art.Scene], scenes), _FONTS)
