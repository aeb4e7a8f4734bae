"""The command that checks the annotations against the rules."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing

from discotool.cli import team_commands
from discotool.corpus.progress import Progress
from discotool.project.file.opening import open_project
from discotool.project.reports import Report
from discotool.project.validation import reporting


def add_arguments(command: Callable[..., ArgumentParser]) -> None:
    parser = command(
        "validate",
        "check the annotations against the rules; the exit status is 1 if there is an error",
        "project",
    )
    team_commands.add_narrowing(parser)
    parser.add_argument(
        "--annotator", metavar="NAME", help="check this annotator's own work instead of the gold"
    )
    parser.add_argument(
        "--ask-the-model",
        action="store_true",
        help="also list the labels that the model doubts, which is slow",
    )
    for way in ("off", "on"):
        parser.add_argument(
            f"--{way}",
            action="append",
            default=[],
            metavar="RULE",
            help=f"first turn this rule {way}, for the whole project; can be repeated",
        )


def validate(a: Namespace, progress: Progress) -> Report:
    request = reporting.ValidateRequest(
        narrowing=team_commands.narrowing(a),
        by=a.by,
        annotator=a.annotator,
        ask_the_model=a.ask_the_model,
        on=a.on,
        off=a.off,
    )
    with closing(open_project(a.project)) as project:
        return reporting.validate(project, request, progress)
