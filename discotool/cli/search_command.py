"""The command that lists words or connectives in context."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing

from discotool.corpus.progress import Progress
from discotool.corpus.relations.reviews import Status
from discotool.project.file.opening import open_project
from discotool.project.reports import Report
from discotool.project.search import reporting


def add_arguments(command: Callable[..., ArgumentParser]) -> None:
    parser = command("search", "list words, connectives or relations in context", "project")
    parser.add_argument(
        "text",
        nargs="?",
        metavar="TEXT",
        help="whole words, in which * stands for the rest of a word. With a connective, sense, type or "
        "annotator, they must be in the same sentence",
    )
    parser.add_argument("--connective", metavar="WORDS", help="only this connective, in any of its variants")
    parser.add_argument("--sense", help="only this sense and those under it, such as Cause")
    parser.add_argument("--type", help="only this type of relation, such as Explicit")
    whose = parser.add_mutually_exclusive_group()
    whose.add_argument("--annotator", metavar="NAME", help="only this annotator's relations")
    whose.add_argument("--suggested", action="store_true", help="only undecided suggestions")
    parser.add_argument(
        "--status", choices=[status.value for status in Status], help="only in sentences with this status"
    )
    parser.add_argument("--lang", help="only in this language; default: all")


def search(a: Namespace, progress: Progress) -> Report:
    request = reporting.SearchRequest(
        text=a.text,
        connective=a.connective,
        sense=a.sense,
        type=a.type,
        annotator=a.annotator,
        suggested=a.suggested,
        status=a.status,
        language=a.lang,
    )
    with closing(open_project(a.project)) as project:
        return reporting.search(project, request, progress)
