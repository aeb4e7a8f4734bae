"""The commands and their options."""

from argparse import ArgumentParser

from discotool.cli import (
    document_commands,
    model_arguments,
    options,
    review_commands,
    safety_commands,
    search_command,
    team_commands,
    validate_command,
)
from discotool.cli.path_arguments import Pattern
from discotool.corpus.disk.paths import LongPath
from discotool.corpus.text.splits import SPLITS
from discotool.corpus.version import VERSION
from discotool.project import exporting
from discotool.project.importing import inputs
from discotool.project.models.encoders import LINK_METHODS
from discotool.project.pairs import queue_report

_PATH_HELP = {
    "project": "the project file, NAME.discotool",
    "out": "where to write the result",
    "input": "a DISRPT .tok or .conllu file, or a text file",
    "gold": "the DISRPT file with the correct tags",
    "predicted": "the DISRPT file with the tags to score",
}


def build_parser() -> ArgumentParser:
    # No abbreviations: a later option could make a script's short form ambiguous.
    parser = ArgumentParser(
        prog="discotool",
        description="Build discourse corpora. Run without a command to open the window. To see a command's "
        "options, run: discotool COMMAND --help",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"discotool {VERSION}")
    parser.set_defaults(project=None, from_desktop=False)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(
        name: str, about: str, *paths: str, window: bool = False, writes: bool = False
    ) -> ArgumentParser:
        subparser = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        for path in paths:
            kind = LongPath if path == "out" else Pattern
            subparser.add_argument(path, type=kind, metavar=path.upper(), help=_PATH_HELP[path])
        if not window:
            subparser.add_argument("--json", action="store_true", help="print the result as one JSON object")
        if writes:
            subparser.add_argument(
                "--overwrite", action="store_true", help="replace output files that already exist"
            )
        return subparser

    opening = command("open", "open a project in the window", window=True)
    opening.add_argument("project", type=Pattern, nargs="?", metavar="PROJECT", help="default: the last one")
    opening.add_argument(
        "--from-desktop",
        action="store_true",
        help="if the project cannot be opened, say so in the window; for shortcuts, which have no terminal",
    )
    demo = command("demo", "open the window with a new demo project, made from the sample talk", window=True)
    demo.add_argument(
        "project",
        type=LongPath,
        nargs="?",
        metavar="PROJECT",
        help="where to create the demo project; default: in your data folder",
    )

    subparser = command(
        "import",
        "import texts, subtitles, parallel text, zip files, or DISRPT, PDTB, CoNLL 2016 or PCC corpora",
        "project",
    )
    subparser.add_argument(
        "paths", type=Pattern, nargs="+", metavar="PATH", help="the files or folders to import"
    )
    subparser.add_argument(
        "--lang",
        required=True,
        help=f"the language of the text: {options.LANGUAGE}. For parallel text, give both: en,tr",
    )
    subparser.add_argument(
        "--format",
        choices=inputs.IMPORTS,
        help="the format of the files; default: inferred from each file's name",
    )
    subparser.add_argument(
        "--split",
        choices=SPLITS,
        help="the split to import into; default: the split in the file's or folder's name, otherwise train",
    )
    subparser.add_argument(
        "--annotator", help="the name of the annotator who made the annotations in these files"
    )
    subparser.add_argument(
        "--as-suggestions",
        action="store_true",
        help="import the annotations as suggestions to review, instead of as gold",
    )
    subparser.add_argument(
        "--align-sentences",
        action="store_true",
        help="align the sentences of two texts or subtitle files that do not match line for line",
    )
    subparser.add_argument(
        "--links",
        type=Pattern,
        metavar="FILE",
        help="a file of word links: one line of i-j links per sentence pair, counting space-separated tokens",
    )
    subparser.add_argument(
        "--links-base",
        type=int,
        choices=(0, 1),
        help="the number of a sentence's first token in the --links file; default: 0 if the file "
        "contains a 0, otherwise 1",
    )
    subparser.add_argument(
        "--documents",
        type=Pattern,
        metavar="FILE",
        help="a file that says which document each sentence pair belongs to, one id per line",
    )
    subparser.add_argument(
        "--columns",
        type=options.numbers,
        default=(),
        metavar="A,B",
        help="the two text columns of a table that has no header, counted from 1",
    )
    subparser.add_argument(
        "--force",
        action="store_true",
        help="import even if the files seem not to match the language, encoding or layout that you gave",
    )
    subparser.add_argument(
        "--take",
        metavar="WHICH",
        help="where a file has other words than the document that it is a version of, take the file's: all, "
        "none, or the numbers that the import lists, such as 1,3",
    )
    subparser.add_argument(
        "--as-new",
        action="store_true",
        help="import another version of a known text as a document of its own",
    )
    _reading(subparser)

    document_commands.add_arguments(command)

    subparser = command(
        "pair", "align the sentences of an imported document with those of its translation", "project"
    )
    subparser.add_argument(
        "documents",
        nargs=2,
        metavar="DOCUMENT",
        help="the original and then its translation, each by name or number",
    )

    subparser = command("scheme", "show or change the sense scheme", "project")
    subparser.add_argument(
        "choice",
        nargs="?",
        metavar="SCHEME",
        help="the scheme to change to: All, PDTB-3, TED-CDB, TED-MDB, or a PDTB Annotator Options.cfg file",
    )

    subparser = command(
        "suggest",
        "run the models to suggest connectives, senses and word links where these are missing or out of date",
        "project",
    )
    subparser.add_argument(
        "--links",
        choices=LINK_METHODS,
        help="the word alignment method to use from now on; unreviewed pairs are aligned again",
    )
    options.add_encoder(subparser)

    subparser = command(
        "queue", "list the sentences and pairs that need review, with their suggestions", "project"
    )
    subparser.add_argument(
        "--order",
        choices=queue_report.ORDERS,
        default="document",
        help="riskiest starts with the most expected errors for each word; default: document",
    )
    subparser.add_argument(
        "--lacking-arguments",
        action="store_true",
        help="list the rows, reviewed or not, in which an accepted connective lacks an argument",
    )
    subparser.add_argument(
        "--curate",
        metavar="LANG",
        help="from here on, curate only this language, in the window too; “both” goes back to whole pairs",
    )

    subparser = command(
        "export",
        "export DISRPT, PDTB, CoNLL 2016, word links, TMX, tables, JSON lines, a web page or a release",
        "project",
        "out",
        writes=True,
    )
    subparser.add_argument(
        "--format",
        choices=exporting.EXPORTS,
        default="disrpt",
        help="OUT is a folder for disrpt, pdtb, conll16 and release, otherwise a file; default: disrpt",
    )
    subparser.add_argument(
        "--lang",
        help=f"the language to export: {options.LANGUAGE}. Required for disrpt, pdtb, conll16 and xlsx if "
        "the project has several",
    )
    subparser.add_argument(
        "--subset",
        choices=exporting.SUBSETS,
        help="the sentences to export: curated (reviewed or bulk-accepted), suggested (also unreviewed "
        "sentences, with the model's labels), or ag or pj (a synthetic corpus built by agreement "
        "or by projection). Default: curated, but links and tmx also include unreviewed pairs",
    )
    subparser.add_argument("--split", choices=SPLITS, help="export only this split; default: all")
    subparser.add_argument(
        "--dialect",
        choices=exporting.DIALECTS,
        default="2025",
        help="the year of the DISRPT format to write; default: 2025",
    )
    options.add_altlex(subparser)
    options.add_prefer(subparser)
    subparser.add_argument(
        "--annotator", metavar="NAME", help="export this annotator's own work instead of the gold"
    )
    subparser.add_argument(
        "--notes", action="store_true", help="include the annotators' notes in the html and release formats"
    )
    subparser.add_argument(
        "--guess-arguments",
        action="store_true",
        help="give each connective that lacks arguments the model's first guess, marked as the model's",
    )
    recipe = subparser.add_argument_group("options for --subset ag and pj")
    recipe.add_argument(
        "--threshold",
        type=float,
        help="drop pairs whose similarity score is below this (0 to 1); default: the encoder's own threshold",
    )
    recipe.add_argument(
        "--keep-without-candidate",
        action="store_true",
        help="also keep sentences that have no tagged connective and no word from the list of connectives",
    )
    recipe.add_argument(
        "--drop-share",
        type=float,
        default=0.5,
        help="the share to drop of the sentences in which a word from the list of connectives is untagged; "
        "default: 0.5",
    )
    recipe.add_argument("--seed", type=int, default=0, help="the random seed for --drop-share; default: 0")
    recipe.add_argument(
        "--as-listed",
        action="store_true",
        help="export exactly the sentences that were last sent to the queue, with their present labels",
    )
    recipe.add_argument(
        "--preset",
        choices=["paper"],
        help="use the settings of Chapados Muermans and Kosseim (2022): word links from multilingual BERT "
        "layer 8 with itermax, and a threshold of 0.85",
    )

    subparser = command("connectives", "show a language's list of connectives, or replace it", "project")
    subparser.add_argument("--lang", required=True, help=options.LANGUAGE)
    subparser.add_argument(
        "--set",
        type=Pattern,
        metavar="FILE",
        help="replace the list with this file, which has one connective per line",
    )

    subparser = command(
        "audit",
        "draw a random sample to check, or report precision and recall on the checked samples",
        "project",
    )
    subparser.add_argument(
        "--draw",
        type=int,
        metavar="N",
        help="first draw a sample of N sentences, which you then check in the window",
    )
    subparser.add_argument("--lang", help=f"the language to draw from: {options.LANGUAGE}")
    subparser.add_argument(
        "--subset",
        default="curated",
        help="what to draw from: curated (default), bulk-accepted, suggested, ag, pj, or the name of a "
        "list in the queue",
    )
    subparser.add_argument("--seed", type=int, default=0, help="the random seed for the sample; default: 0")

    model_arguments.add_arguments(command)

    subparser = command("tag", "tag the connectives in a DISRPT or text file", "input", writes=True)
    subparser.add_argument(
        "-o", "--output", type=LongPath, required=True, metavar="OUT", help="the tagged file to write"
    )
    subparser.add_argument("--lang", required=True, help=options.LANGUAGE)
    subparser.add_argument(
        "--project", type=Pattern, help="use this project's model instead of the starter model"
    )
    subparser.add_argument(
        "--dialect",
        choices=exporting.DIALECTS,
        help="the year of the DISRPT format to write; default: that of the input file, otherwise 2025",
    )
    for add in (options.add_altlex, options.add_encoder, options.add_heads, _reading):
        add(subparser)

    review_commands.add_arguments(command)
    team_commands.add_arguments(command)
    command(
        "score",
        "score predicted connectives against the gold, as the DISRPT shared task does",
        "gold",
        "predicted",
    )
    team_commands.add_narrowing(
        command("stats", "count a project's documents, sentences, relations and senses", "project")
    )
    search_command.add_arguments(command)
    validate_command.add_arguments(command)
    safety_commands.add_arguments(command)
    return parser


def _reading(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        default="utf-8",
        help="the text encoding: one for all files, or one per file, as in utf-8,gb18030; default: utf-8",
    )
    parser.add_argument(
        "--tokenized",
        action="store_true",
        help="the text is already tokenized, so split it into words at spaces only",
    )
