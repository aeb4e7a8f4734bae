"""The command line. Its commands and flags are a public contract; see docs/command-line.md."""

import json
import sys
from collections.abc import Sequence

from discotool.cli.arguments import build_parser
from discotool.cli.commands import COMMANDS
from discotool.cli.progress_bar import ProgressBar
from discotool.corpus.errors import DiscotoolError


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    try:
        if arguments.command in (None, "open", "demo"):
            from discotool.gui.application import run

            return run(arguments.project, demo=arguments.command == "demo")
        with ProgressBar() as progress:
            report = COMMANDS[arguments.command](arguments, progress)
    except (DiscotoolError, OSError) as error:
        print(f"discotool: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("discotool: Stopped. Whatever was finished is saved.", file=sys.stderr)
        return 1
    for warning in report.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    if arguments.json:
        print(json.dumps(report.as_dict()))
    else:
        # A Windows pipe cannot hold every character.
        encoding = sys.stdout.encoding or "utf-8"
        print(report.summary.encode(encoding, "replace").decode(encoding))
    return 0
