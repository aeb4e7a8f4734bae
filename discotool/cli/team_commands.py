"""The commands for several annotators' work."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing

from discotool.cli.path_arguments import Pattern
from discotool.corpus.disk.paths import LongPath
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.team.layers import GOLD
from discotool.corpus.team.tasks import KINDS, Task, read_kind
from discotool.corpus.text.splits import SPLITS
from discotool.project import commands
from discotool.project.documents.narrowing import Narrowing
from discotool.project.file import annotators
from discotool.project.file.opening import open_project
from discotool.project.reports import Report
from discotool.project.team import (
    adjudicating,
    agreement,
    bias,
    cycles,
    guidelines,
    handing_out,
    merging,
    tracking,
)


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
    _blind_or_check(parser)

    _add_cycle_commands(command)

    parser = command(
        "feedback", "write a file that shows an annotator how their work was adjudicated", "project", "out"
    )
    whom = parser.add_mutually_exclusive_group(required=True)
    whom.add_argument("--annotator", metavar="NAME", help="the annotator who will get the feedback")
    whom.add_argument(
        "--all", action="store_true", help="write a file for each annotator into the folder OUT"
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
        type=Pattern,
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
    whom.add_argument(
        "--with-model",
        action="store_true",
        help="instead, measure how often blind work and assisted work agree with the model",
    )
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
        type=LongPath,
        metavar="FILE",
        help="write the disputed and unsure cases to a .md, .csv or .xlsx file",
    )


def _add_cycle_commands(command: Callable[..., ArgumentParser]) -> None:
    parser = command(
        "assign", "deal documents to several annotators, and write a hand-out for each", "project"
    )
    parser.add_argument(
        "folder", type=LongPath, metavar="FOLDER", help="the folder to write the hand-outs into"
    )
    parser.add_argument(
        "--annotators", required=True, metavar="A,B,C", help="the annotators' names, with commas between them"
    )
    parser.add_argument(
        "--overlap", type=int, default=1, metavar="N", help="how many people get each document; default: 1"
    )
    _documents(parser, "deal these documents and their translations", "all that nobody has")
    parser.add_argument(
        "--lang", help="the one language to annotate, beside its translations; default: every language"
    )
    parser.add_argument(
        "--task", choices=KINDS, help="what to annotate: all relations in Talk, or only connectives in Pairs"
    )
    parser.add_argument("--message", default="", help="a message that the annotators see above the text")
    _blind_or_check(parser)

    command("progress", "show who has which document, and how far they have come", "project")

    parser = command("finish", "mark documents as finished by their annotator, or reopen them", "project")
    parser.add_argument("documents", nargs="+", metavar="DOCUMENT", help="the documents, by name or number")
    parser.add_argument("--reopen", action="store_true", help="take back that they are finished or withdrawn")
    parser.add_argument("--annotator", metavar="NAME", help="whose they are; default: the current annotator")

    parser = command("withdraw", "take documents from an annotator, and hand them to others", "project")
    parser.add_argument("name", metavar="NAME", help="the annotator; what they have annotated stays")
    _documents(parser, "withdraw these documents", "all that they have not finished")
    parser.add_argument("--to", default="", metavar="A,B", help="deal the documents to these annotators")
    parser.add_argument(
        "--folder",
        type=LongPath,
        help="with --to, where to write their hand-outs; default: beside the project",
    )


def _blind_or_check(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--blind",
        action="store_true",
        help="leave out the model and all suggestions, so that the annotator works unaided",
    )
    parser.add_argument(
        "--check",
        nargs="?",
        const=GOLD,
        metavar="WHOSE",
        help="have the annotator check existing work: that of the annotator WHOSE, or the gold if you "
        "give no name",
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


def _documents(parser: ArgumentParser, what: str = "use only these documents", default: str = "all") -> None:
    parser.add_argument(
        "--documents",
        nargs="+",
        default=[],
        metavar="DOCUMENT",
        help=f"{what}, given by name or number; default: {default}",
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


def _assign(a: Namespace, progress: Progress) -> Report:
    task = Task(language=a.lang, covers=read_kind(a.task), message=a.message, blind=a.blind, check=a.check)
    with closing(open_project(a.project)) as project:
        documents = cycles.ids_of(project, a.documents)
        request = cycles.AssignRequest(
            annotators=a.annotators, overlap=a.overlap, documents=documents, task=task
        )
        return cycles.assign(project, a.folder, request, progress)


def _progress(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        return tracking.report(project)


def _finish(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        change = tracking.reopen if a.reopen else tracking.finish
        return change(project, cycles.ids_of(project, a.documents), a.annotator)


def _withdraw(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        documents = cycles.ids_of(project, a.documents)
        return cycles.withdraw(project, a.name, documents, progress, successors=a.to, folder=a.folder)


def _feedback(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        if a.all:
            return handing_out.return_all_feedback(
                project, a.out, cycles.ids_of(project, a.documents), progress
            )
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
        if a.with_model:
            if a.by:
                raise DiscotoolError("Agreement with the model cannot be grouped. Narrow it instead.")
            return bias.report(project, progress, narrowing(a))
        return agreement.report(project, a.annotators, a.trainee, progress, narrowing(a), a.by)


def _adjudicate(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        if a.agenda:
            return adjudicating.export_agenda(project, a.agenda, progress, overwrite=a.overwrite)
        return (adjudicating.take_agreed if a.agreed else adjudicating.overview)(project, progress)


COMMANDS = {
    "annotator": _annotator,
    "handout": _handout,
    "assign": _assign,
    "progress": _progress,
    "finish": _finish,
    "withdraw": _withdraw,
    "feedback": _feedback,
    "guidelines": _guidelines,
    "merge": _merge,
    "agreement": _agreement,
    "adjudicate": _adjudicate,
}
