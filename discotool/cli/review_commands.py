"""The commands for a corpus's estimated quality and for its lexicon."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing

from discotool.cli.path_arguments import Pattern
from discotool.corpus.disk.paths import LongPath
from discotool.corpus.progress import Progress
from discotool.project.file.opening import open_project
from discotool.project.lexicon.commands import LexiconRequest, lexicon
from discotool.project.pairs import goals
from discotool.project.reports import Report


def add_arguments(command: Callable[..., ArgumentParser]) -> None:
    quality_options = command(
        "quality",
        "estimate the corpus's connective F1, and how many sentences you still need to review",
        "project",
    )
    quality_options.add_argument("--lang", help="set the language to estimate")
    quality_options.add_argument(
        "--target",
        type=float,
        metavar="F1",
        help="set the F1 that you want to reach, from 50 to 100, such as 95",
    )
    quality_options.add_argument(
        "--list", metavar="NAME", help="estimate only this list in the queue, such as “AG tr”"
    )

    lexicon_options = command(
        "lexicon",
        "list a language's connectives, set a rule, join or part variants, or read or write a DiMLex file",
        "project",
        writes=True,
    )
    lexicon_options.add_argument("--lang", help="the lexicon's language; required if the project has several")
    what = lexicon_options.add_mutually_exclusive_group()
    what.add_argument("--never", metavar="WORDS", help="never suggest WORDS as a connective")
    what.add_argument(
        "--default", nargs=2, metavar=("WORDS", "SENSE"), help="suggest SENSE first for the connective WORDS"
    )
    what.add_argument("--lift", metavar="WORDS", help="remove the --never or --default rule for WORDS")
    what.add_argument(
        "--join",
        nargs=2,
        metavar=("VARIANT", "WORDS"),
        help="make VARIANT a spelling of the connective WORDS",
    )
    what.add_argument("--part", metavar="VARIANT", help="make VARIANT a connective in its own right")
    what.add_argument("--read", type=Pattern, metavar="XML", help="add the entries of a DiMLex file")
    what.add_argument("--write", type=LongPath, metavar="XML", help="write the lexicon as DiMLex")


def _quality(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        return goals.report(project, a.lang, a.target, a.list)


def _lexicon(a: Namespace, progress: Progress) -> Report:
    request = LexiconRequest(
        never=a.never,
        default=a.default and tuple(a.default),
        lift=a.lift,
        join=a.join and tuple(a.join),
        part=a.part,
        read=a.read,
        write=a.write,
    )
    with closing(open_project(a.project)) as project:
        return lexicon(project, a.lang, request, progress, overwrite=a.overwrite)


COMMANDS = {"quality": _quality, "lexicon": _lexicon}
