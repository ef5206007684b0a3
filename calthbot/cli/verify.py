"""`verify`."""

import json
from argparse import Namespace
from dataclasses import asdict

from calthbot.core.failure import Failure
from calthbot.core.words import count
from calthbot.table import archive
from calthbot.table.ruleset import Unverified


def verify(options: Namespace) -> None:
    from calthbot.app import rulesets

    try:
        found = archive.check(options.file.read_bytes(), rulesets(), options.hash)
    except OSError as error:
        raise Failure(f"{options.file} cannot be read: {error.strerror}") from None
    except Unverified as reason:
        raise Failure(f"{options.file} is not verified. {reason}") from None
    if options.json:
        print(json.dumps({"verified": True} | asdict(found)))
        return
    undone = f" ({found.undone} of them undone)" if found.undone else ""
    print(f"Verified: all {count(found.results, 'result')}{undone} come from the secret.")
    if found.rolls is None:
        print("The file says that real dice were used, so NONE of its rolls was checked.")
    else:
        print(f"The {count(found.rolls, 'roll')} that the game showed are those results, in order.")
    print("Its moves and result are not checked: compare those with `/log`.")
    if not options.hash:
        print(f"Compare this with the hash in the game's first post: {found.hash}")
