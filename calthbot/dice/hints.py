"""Where a roll could have been meant another way, a line that names the form for that."""

import re
from collections.abc import Iterator

from calthbot.dice import targets
from calthbot.dice.expression import Bracket, Expression, Target
from calthbot.dice.notation import tidied, works

_MOST = 2
_FEW_DICE = 3


def hints(expression: Expression) -> list[str]:
    text = tidied(expression.notation)
    found = [*_other_bots(text, expression), *_other_reading(text, expression)]
    return [f"{words}, type `{form}`." for words, form in found if works(form)][:_MOST]


def _other_bots(text: str, expression: Expression) -> Iterator[tuple[str, str]]:
    pool, target = expression.scoring[0], expression.target
    if m := re.fullmatch(r"(\d+d\d+) ?([-+]) ?(\d+) d(\d+)", text):
        yield f"`{m[3]} d{m[4]}` is more dice. To drop the lowest", f"{m[1]}dl{m[4]}{m[2]}{m[3]}"
    if m := re.fullmatch(r"([-+]) ?1?(d20)\b(.*)", text):
        name, keep = ("advantage", "kh1") if m[1] == "+" else ("disadvantage", "kl1")
        yield f"That is one d20. For {name}", f"2{m[2]}{keep}{m[3].replace(' ', '')}"
    if m := re.fullmatch(r"(\d+d\d+)d([36])", text):
        yield "That drops dice. To roll for the number of dice", f"({m[1]})d{m[2]}"
    if m := re.fullmatch(r"(\d+\+) (\d*d\d+)", text):
        yield "That adds the number. To make it a target", f"{m[2]} {m[1]}"
    if m := re.fullmatch(r"(\d*d\d+\S*) x ?(\d+)", text):
        yield f"That multiplies. To roll it {m[2]} times", f"{m[2]}x {m[1]}"
    if m := re.fullmatch(r"(\d*d(\d+))x\2", text):
        yield "That multiplies. To explode", f"{m[1]}!"
    if expression.label and text.endswith(" !"):
        yield "The `!` explodes dice. For a plain roll with a label", f"{text[:-2]} # label"
    if m := re.fullmatch(r"(.*[\d ])r(\d+\b.*)", text):
        yield "`r` re-rolls once. To re-roll until they are gone", f"{m[1]}rr{m[2]}"
    if m := re.fullmatch(r"(.*(?:r[or]?|e)[<>])((\d+).*)", text):
        yield f"That leaves out {m[3]}s. To include them", f"{m[1]}={m[2]}"
    if target and (m := re.fullmatch(r"(\d*d\d+)!(>=?)\d+", text)):
        faces = range(target.number + (m[2] == ">"), pool.highest + 1)[:10]
        form = f"e{m[2]}{target.number}" if faces[3:] else "".join(f"e{face}" for face in faces)
        if faces[1:]:
            yield f"Only {pool.highest}s explode. To explode on {faces[0]} or more", m[1] + form
    elif expression.counts_successes and (m := re.fullmatch(r"(\d*d\d+[<>])(\d+)", text)):
        yield f"A {m[2]} is not a success. To count it", f"{m[1]}={m[2]}"


def _other_reading(text: str, expression: Expression) -> Iterator[tuple[str, str]]:
    """The total where dice were counted, and dice where the total was tested."""
    target = expression.target
    typed = re.fullmatch(r"(\d+ ?x ?)?([^<>=]+?)(?: \d+ ?\+| ?[<>=]+ ?\d+)", text)
    if not (target and typed) or isinstance(expression.body, Bracket) or "cs" in text:
        return
    repeat, dice, test = typed[1] or "", typed[2], f"{target.compare}{target.number}"
    pools = expression.scoring
    if target.on_total:
        if _a_die_could_pass(target, expression) and target.compare in (">=", ">"):
            yield "The total is tested. To count each die instead", f"{repeat}{dice} cs{test}"
    elif (
        1 < sum(len(pool.kept(pool.count)) for pool in pools) <= _FEW_DICE
        and not any(pool.explode for pool in pools)
        and targets.is_in_doubt(target, expression.body)
    ):
        yield "Each die is counted. To test the total instead", f"{repeat}({dice}){test}"


def _a_die_could_pass(target: Target, expression: Expression) -> bool:
    counting = targets.aimed(Target(target.compare, target.number), expression.body, each_die=True)
    return any(counting.met_by(pool.highest) for pool in expression.scoring)
