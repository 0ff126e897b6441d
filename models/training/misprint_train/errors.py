import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence


class InputError(Exception):
    """A fault in the user's flags or files. Its message is one line."""


def run_command(parser: ArgumentParser, run: Callable[[Namespace], None], arguments: Sequence[str] | None) -> int:
    """Gives the exit status, and reports the user's faults without a traceback."""
    try:
        run(parser.parse_args(arguments))
    except (InputError, OSError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2
    return 0
