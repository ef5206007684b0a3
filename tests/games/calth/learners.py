"""Tutorial games below Discord, in which each lesson is checked against the real panel.

`python -m tests.games.calth.learners GAMES` prints the figures in docs/performance.md.
"""

import random
import re
import sys
from collections import Counter
from dataclasses import replace

from calthbot.chat.layout import Address, view_for
from calthbot.core.people import SEATS
from calthbot.core.screen import Screen
from calthbot.games.calth.content.library import TUTORIAL
from calthbot.games.calth.players.random_player import random_answer
from calthbot.games.calth.players.recruit import recruit_answer
from calthbot.games.calth.present.screens.lessons import next_lesson
from calthbot.games.calth.present.wording.tutorial import LEARNER, Subject
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.table.challenge import Challenge
from calthbot.store.games import Status
from calthbot.table.hall import new_game
from tests.limits import walk

ME = 7001
SHOWS = {
    "moving": lambda last, presses: re.match(r"(Run |Advance )?[A-Z]\d", last),
    "risk": lambda last, presses: re.match(r"(Run |Advance )?[A-Z]\d", last),
    "shooting": lambda last, presses: "Shoot" in presses and "to kill" in last,
    "cards": lambda last, presses: "With Precision Strike" in presses,
    "Pinning": lambda last, presses: "Pins" in last,
    "Assault": lambda last, presses: "Assault" in presses and "to lose" in last,
}
"""What the buttons that a lesson asks for must say."""


def on_show(screen):
    """The routes of its buttons by label, as Discord is sent them."""
    parts = walk(view_for(screen, Address()).to_components())
    return {p["label"]: p["custom_id"].split(":", 4)[4] for p in parts if p["type"] == 2}


def obey(table, screen):
    """Press what is asked for until it makes a move. Returns that, or None if it cannot be done."""
    presses, subject = [], subject_of(screen)
    if subject == "risk" and not screen.route and "risk" not in "".join(on_show(screen)):
        return None
    while isinstance(screen, Screen):
        asked = re.search(r"Press \*\*(.+)\*\*", screen.caption)
        if not asked or asked[1] not in on_show(screen) or len(presses) > 4:
            return None
        presses.append(asked[1])
        screen = table.follow(ME, on_show(screen)[asked[1]].split())
    is_legal = table.play.fault(LEARNER, screen) is None
    is_apt = subject is None or SHOWS[subject](presses[-1], " ".join(presses))
    return screen if is_legal and is_apt else None


def subject_of(screen):
    found = re.search(r"Lesson \d of \d: (\w+)", screen.text)
    return found and found[1]


def play(seed, obedience):
    """Counts what was asked, what could not be done, and each subject that was met."""
    wish = Challenge(1, 2, ME, SEATS["recruit"], LEARNER, TUTORIAL).invitation()
    table, rng, tally = new_game(wish, lambda: 0), random.Random(seed), Counter()
    table.saved = replace(table.saved, status=Status.LIVE)
    while decision := table.play.roll_on(rng):
        view, answer = table.view(decision.side), None
        if decision.side is LEARNER and decision.question is Question.ACTIVATE:
            lesson = next_lesson(view, table.play.game.events)
            table.lesson, table.lesson_path = lesson.text, lesson.path
            screen = table.follow(ME, [])
            tally[subject_of(screen) or "whole game" * ("whole game" in screen.text)] = 1
            if subject_of(screen) or "Press" in screen.caption:
                answer = obey(table, screen)
                tally.update(asked=1, impossible=answer is None)
            if rng.random() >= obedience:
                answer = random_answer(view, decision, rng)
        table.play.answer(decision.side, answer or recruit_answer(view, decision, rng))
    tally["all six"] = all(tally[subject.value] for subject in Subject)
    tally["won"] = table.result == LEARNER
    return tally


if __name__ == "__main__":
    for obedience in (1, 0.5, 0):
        games = (play(seed, obedience) for seed in range(int(sys.argv[1])))
        total = sum(games, Counter())
        figures = ("asked", "impossible", "all six")
        print(f"obeys {obedience:.0%}:", {name: total[name] for name in figures})
