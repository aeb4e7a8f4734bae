"""The commands for several annotators' work."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from discotool.corpus.progress import Progress
from discotool.corpus.team.layers import GOLD
from discotool.corpus.text.splits import SPLITS
from discotool.project import commands
from discotool.project.documents.narrowing import Narrowing
from discotool.project.file import annotators
from discotool.project.file.opening import open_project
from discotool.project.reports import Report
from discotool.project.team import adjudicating, agreement, guidelines, merging


def add_arguments(command: Callable[..., ArgumentParser]) -> None:
    parser = command(
        "annotator", "list the annotators, or choose whose annotations you are editing", "project"
    )
    parser.add_argument(
        "name",
        nargs="?",
        metavar="NAME",
        help="the annotator to work as; a new name starts with no annotations",
    )
    parser.add_argument(
        "--rename", action="store_true", help="rename the current annotator to NAME instead of switching"
    )

    parser = command(
        "handout", "write a small project for one annotator to work on and send back", "project", "out"
    )
    parser.add_argument(
        "--annotator", required=True, metavar="NAME", help="the annotator who will get the file"
    )
    _documents(parser)
    parser.add_argument(
        "--rows",
        type=rows,
        metavar="A-B",
        help="hand out rows A to B of the queue, as numbered by the queue command",
    )
    parser.add_argument(
        "--blind", action="store_true", help="leave out all suggestions, so that the annotator works unaided"
    )
    parser.add_argument(
        "--check",
        nargs="?",
        const=GOLD,
        metavar="WHOSE",
        help="have the annotator check existing work: that of the annotator WHOSE, or the gold if you "
        "give no name",
    )

    parser = command(
        "feedback", "write a file that shows an annotator how their work was adjudicated", "project", "out"
    )
    parser.add_argument(
        "--annotator", required=True, metavar="NAME", help="the annotator who will get the feedback"
    )
    _documents(parser)

    parser = command(
        "guidelines", "show the team's guideline and examples for each sense, or set a guideline", "project"
    )
    parser.add_argument(
        "sense",
        nargs="?",
        metavar="SENSE",
        help="a sense's full name; default: every sense that has a guideline or an example",
    )
    parser.add_argument("--text", help="set the guideline for SENSE; an empty text removes it")

    parser = command(
        "merge",
        "merge in the annotations of other projects or PDTB folders that have the same texts",
        "project",
    )
    parser.add_argument(
        "others",
        type=Path,
        nargs="+",
        metavar="OTHER",
        help="a returned hand-out, another project, or a PDTB folder",
    )
    parser.add_argument(
        "--annotator",
        metavar="NAME",
        help="the annotator who did the work; default: the name stored in the project file, or the PDTB "
        "folder's name",
    )
    parser.add_argument(
        "--encoding", default="utf-8", help="the text encoding of a PDTB folder; default: utf-8"
    )
    parser.add_argument(
        "--preview", action="store_true", help="show what the merge would change, without changing anything"
    )
    parser.add_argument(
        "--take",
        metavar="WHICH",
        help="where the merge lists conflicts, which of them to take from the other file: all, none, "
        "or their numbers, such as 1,3",
    )

    parser = command("agreement", "measure the agreement between annotators", "project")
    whom = parser.add_mutually_exclusive_group()
    whom.add_argument(
        "--annotators",
        nargs="+",
        default=[],
        metavar="NAME",
        help="the annotators to compare; default: all but checkers and second copies",
    )
    whom.add_argument("--trainee", metavar="NAME", help="score this annotator against the gold")
    add_narrowing(parser)

    parser = command(
        "adjudicate",
        "count the cases to adjudicate, accept the agreed cases as gold, or write an agenda",
        "project",
        writes=True,
    )
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "--agreed",
        action="store_true",
        help="copy to the gold every relation that two or more annotators agree on and nobody disputes or "
        "doubts",
    )
    what.add_argument(
        "--agenda",
        type=Path,
        metavar="FILE",
        help="write the disputed and unsure cases to a .md, .csv or .xlsx file",
    )


def add_narrowing(parser: ArgumentParser) -> None:
    parser.add_argument("--split", choices=SPLITS, help="count only this split; default: all")
    _documents(parser)
    parser.add_argument(
        "--where",
        type=fact,
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="count only documents with this value. KEY is a metadata key, language, or role (original "
        "or translation); can be repeated",
    )
    parser.add_argument(
        "--by",
        metavar="KEY",
        help="report separately for each value of KEY: split, document, language, role, or a metadata key",
    )


def narrowing(a: Namespace) -> Narrowing:
    return Narrowing(split=a.split, documents=a.documents, where=dict(a.where))


def _documents(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--documents",
        nargs="+",
        default=[],
        metavar="DOCUMENT",
        help="use only these documents, given by name or number; default: all",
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
