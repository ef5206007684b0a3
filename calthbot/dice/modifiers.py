"""Keeping, dropping, re-rolling and exploding, as they are applied to a pool."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from calthbot.dice.expression import DiceError, Keep, Kind, Pool, Target

_MOST_FACES = 100
_FIELDS = {"ro": "reroll_once", "rr": "reroll_always", "e": "explode", "!!": "explode"}


@dataclass(frozen=True, slots=True)
class OnFaces:
    """`code` is ro, rr, e or !!. Without tests, it is for the top face."""

    code: str
    tests: tuple[Target, ...] = ()
    passing: bool = True
    """Whether it is for the faces that pass a test, or those that fail it."""


Modifier = Keep | OnFaces


def modified(pool: Pool, modifiers: Iterable[Modifier]) -> Pool:
    for modifier in modifiers:
        if pool.kind is Kind.CALTH:
            raise DiceError(f"Calth dice have no numbers, so {modifier.code} cannot apply", "6c")
        pool = _keeping(pool, modifier) if isinstance(modifier, Keep) else _marked(pool, modifier)
    if len(pool.reroll_always) == pool.sides:
        raise DiceError("every face would be re-rolled, for ever", "d6rr1")
    if len(pool.reroll_always | pool.explode) == pool.sides:
        raise DiceError("every die would explode, for ever", "d6!")
    if clash := pool.reroll_always & (pool.explode | pool.reroll_once):
        why = f"a {min(clash)} is always re-rolled, so nothing else can happen to it"
        raise DiceError(why, "d6rr1ro2")
    return pool


def _keeping(pool: Pool, keep: Keep) -> Pool:
    there, drops = len(pool.kept(pool.count)), keep.code.startswith("d")
    if not 1 <= keep.count <= there - drops:
        raise DiceError(
            f"{keep.code}{keep.count} cannot {'drop' if drops else 'keep'} {keep.count} of "
            f"{there} dice",
            f"4d6{keep.code}{1 if drops else 3}",
            # `d3d6` is read as dropping six dice.
            *[f"({pool.count}d{pool.sides})d{keep.count}"] * (keep.code == "dl" and keep.count > 2),
        )
    return replace(pool, keeps=(*pool.keeps, keep))


def _marked(pool: Pool, mark: OnFaces) -> Pool:
    tests, name = mark.tests or (Target("=", pool.highest),), _FIELDS[mark.code]
    faces = getattr(pool, name).union(*(_faces(pool, mark, test) for test in tests))
    return replace(pool, compounds=pool.compounds or mark.code == "!!", **{name: faces})


def _faces(pool: Pool, mark: OnFaces, test: Target) -> set[int]:
    example = "10d6e6" if mark.code == "e" else f"10d6{mark.code}1"
    if test.compare == "=" and mark.passing:
        faces = {test.number} if pool.has(test.number) else set()
    elif pool.sides > _MOST_FACES:
        raise DiceError(f"on a die of over {_MOST_FACES} sides, name each face", example)
    else:
        every = map(pool.face, range(pool.sides))
        faces = {face for face in every if test.met_by(face) is mark.passing}
    if not faces and mark.passing:
        typed = f"{mark.code}{'' if test.compare == '=' else test.compare}{test.number}"
        raise DiceError(f"{typed} names a face that the die does not have", example)
    return faces
