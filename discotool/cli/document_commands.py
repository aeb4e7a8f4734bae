"""The commands that manage documents, and undo and redo."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import closing

from discotool.corpus.progress import Progress
from discotool.corpus.text.documents import SPLITS
from discotool.corpus.text.splits import read_shares
from discotool.project import commands, history
from discotool.project.documents.document_edits import DocumentUpdate
from discotool.project.file.opening import open_project
from discotool.project.reports import Report


def add_arguments(command: Callable[..., ArgumentParser]) -> None:
    own = command("documents", "list the documents, or change or remove those given", "project")
    own.add_argument("documents", nargs="*", metavar="DOCUMENT", help="a name or a number")
    own.add_argument("--rename", metavar="NAME", help="several documents are numbered: NAME_1, NAME_2")
    own.add_argument("--lang", help="their right language")
    own.add_argument("--split", choices=SPLITS, help="their translations move too")
    own.add_argument(
        "--set",
        type=_key_and_value,
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="metadata; KEY= clears",
    )
    own.add_argument(
        "--cut-anew", action="store_true", help="into sentences and words, if no work rests on them"
    )
    own.add_argument("--remove", action="store_true", help="with all work on them; undo brings them back")
    own.add_argument(
        "--free-room",
        action="store_true",
        help="delete removed documents for good, and the undo steps up to them",
    )

    own = command("split", "deal the documents into train, dev and test, translations together", "project")
    own.add_argument(
        "--shares", default="80,10,10", metavar="A,B,C", help="of the sentences; default: 80,10,10"
    )
    own.add_argument("--seed", type=int, default=0, help="default: 0")

    command("undo", "take back the last step", "project")
    command("redo", "make the last undone step again", "project")


def _key_and_value(text: str) -> tuple[str, str]:
    key, sign, value = text.partition("=")
    if not sign:
        raise ArgumentTypeError(f"“{text}” needs a =, as in speaker=Ada")
    return key, value


def _documents(a: Namespace, progress: Progress) -> Report:
    change = DocumentUpdate(a.rename, a.lang, a.split, dict(a.set))
    with closing(open_project(a.project)) as project:
        return commands.documents(
            project, a.documents, change, remove=a.remove, free_room=a.free_room, cut_anew=a.cut_anew
        )


def _split(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        return commands.split(project, read_shares(a.shares), a.seed)


def _undo(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        return history.report_undo(project, redo=a.command == "redo")


COMMANDS = {"documents": _documents, "split": _split, "undo": _undo, "redo": _undo}
