"""A text of raw/, read in the way that fits the offsets of its words and relations."""

import codecs
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from pathlib import Path

from discotool.corpus.errors import DiscotoolError, Doubtful
from discotool.corpus.text.notes import Note
from discotool.corpus.text.spans import Piece, Span
from discotool.formats import limits
from discotool.formats.conll16.parses import Parse
from discotool.formats.conll16.records import PARTS, Record
from discotool.formats.files import iter_decoded

# Tokenizers respell a word here and there. So many in a row mean that the offsets are wrong.
_MISFITS_IN_A_ROW = 3
_MOST_SHOWN = 40
_ADVICE = "Check that the files belong together."


class RawText:
    """The text with LF line ends, and the way from the files' offsets to its own."""

    def __init__(self, path: Path, counted: str) -> None:
        """`counted` is the text as the files' offsets count it."""
        self._path = path
        self._counted = counted
        self._dropped = [found.start() for found in re.finditer("\r\n", counted)]
        self.text = counted.replace("\r\n", "\n").replace("\r", "\n")

    def piece(self, piece: Piece) -> Piece:
        start, end = piece
        return start - bisect_left(self._dropped, start), end - bisect_left(self._dropped, end)

    def span(self, span: Span) -> Span:
        return tuple(map(self.piece, span))

    def overruns(self, parse: Parse | None, records: Sequence[Record]) -> Iterator[str]:
        """Yields a message for each relation, and for the parse, that reaches past the text."""
        spans = [(record.where, sum(record.relation.spans.values(), ())) for record in records]
        if parse:
            spans.append((parse.where, parse.tokens))
        for where, span in spans:
            last = max((end for _, end in span), default=0)
            if last > len(self._counted):
                yield f"{where}: a span ends at {last}, but {self._path} has {len(self._counted)} characters."

    def misfits(self, parse: Parse | None, records: Sequence[Record]) -> Iterator[str]:
        """Yields a message for each place where the text has other words than the files say."""
        for record in records:
            for role, quote in record.quotes.items():
                found = " ".join(self._counted[start:end] for start, end in record.relation.spans[role])
                if "".join(found.split()) != "".join(quote.split()):
                    yield f"{record.where}: {PARTS[role]} {self._differs(quote, found)}"
        if not parse:
            return
        in_a_row = 0
        for number, words in enumerate(parse.sentences, start=1):
            # Brackets and quotation marks are escaped, as in -LRB-.
            for word in (word for word in words if word.form.isalnum()):
                found = self._counted[slice(*word.piece)]
                in_a_row = 0 if found == word.form else in_a_row + 1
                if in_a_row == _MISFITS_IN_A_ROW:
                    yield f"{parse.where}, sentence {number}: a word {self._differs(word.form, found)}"

    def _differs(self, quote: str, found: str) -> str:
        return f"is “{_short(quote)}”, but at its offsets {self._path} has “{_short(found)}”."


def read(
    path: Path,
    parse: Parse | None,
    records: Sequence[Record],
    warnings: list[str],
    *,
    encoding: str,
    force: bool,
) -> RawText:
    """Returns the text. With `force`, words that do not fit it are only reported."""
    readings = [RawText(path, text) for text in _as_counted(path, encoding)]
    problems = {raw: [*raw.overruns(parse, records), *raw.misfits(parse, records)] for raw in readings}
    best = min(readings, key=lambda raw: len(problems[raw]))
    if overrun := next(best.overruns(parse, records), None):
        raise DiscotoolError(f"{overrun} {_ADVICE}")
    if problems[best] and not force:
        raise Doubtful(f"{problems[best][0]} {_ADVICE}")
    warnings += (Note(problem, "misfit", path.name) for problem in problems[best])
    return best


def _as_counted(path: Path, encoding: str) -> list[str]:
    """Returns the texts that offsets may refer to. Windows may have added a BOM or CRs later."""
    text = "".join(iter_decoded(path, encoding, limits.ONE_TEXT))
    with path.open("rb") as file:
        has_bom = file.read(3).startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    texts = [f"\ufeff{text}", text] if has_bom else [text]
    return list(dict.fromkeys([*texts, *(text.replace("\r\n", "\n") for text in texts)]))


def _short(words: str) -> str:
    words = " ".join(words.split())
    return words if len(words) <= _MOST_SHOWN else f"{words[: _MOST_SHOWN // 2]}…{words[-_MOST_SHOWN // 2 :]}"
