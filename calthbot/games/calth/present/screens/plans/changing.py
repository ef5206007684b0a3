"""Giving one step a condition, an else or a card, by taps."""

from calthbot.core.screen import Button, Menu, Screen
from calthbot.core.words import sentence
from ....players.plans import Intent, Plan, Step
from ....rules.game import View
from ...reading import deeds
from ...reading.conditions import condition_text, read_condition, usual_conditions
from ...reading.steps import attacks
from ...wording.report import alt_text
from . import words
from .adding import HOME
from .drawing import drawn
from .edits import NONE, before

_MOST_OPTIONS = 25


def screen(view: View, plan: Plan, id: int) -> Screen:
    step = {step.id: step for step in plan.steps}[id]
    trial, here = before(view, plan, step), f"set {id}"
    menus = [_conditions(trial, step, here), _elses(step, here), _cards(trial, step, here)]
    extras = []
    if step.stance and step.intent is Intent.ADVANCE:
        label = f"{'☑' if step.march else '☐'} March on into later rounds"
        extras.append(Button(label, f"plan {here} march {'off' if step.march else 'on'}"))
    return Screen(
        f"**Step {plan.steps.index(step) + 1}.** {words.step_text(view, step)}",
        drawn(view, plan),
        alt_text(view, None),
        "-# The else is played if the condition fails, or if the step cannot be made. With no "
        "else, a step whose condition fails is skipped.",
        menus=[menu for menu in menus if menu.options[1:]],
        extras=extras,
        footer=[HOME],
    )


def _conditions(trial: View, step: Step, here: str) -> Menu:
    options, current = [Button("Always", f"plan {here} when {NONE}")], ""
    for text in usual_conditions(trial, step, attacks(step))[: _MOST_OPTIONS - 1]:
        condition = read_condition(trial, step.models, text)
        options.append(
            Button(sentence(condition_text(trial, condition)), f"plan {here} when {text}")
        )
        current = options[-1].route if condition == step.condition else current
    return Menu("Only if…", options, current)


def _elses(step: Step, here: str) -> Menu:
    options = [
        Button("No else", f"plan {here} else {NONE}"),
        Button("Else skip this step", f"plan {here} else skip"),
    ]
    if step.models and not step.is_card:
        options += [
            Button("Else shoot the best target", f"plan {here} else {Intent.FIRE}"),
            Button("Else assault the best target", f"plan {here} else {Intent.ASSAULT}"),
            Button("Else close and assault", f"plan {here} else {Intent.CLOSE}"),
            Button("Else move toward…", f"plan goal - {here} else {Intent.ADVANCE}"),
        ]
    return Menu("Or else…", options)


def _cards(trial: View, step: Step, here: str) -> Menu:
    ids = deeds.cards_for(trial, step.intent) if step.intent else []
    cards = [trial.content.cards[id] for id in ids[: _MOST_OPTIONS - 1]]
    options = [
        Button(f"With {card.name}", f"plan {here} card {card.id}", note=card.text)
        for card in cards
        if not card.is_plain
    ]
    return Menu("With a card…", [Button("No card", f"plan {here} card {NONE}"), *options])
