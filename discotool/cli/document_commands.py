"""The commands that manage documents, and undo and redo."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import closing

from discotool.corpus.progress import Progress
from discotool.corpus.text.splits import SPLITS, read_shares
from discotool.project import commands, history
from discotool.project.documents.document_edits import DocumentUpdate
from discotool.project.file.opening import open_project
from discotool.project.reports import Report


def add_arguments(command: Callable[..., ArgumentParser]) -> None:
    parser = command("documents", "list the documents, or change or remove the ones that you name", "project")
    parser.add_argument("documents", nargs="*", metavar="DOCUMENT", help="a document's name or number")
    parser.add_argument(
        "--rename", metavar="NAME", help="rename the documents; several become NAME_1, NAME_2 and so on"
    )
    parser.add_argument("--lang", help="change the documents' language")
    parser.add_argument(
        "--split", choices=SPLITS, help="move the documents, with their translations, to this split"
    )
    parser.add_argument(
        "--set",
        type=_key_and_value,
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="set a metadata value, such as speaker=Ada; KEY= removes the key; can be repeated",
    )
    parser.add_argument(
        "--cut-anew",
        action="store_true",
        help="segment the documents into sentences and words again; skips those that are annotated, "
        "reviewed, handed out or from DISRPT files",
    )
    parser.add_argument(
        "--break-at",
        type=int,
        metavar="N",
        help="begin a new document at the document's sentence N, counted from 1; its translations are "
        "broken too",
    )
    parser.add_argument(
        "--join",
        action="store_true",
        help="append the other documents to the first, in the order given, each with its translations",
    )
    parser.add_argument(
        "--remove",
        action="store_true",
        help="remove the documents and all their annotations; undo brings them back",
    )
    parser.add_argument(
        "--free-room",
        action="store_true",
        help="permanently delete removed documents; their removal and all earlier steps can then no "
        "longer be undone",
    )

    parser = command(
        "split", "divide the documents into train, dev and test, keeping translations together", "project"
    )
    parser.add_argument(
        "--shares",
        default="80,10,10",
        metavar="A,B,C",
        help="the shares of the sentences for train, dev and test; default: 80,10,10",
    )
    parser.add_argument("--seed", type=int, default=0, help="the random seed; default: 0")

    command("undo", "undo the last change to the project", "project")
    command("redo", "redo the last change that was undone", "project")


def _key_and_value(text: str) -> tuple[str, str]:
    key, sign, value = text.partition("=")
    if not sign:
        raise ArgumentTypeError(f"“{text}” has no “=”. Write KEY=VALUE, as in speaker=Ada")
    return key, value


def _documents(a: Namespace, progress: Progress) -> Report:
    change = DocumentUpdate(name=a.rename, language=a.lang, split=a.split, metadata=dict(a.set))
    with closing(open_project(a.project)) as project:
        return commands.documents(
            project,
            a.documents,
            change,
            remove=a.remove,
            free_room=a.free_room,
            cut_anew=a.cut_anew,
            break_at=a.break_at,
            join=a.join,
        )


def _split(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        return commands.split(project, read_shares(a.shares), a.seed)


def _undo(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        return history.report_undo(project, redo=a.command == "redo")


COMMANDS = {"documents": _documents, "split": _split, "undo": _undo, "redo": _undo}
