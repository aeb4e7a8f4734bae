"""Options that several commands share."""

from argparse import ArgumentParser

from discotool.cli.path_arguments import Pattern

LANGUAGE = "a BCP 47 tag or ISO 639-3 code, such as tr or tur"


def numbers(text: str) -> list[int]:
    return list(map(int, text.split(",")))


def add_encoder(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoder", help="the encoder to use: labse, mbert, or a folder that holds a copy of either"
    )


def add_heads(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--heads",
        type=Pattern,
        metavar="FILE",
        help="use the trained heads (model weights) in FILE instead of the starter model's",
    )


def add_prefer(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--prefer",
        metavar="NAME",
        help="where annotators disagree and the case is not adjudicated, use this annotator's version",
    )


def add_altlex(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--no-altlex",
        dest="altlex",
        action="store_false",
        help="leave out AltLex, and write explicit connectives only",
    )
