"""What /rules knows of Space Hulk."""

from dataclasses import replace
from functools import cache

import pytest

from calthbot.core.refusals import Refused
from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.present.screens.lookup import Book
from calthbot.games.hulk.present.screens.offers import TOPICS
from calthbot.games.hulk.present.wording.topics import topics


@cache
def book(here=None):
    return Book(topics(list(shipped().values()), shipped().get(here)))


@pytest.mark.parametrize(
    ("here", "typed", "title"),
    [
        (None, "overwach", "Overwatch"),
        (None, "what is a blip", "Blips"),
        (None, "space hulk cp", "Command points"),
        (None, "hulk-hive", "Hive Gemn-Thios"),
        (None, "totem", "The Hive's objectives"),
        (None, "space hulk", "The game"),
        (None, "cyclone", "Cyclone missile launcher"),
        ("hulk-2", "flamer", "Heavy flamer"),
        (None, "look out sir", "Look Out Sir"),
        ("hulk-2", "mission", "The Brood Nest"),
        ("hulk-2", "purestrain", "Genestealer"),
        ("hulk-hive", "genestealer", "Purestrain"),
    ],
)
def test_a_topic_is_found_by_the_words_that_people_use(here, typed, title):
    assert book(here).screen(typed).text.startswith(f"## {title} (Space Hulk)\n")


def test_every_suggestion_leads_to_its_own_topic():
    suggestions = book().suggestions("")
    assert len(suggestions) == len(topics(list(shipped().values()), None))
    for shown, value in suggestions.items():
        assert book().screen(shown).text.startswith(f"## {value}\n")


def test_the_guide_offers_only_topics_that_exist():
    for topic in TOPICS:
        assert book().screen(topic.label).text.startswith(f"## {topic.label} (Space Hulk)\n")


def test_a_fighter_and_a_weapon_are_told_as_the_game_here_plays_them():
    assert "save 2+" in book("hulk-hive").screen("Terminator").text
    assert "save" not in book("hulk-2").screen("Terminator").text
    assert "2D6 on 6+" in book("hulk-2").screen("storm bolter").text
    assert "Hybrid 4+" in book("hulk-chaos").screen("storm bolter").text
    assert "`needs`" not in book().screen("Dreadnought").text


def test_the_rules_quote_the_figures_that_the_game_began_with():
    content = shipped()["hulk-2"]
    figures = replace(content.figures, rules=replace(content.figures.rules, overwatch_range=9))
    older = Book(topics([content], replace(content, figures=figures)))
    assert "within 9 squares" in older.screen("overwatch").text


@pytest.mark.parametrize("typed", ["banana", "", "!?"])
def test_a_word_that_is_not_in_the_rules_is_refused_with_a_way_on(typed):
    with pytest.raises(Refused, match="pick from the list"):
        book().screen(typed)
