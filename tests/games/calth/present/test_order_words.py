"""An order in words, for the tick after a move and for a review."""

import pytest

from calthbot.games.calth.content import library
from calthbot.games.calth.present.wording.order_words import bold, order_text
from calthbot.games.calth.rules import answers as an


@pytest.mark.parametrize(
    ("order", "words"),
    [
        (an.Advance("C4", None), "**C4** Advances off the board"),
        (an.Assault("C4", "E5", via="D4"), "**C4** Assaults **E5** from **D4**"),
        (
            an.Run("C4", ("D4", "E5"), card=an.PlayCard("double-time")),
            "**C4** Runs to **E5**, with **Double Time**",
        ),
        (
            an.Consolidate("C4", (("a", "D4"), ("b", "C5"), ("c", "D4"))),
            "**C4** Consolidates 3 models to **C5** and **D4**",
        ),
        (an.PlayCard("warpfire", "E5"), "**Warpfire** on **E5**"),
    ],
)
def test_an_order_reads_the_same_in_bold_and_plain(order, words):
    content = library.scenarios()[1].content
    assert order_text(content, order, bold) == words
    assert order_text(content, order) == words.replace("**", "")
