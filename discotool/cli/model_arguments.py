"""The options of the commands that train, manage and compare models."""

from argparse import ArgumentParser
from collections.abc import Callable

from discotool.cli import options
from discotool.cli.path_arguments import Pattern
from discotool.corpus.disk.paths import LongPath


def add_arguments(command: Callable[..., ArgumentParser]) -> None:
    _train(command("train", "retrain the models on the reviewed sentences", "project"))
    _model(
        command(
            "model",
            "list the trained model versions, or use, delete, export or import a version",
            "project",
            writes=True,
        )
    )
    _experiment(
        command(
            "experiment",
            "train on different data with several seeds, and compare the scores in a table",
            "project",
            writes=True,
        )
    )


def _train(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--lang",
        required=True,
        help=f"the language to train: {options.LANGUAGE}. With --full, you can give several: en,tr",
    )
    parser.add_argument(
        "--bulk-accepted", action="store_true", help="also train on sentences that were accepted in bulk"
    )
    options.add_encoder(parser)
    options.add_heads(parser)
    options.add_prefer(parser)
    full = parser.add_argument_group("thorough training")
    full.add_argument(
        "--full",
        action="store_true",
        help="fine-tune a whole BERT model, which is slow; if it is stopped, run the same command to resume",
    )
    full.add_argument(
        "--senses",
        action="store_true",
        help="fine-tune the sense classifier instead of the connective tagger",
    )
    full.add_argument(
        "--base",
        metavar="MODEL",
        help="the pretrained model to start from: a name on huggingface.co, or a folder; default: "
        "chosen by language",
    )
    full.add_argument(
        "--epochs",
        type=int,
        metavar="N",
        help="the maximum number of epochs; default: 4 to 40, fewer for more data",
    )
    full.add_argument(
        "--patience",
        type=int,
        metavar="N",
        help="stop after N epochs with no improvement on the dev data; default: half of the epochs",
    )
    full.add_argument("--seed", type=int, default=0, help="the random seed; default: 0")
    full.add_argument(
        "--estimate", action="store_true", help="only estimate how long the training would take"
    )
    unfinished = full.add_mutually_exclusive_group()
    unfinished.add_argument(
        "--resume",
        action="store_true",
        help="resume the unfinished training, with the settings that it was started with",
    )
    unfinished.add_argument(
        "--fresh", action="store_true", help="discard any unfinished training and start again"
    )


def _model(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--lang", help=f"the model's language: {options.LANGUAGE}. Required if the project has several"
    )
    action = parser.add_mutually_exclusive_group()
    action.add_argument(
        "--use",
        type=int,
        metavar="N",
        help="make suggestions with version N from now on; 0 is the starter model",
    )
    action.add_argument("--delete", type=int, metavar="N", help="delete version N")
    action.add_argument("--export", type=LongPath, metavar="FILE", help="write a model version to a zip file")
    action.add_argument(
        "--import",
        type=Pattern,
        metavar="FILE",
        dest="source",
        help="import a model that was written with --export, and use it",
    )
    parser.add_argument(
        "--version", type=int, metavar="N", help="the version to export; default: the version in use"
    )


def _experiment(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--lang",
        required=True,
        help="the language to test on. With --senses, you can give several, each with an optional corpus: "
        "zh,en:gdtb",
    )
    parser.add_argument(
        "--train",
        metavar="A,B+C",
        help="the training data for each row of the table, from gold, curated, ag and pj; + combines "
        "them, as in gold,gold+ag. With --senses, give languages or corpora as for --lang",
    )
    parser.add_argument(
        "--senses", action="store_true", help="test sense classification instead of connective detection"
    )
    parser.add_argument(
        "--shares",
        type=options.numbers,
        default=[100],
        metavar="A,B",
        help="the percentages of the training data to try, such as 25,50,100; default: 100",
    )
    options.add_prefer(parser)
    parser.add_argument(
        "--seeds",
        type=int,
        default=3,
        metavar="N",
        help="repeat each training with N random seeds; default: 3",
    )
    parser.add_argument(
        "--from-starter",
        action="store_true",
        help="start from the starter model instead of training from scratch",
    )
    parser.add_argument(
        "--base", metavar="MODEL", help="fine-tune this pretrained model instead of training the quick model"
    )
    parser.add_argument("--epochs", type=int, metavar="N", help="with --base, the maximum number of epochs")
    parser.add_argument(
        "-o",
        "--output",
        type=LongPath,
        action="append",
        default=[],
        metavar="FILE",
        help="save the table as .csv, .xlsx, .md or .tex; can be repeated",
    )
    options.add_encoder(parser)
    options.add_heads(parser)
