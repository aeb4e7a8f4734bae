"""What the benchmarks share. Each takes the folder of corpora that docs/benchmarks.md describes."""

import io
import json
from argparse import ArgumentParser
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from discotool.cli import main
from discotool.corpus.text.spans import Span


def parser(about: str | None) -> ArgumentParser:
    result = ArgumentParser(description=about)
    result.add_argument("corpora", type=Path)
    return result


def discotool(*arguments: object) -> Any:
    """Runs a command in this process, so that the encoder loads once, and returns its JSON."""
    # They write to scratch folders, again and again.
    if arguments[0] in ("export", "tag"):
        arguments += ("--overwrite",)
    with redirect_stdout(io.StringIO()) as printed:
        if main([*map(str, arguments), "--json"]):
            raise SystemExit(1)
    return json.loads(printed.getvalue())


def tagged_score(gold: Path, language: str, folder: Path, *options: object) -> Any:
    predicted = folder / f"predicted{gold.suffix}"
    discotool("tag", gold, "-o", predicted, "--lang", language, *options)
    return discotool("score", gold, predicted)


def letters(span: Span, text: str) -> set[int]:
    """The offsets of a span's letters and digits, since corpora differ on the punctuation at its edges."""
    return {at for start, end in span for at in range(start, min(end, len(text))) if text[at].isalnum()}
