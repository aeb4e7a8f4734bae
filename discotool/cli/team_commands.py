"""The commands for several annotators' work."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from discotool.corpus.progress import Progress
from discotool.corpus.team.layers import GOLD
from discotool.corpus.text.documents import SPLITS
from discotool.project import commands
from discotool.project.file.opening import open_project
from discotool.project.reports import Report
from discotool.project.statistics.narrowing import Narrowing
from discotool.project.team import adjudicating, agreement, annotators, guidelines, merging


def add_arguments(command: Callable[..., ArgumentParser]) -> None:
    own = command("annotator", "list the annotators, or choose whose layer is edited", "project")
    own.add_argument("name", nargs="?", metavar="NAME", help="a new name starts an empty layer")
    own.add_argument("--rename", action="store_true", help="give NAME to the present annotator instead")

    own = command("handout", "write a small project for one annotator", "project", "out")
    own.add_argument("--annotator", required=True, metavar="NAME")
    _documents(own)
    own.add_argument("--rows", type=rows, metavar="A-B", help="a slice of the queue, by its rows' numbers")
    own.add_argument("--blind", action="store_true", help="without suggestions")
    own.add_argument(
        "--check",
        nargs="?",
        const=GOLD,
        metavar="WHOSE",
        help="to check this annotator's work; default: the gold",
    )

    own = command(
        "feedback", "write the rulings on one annotator's work into a file for them", "project", "out"
    )
    own.add_argument("--annotator", required=True, metavar="NAME")
    _documents(own)

    own = command("guidelines", "show the team's text and examples for each sense, or write one", "project")
    own.add_argument("sense", nargs="?", metavar="SENSE")
    own.add_argument("--text", help="the team's text for SENSE; an empty one removes it")

    own = command("merge", "take in other projects or PDTB folders with the same texts", "project")
    own.add_argument("others", type=Path, nargs="+", metavar="OTHER")
    own.add_argument("--annotator", metavar="NAME", help="default: as in the file, or a folder's name")
    own.add_argument("--encoding", default="utf-8", help="of a PDTB folder; default: utf-8")
    own.add_argument("--preview", action="store_true", help="say what would change, and change nothing")
    own.add_argument(
        "--take", metavar="WHICH", help="answers the merge's questions: all, none, or numbers such as 1,3"
    )

    own = command("agreement", "compare the annotators", "project")
    whom = own.add_mutually_exclusive_group()
    whom.add_argument("--annotators", nargs="+", default=[], metavar="NAME", help="default: all")
    whom.add_argument("--trainee", metavar="NAME", help="score this annotator against the gold")
    add_narrowing(own)

    own = command(
        "adjudicate", "count the cases to settle, or take the agreed ones as gold", "project", writes=True
    )
    what = own.add_mutually_exclusive_group()
    what.add_argument("--agreed", action="store_true", help="copy what all agree on to the gold")
    what.add_argument("--agenda", type=Path, metavar="FILE", help="write the open cases: .md, .csv or .xlsx")


def add_narrowing(own: ArgumentParser) -> None:
    own.add_argument("--split", choices=SPLITS, help="default: all")
    _documents(own)
    own.add_argument(
        "--where",
        type=fact,
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="only documents with this metadata, language or role (original or translation)",
    )
    own.add_argument(
        "--by", metavar="KEY", help="apart for each value: split, document, language, role or metadata"
    )


def narrowing(a: Namespace) -> Narrowing:
    return Narrowing(a.split, a.documents, dict(a.where))


def _documents(own: ArgumentParser) -> None:
    own.add_argument(
        "--documents", nargs="+", default=[], metavar="DOCUMENT", help="names or numbers; default: all"
    )


def fact(text: str) -> tuple[str, str]:
    key, value = text.split("=", 1)
    return key.strip(), value.strip()


def rows(text: str) -> range:
    first, last = map(int, text.split("-"))
    return range(first, last + 1)


def _annotator(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        if a.name is not None:
            (annotators.rename if a.rename else annotators.work_as)(project, a.name)
        return annotators.describe(project)


def _handout(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        return commands.hand_out(
            project, a.out, a.annotator, a.documents, a.rows, blind=a.blind, check=a.check
        )


def _feedback(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        return commands.feedback(project, a.out, a.annotator, a.documents)


def _guidelines(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        return guidelines.report(project, a.sense, a.text)


def _merge(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        take = None if a.take is None else merging.read_take(a.take)
        return merging.merge(
            project,
            a.others,
            progress,
            annotator=a.annotator,
            encoding=a.encoding,
            preview=a.preview,
            take=take,
        )


def _agreement(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        return agreement.report(project, a.annotators, a.trainee, progress, narrowing(a), a.by)


def _adjudicate(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        if a.agenda:
            return adjudicating.export_agenda(project, a.agenda, progress, overwrite=a.overwrite)
        return (adjudicating.take_agreed if a.agreed else adjudicating.overview)(project, progress)


COMMANDS = {
    "annotator": _annotator,
    "handout": _handout,
    "feedback": _feedback,
    "guidelines": _guidelines,
    "merge": _merge,
    "agreement": _agreement,
    "adjudicate": _adjudicate,
}
