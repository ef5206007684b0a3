"""The command line."""

import io
import sys
from collections.abc import Sequence

from calthbot.core.failure import Failure


def main(arguments: Sequence[str] | None = None) -> None:
    # Every worker process imports this module, and should not pay for the commands.
    from calthbot.cli.options import parser

    # A pack's names may have letters that the terminal lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    options = parser().parse_args(arguments)
    try:
        options.handle(options)
    except Failure as failure:
        print(f"calthbot: {failure}", file=sys.stderr)
        sys.exit(failure.status)
    except KeyboardInterrupt:
        sys.exit(130)
