"""The commands and their options."""

from argparse import ArgumentParser
from importlib.metadata import version
from pathlib import Path

from discotool.cli import document_commands, review_commands, safety_commands, team_commands
from discotool.corpus.text.documents import SPLITS
from discotool.project import exporting
from discotool.project.documents import inputs
from discotool.project.pairs import queue_report
from discotool.project.training.encoders import LINK_METHODS

_LANGUAGE = "a BCP 47 tag or ISO 639-3 code, such as tr or tur"


def build_parser() -> ArgumentParser:
    # No abbreviations: a later option could make a script's short form ambiguous.
    parser = ArgumentParser(
        prog="discotool",
        description="Build discourse corpora. Without a command, opens the window.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"discotool {version('discotool-annotator')}")
    parser.set_defaults(project=None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(
        name: str, about: str, *paths: str, window: bool = False, writes: bool = False
    ) -> ArgumentParser:
        own = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        for path in paths:
            own.add_argument(path, type=Path, metavar=path.upper())
        if not window:
            own.add_argument("--json", action="store_true", help="print the result as one JSON object")
        if writes:
            own.add_argument("--overwrite", action="store_true", help="replace files that exist")
        return own

    command("open", "open a project in the window", "project", window=True)
    demo = command("demo", "open the window on a fresh project made from the sample talk", window=True)
    demo.add_argument("project", type=Path, nargs="?", metavar="PROJECT")

    own = command(
        "import", "import texts, subtitles, parallel text, DISRPT files, folders or zips", "project"
    )
    own.add_argument("paths", type=Path, nargs="+", metavar="PATH")
    own.add_argument("--lang", required=True, help=f"{_LANGUAGE}; two for parallel text: en,tr")
    own.add_argument("--format", choices=inputs.IMPORTS, help="default: by the path's name")
    own.add_argument("--split", choices=SPLITS, help="default: by the file's or folder's name, else train")
    own.add_argument("--annotator", help="who made the annotations")
    own.add_argument("--as-suggestions", action="store_true", help="queue the annotations for review")
    own.add_argument(
        "--align-sentences", action="store_true", help="pair two running texts or subtitle files"
    )
    own.add_argument("--links", type=Path, metavar="FILE", help="a line of i-j per pair, over spaced tokens")
    own.add_argument(
        "--links-base", type=int, choices=(0, 1), help="the first index; default: 0 if it occurs"
    )
    own.add_argument("--documents", type=Path, metavar="FILE", help="a line with a document id per pair")
    own.add_argument("--columns", type=columns, default=(), metavar="A,B", help="of a table without a header")
    own.add_argument(
        "--force",
        action="store_true",
        help="even if it does not look like what it is said to be",
    )
    _reading(own)

    document_commands.add_arguments(command)

    own = command("pair", "align the sentences of two imported documents", "project")
    own.add_argument("documents", nargs=2, metavar="DOCUMENT", help="a document's name or number")

    own = command("scheme", "show or change the sense scheme", "project")
    own.add_argument(
        "choice", nargs="?", metavar="SCHEME", help="All, PDTB-3, TED-CDB, TED-MDB or an Options.cfg"
    )

    own = command("suggest", "tag, align, project and flag whatever lacks it", "project")
    own.add_argument(
        "--links", choices=LINK_METHODS, help="how to link words from now on, in unseen pairs too"
    )
    _encoder(own)

    own = command("queue", "list the rows that need review, with what is proposed in each", "project")
    own.add_argument("--order", choices=queue_report.ORDERS, default="document", help="default: document")

    own = command(
        "export",
        "write DISRPT or PDTB files, word links, TMX, tables, JSON lines, a page or a release",
        "project",
        "out",
        writes=True,
    )
    own.add_argument("--format", choices=exporting.EXPORTS, default="disrpt", help="default: disrpt")
    own.add_argument("--lang", help=f"{_LANGUAGE}; for disrpt, pdtb and xlsx, if the project has several")
    own.add_argument(
        "--subset", choices=exporting.SUBSETS, help="default: curated; for links and tmx, unseen pairs too"
    )
    own.add_argument("--split", choices=SPLITS, help="default: all")
    own.add_argument("--dialect", choices=exporting.DIALECTS, default="2025", help="default: 2025")
    _altlex(own)
    _prefer(own)
    own.add_argument("--annotator", metavar="NAME", help="this annotator's layer, in place of the gold")
    own.add_argument(
        "--notes", action="store_true", help="put the annotators' notes into a page or a release"
    )
    recipe = own.add_argument_group("the recipe of --subset ag and pj")
    recipe.add_argument("--threshold", type=float, help="the least pair score; default: the encoder's")
    recipe.add_argument("--keep-without-candidate", action="store_true", help="skip the step of the list")
    recipe.add_argument("--drop-share", type=float, default=0.5, help="of non-discourse uses; default: 0.5")
    recipe.add_argument("--seed", type=int, default=0, help="default: 0")
    recipe.add_argument("--preset", choices=["paper"], help="multilingual BERT layer 8, itermax and 0.85")

    own = command("connectives", "show a language's list of connectives, or replace it", "project")
    own.add_argument("--lang", required=True, help=_LANGUAGE)
    own.add_argument("--set", type=Path, metavar="FILE", help="a file with one connective to a line")

    own = command("audit", "report precision and recall from the checked samples, or draw one", "project")
    own.add_argument("--draw", type=int, metavar="N", help="first draw N sentences, to check in the window")
    own.add_argument("--lang", help=_LANGUAGE)
    own.add_argument(
        "--subset", default="curated", help="curated (default), bulk-accepted, suggested, ag, pj, or a list"
    )
    own.add_argument("--seed", type=int, default=0, help="default: 0")

    _train(command("train", "retrain the models on the reviewed sentences", "project"))
    _model(
        command(
            "model", "list the trained versions, or use, delete, export or import one", "project", writes=True
        )
    )
    _experiment(
        command("experiment", "compare training data over several seeds, in a table", "project", writes=True)
    )

    own = command("tag", "tag the connectives in a DISRPT or text file", "input", writes=True)
    own.add_argument("-o", "--output", type=Path, required=True, metavar="OUT")
    own.add_argument("--lang", required=True, help=_LANGUAGE)
    own.add_argument("--project", type=Path, help="use this project's model")
    own.add_argument("--dialect", choices=exporting.DIALECTS, help="default: the input's, else 2025")
    for add in (_altlex, _encoder, _heads, _reading):
        add(own)

    review_commands.add_arguments(command)
    team_commands.add_arguments(command)
    command("score", "the DISRPT connective score", "gold", "predicted")
    team_commands.add_narrowing(command("stats", "count what a project holds", "project"))
    safety_commands.add_arguments(command)
    return parser


def _train(own: ArgumentParser) -> None:
    own.add_argument("--lang", required=True, help=f"{_LANGUAGE}; with --full, perhaps several: en,tr")
    own.add_argument("--bulk-accepted", action="store_true", help="learn from bulk-accepted sentences too")
    _encoder(own)
    _heads(own)
    _prefer(own)
    full = own.add_argument_group("thorough training")
    full.add_argument("--full", action="store_true", help="fine-tune a whole BERT; run it again to resume")
    full.add_argument("--senses", action="store_true", help="the sense classifier, in place of the tagger")
    full.add_argument(
        "--base", metavar="MODEL", help="a name on huggingface.co or a folder; default: by language"
    )
    full.add_argument(
        "--epochs", type=int, metavar="N", help="at most; default: 4 to 40, by the size of the data"
    )
    full.add_argument("--patience", type=int, metavar="N", help="epochs without a gain on dev; default: half")
    full.add_argument("--seed", type=int, default=0, help="default: 0")
    full.add_argument("--estimate", action="store_true", help="say how long it would take, and stop")
    unfinished = full.add_mutually_exclusive_group()
    unfinished.add_argument("--resume", action="store_true", help="go on with the unfinished one's settings")
    unfinished.add_argument("--fresh", action="store_true", help="discard an unfinished training first")


def _model(own: ArgumentParser) -> None:
    own.add_argument("--lang", help=f"{_LANGUAGE}; needed if the project has several")
    action = own.add_mutually_exclusive_group()
    action.add_argument("--use", type=int, metavar="N", help="promote or restore version N; 0 is the starter")
    action.add_argument("--delete", type=int, metavar="N")
    action.add_argument("--export", type=Path, metavar="FILE", help="write a version as a zip file")
    action.add_argument("--import", type=Path, metavar="FILE", dest="source", help="put such a file in use")
    own.add_argument("--version", type=int, metavar="N", help="to export; default: the one in use")


def _experiment(own: ArgumentParser) -> None:
    own.add_argument("--lang", required=True, help="to test on; with --senses, perhaps several: zh,en:gdtb")
    own.add_argument(
        "--train",
        metavar="A,B+C",
        help="each row's data, of gold, curated, ag and pj; with --senses, languages or corpora as in --lang",
    )
    own.add_argument("--senses", action="store_true", help="classify senses, in place of finding connectives")
    own.add_argument("--shares", type=columns, default=[100], metavar="A,B", help="in percent; default: 100")
    _prefer(own)
    own.add_argument("--seeds", type=int, default=3, metavar="N", help="default: 3")
    own.add_argument("--from-starter", action="store_true", help="train the starter heads further")
    own.add_argument("--base", metavar="MODEL", help="fine-tune this model in place of the quick heads")
    own.add_argument("--epochs", type=int, metavar="N", help="at most, with --base")
    own.add_argument(
        "-o",
        "--output",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help=".csv, .xlsx, .md or .tex",
    )
    _encoder(own)
    _heads(own)


def columns(text: str) -> list[int]:
    return list(map(int, text.split(",")))


def _reading(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", default="utf-8", help="one, or one for each file: utf-8,gb18030; default: utf-8"
    )
    parser.add_argument("--tokenized", action="store_true", help="spaces already separate the words")


def _encoder(parser: ArgumentParser) -> None:
    parser.add_argument("--encoder", help="labse, mbert, or a folder that holds one of them")


def _heads(parser: ArgumentParser) -> None:
    parser.add_argument("--heads", type=Path, metavar="FILE", help="use these in place of the starter heads")


def _prefer(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--prefer", metavar="NAME", help="whose version counts in cases that are still in dispute"
    )


def _altlex(parser: ArgumentParser) -> None:
    parser.add_argument("--no-altlex", dest="altlex", action="store_false", help="explicit connectives only")
