"""The command line. Its commands and flags are a public contract; see docs/command-line.md."""

import errno
import json
import os
import sys
from collections.abc import Sequence

from discotool.cli.arguments import build_parser
from discotool.cli.commands import COMMANDS
from discotool.cli.launching import open_window
from discotool.cli.path_arguments import expand_patterns
from discotool.cli.progress_bar import ProgressBar
from discotool.cli.wording import OPTIONS
from discotool.corpus.disk.sharing import explained
from discotool.corpus.errors import DiscotoolError, worded
from discotool.project import faults, streams
from discotool.project.reports import Report


def main(argv: Sequence[str] | None = None) -> int:
    streams.prepare()
    arguments = build_parser().parse_args(argv)
    try:
        expand_patterns(arguments)
        if arguments.command in (None, "open", "demo"):
            demo = arguments.command == "demo"
            return open_window(arguments.project, demo=demo, from_desktop=arguments.from_desktop)
        with ProgressBar() as progress:
            report = COMMANDS[arguments.command](arguments, progress)
        _show(report, as_json=arguments.json)
    except DiscotoolError as error:
        print(f"discotool: {error.worded(OPTIONS)}", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"discotool: {explained(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("discotool: Stopped. The work that had already finished is saved.", file=sys.stderr)
        return 1
    except Exception as error:
        faults.record(error)
        print(f"discotool: {faults.summary(error)} The details are in {faults.log_path()}.", file=sys.stderr)
        return 1
    return int(report.failed)


def _show(report: Report, *, as_json: bool) -> None:
    summary = worded(report.summary, OPTIONS)
    warnings = [worded(warning, OPTIONS) for warning in report.warnings]
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
    if report.listing and not as_json:
        _print("\n".join([*report.listing, ""]))
    if report.failed:
        print(f"discotool: {summary}", file=sys.stderr)
        if not as_json:
            return
    _print(json.dumps(report.as_dict() | {"warnings": warnings}) if as_json else summary)


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        # A reader such as `more` has stopped early. Windows calls that an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        # Python would fail again on what is left, as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
