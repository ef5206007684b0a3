"""Actions that take a screen to make up: volleys, morphs, psychic powers and Lightning Arc."""

from collections.abc import Sequence

from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import count, sentence
from ....rules import guns, options
from ....rules.answers import Cast, Morph, Shoot, Volley
from ....rules.squares import Square
from ...wording import names
from . import chances, labels, likely, marks
from .moves import Activation, Move
from .sitting import MOST_OPTIONS, Sitting, lines

_MORE_THAN_A_DOOR = 0.02


def buttons(activation: Activation) -> list[Button]:
    """One for each that the piece could use now."""
    view, id, found = activation.view, activation.piece.id, list[Button]()
    for move in activation.deeds(activation.stay):
        match move.action:
            case Volley():
                found.append(Button("Volley…", f"volley {id}"))
            case Morph():
                found.append(Button("Morph…", f"morph {id}"))
            case Cast(_, power, target) if target:
                found.append(Button(f"{view.figures.powers[power].name}…", f"power {id} {power}"))
            case Cast():
                found.append(labels.button(activation, move))
            case Shoot(_, weapon, _, also) if also:
                found.append(Button(f"{names.weapon(view, weapon)}…", f"arc {id} {weapon}"))
    return list(dict.fromkeys(found))


def volley(sitting: Sitting, id: str, chosen: Sequence[str]) -> Screen:
    """With no weapons chosen, it offers the fullest volley at each cost."""
    activation, view = Activation(sitting, id), sitting.view
    deeds = activation.deeds(activation.stay)
    moves = [move for move in deeds if isinstance(move.action, Volley)]
    if chosen:
        moves = list(filter(None, [activation.then(activation.stay, Volley(id, tuple(chosen)))]))
    shots = _best_shots(activation, deeds)
    aims = {weapon: _aim(move) for weapon, move in shots.items()}
    weapons = [
        Button(
            f"{names.weapon(view, weapon)} · {view.weapon(weapon).ap} AP",
            f"volley {id} {weapon}",
            note=aims.get(weapon, "No target"),
        )
        for weapon in guns.weapons(view, activation.piece)
        if activation.then(activation.stay, Volley(id, (weapon,)))
    ]
    picked = [f"volley {id} {weapon}" for weapon in chosen]
    return sitting.screen(
        f"**{names.piece(view, activation.piece)}: a volley**\n"
        "Pay for the dearest weapon. Each may then fire for that many AP, one gun after another.",
        marks.around(sitting, activation, list(shots.values()), []),
        caption=lines(*(f"**{sentence(names.weapon(view, w))}** {aim}" for w, aim in aims.items()))
        or "No weapon has a target. Each mount fires only in its own arc.",
        choices=[_volley(activation, move, aims) for move in moves],
        menus=[Menu("Choose the weapons…", weapons, many=True, chosen=picked)] if weapons else [],
        footer=[Button("Back", f"piece {id}")],
    )


def _best_shots(activation: Activation, deeds: Sequence[Move]) -> dict[str, Move]:
    """For each weapon that is worth firing."""
    best = dict[str, Move]()
    for move in likely.ranked(activation, deeds):
        shot = move.action
        if isinstance(shot, Shoot) and chances.worth(activation, move) > _MORE_THAN_A_DOOR:
            best.setdefault(shot.weapon, move)
    return best


def _aim(move: Move) -> str:
    assert isinstance(move.action, Shoot)
    return f"at {move.action.target}: {chances.of_several(move)}"


def _volley(activation: Activation, move: Move, aims: dict[str, str]) -> Button:
    """It is green only if some weapon in it has a target."""
    assert isinstance(move.action, Volley)
    view = activation.view
    ready = len({view.figures.gun(weapon) for weapon in move.action.weapons if weapon in aims})
    bearing = f"{count(ready, 'gun')} on target" if ready else "no target"
    label = f"Volley · {labels.cost(activation, move)} · {bearing}"
    return Button(label, activation.route(move), Tone.GO if ready else Tone.PLAIN)


def morph(sitting: Sitting, id: str) -> Screen:
    activation, view = Activation(sitting, id), sitting.view
    deeds = activation.deeds(activation.stay)
    who, gun = names.piece(view, activation.piece), labels.carried(view, activation.piece)
    return sitting.screen(
        f"**{who}** has the {gun}. What is it to become?\n-# `/rules` has each weapon's dice.",
        marks.around(sitting, activation, [], []),
        choices=labels.buttons(activation, (m for m in deeds if isinstance(m.action, Morph))),
        footer=[Button("Back", f"piece {id}")],
    )


def cast(sitting: Sitting, id: str, power: str) -> Screen:
    activation, view = Activation(sitting, id), sitting.view
    marines = likely.goals(view, activation.piece)
    moves = {
        move.action.target: move
        for move in activation.deeds(activation.stay)
        if isinstance(move.action, Cast) and move.action.power == power
    }
    squares = sorted(moves, key=lambda square: likely.distance(view, square, marines))
    figures = view.figures.powers[power]
    return sitting.screen(
        f"**{figures.name}** {figures.text}\nThe squares nearest to the Marines come first.",
        sitting.picture([activation.piece.square, *squares], 1, targets=marks.named(squares)),
        choices=labels.buttons(activation, (moves[square] for square in squares)),
        footer=[Button("Back", f"piece {id}")],
    )


def arc(sitting: Sitting, id: str, weapon: str, chosen: Sequence[Square]) -> Screen:
    """A weapon with several targets."""
    activation, view = Activation(sitting, id), sitting.view
    most, here = view.weapon(weapon).targets, f"arc {id} {weapon}"
    shots = (shot for shot in options.shots(view, activation.piece) if shot.weapon == weapon)
    squares = [shot.target for shot in shots][:MOST_OPTIONS]
    aimed = list(chosen or squares)[:most]
    move = activation.then(activation.stay, Shoot(id, weapon, aimed[0], tuple(aimed[1:])))
    moves = [move] if move else []
    targets = [Button(f"{names.piece(view, view.at[s])} at {s}", f"{here} {s}") for s in squares]
    return sitting.screen(
        f"**{names.weapon(view, weapon)}** strikes up to {most} targets, seen or not.",
        marks.around(sitting, activation, moves, []),
        caption=f"⚠ Only the first {most} that you chose are aimed at." if chosen[most:] else "",
        choices=labels.buttons(activation, moves),
        menus=[Menu("Targets…", targets, many=True, chosen=[f"{here} {s}" for s in aimed])],
        footer=[Button("Back", f"piece {id}")],
    )
