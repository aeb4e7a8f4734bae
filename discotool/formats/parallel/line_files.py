"""Files that match line for line: a text and its translation, and their links and document ids."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from discotool.corpus.errors import DiscotoolError, Remedy
from discotool.corpus.text.segmentation import cut_words
from discotool.corpus.text.spans import is_blank
from discotool.formats.files import bare_name, iter_lines
from discotool.formats.parallel import Bitext, ParallelLine, pharaoh

_ZERO = re.compile(r"(?<!\d)0+(?!\d)")
# If links are counted from 0, this many lines are sure to contain a 0.
_ENOUGH_TO_TELL = 20


def read_both(source: Path, target: Path, encodings: Sequence[str]) -> Bitext:
    counts = list(map(_count, (source, target), encodings))
    for path, (filled, _) in zip((source, target), counts, strict=True):
        if not filled:
            raise DiscotoolError(f"{path} holds no text.")
    # Blank lines at the end are dropped, unless they face text in the other file.
    length = max(filled for filled, _ in counts)
    if min(whole for _, whole in counts) < length:
        raise DiscotoolError(
            f"{source} has {counts[0][0]:,} lines but {target} has {counts[1][0]:,}, so they cannot be "
            "paired line by line. A line without a translation needs an empty line opposite it.",
            Remedy.ALIGN,
        )
    both = islice(
        zip(iter_lines(source, encodings[0]), iter_lines(target, encodings[1]), strict=False), length
    )
    lines = (
        ParallelLine(number, texts, is_gap=all(map(is_blank, texts)))
        for number, texts in enumerate(both, start=1)
    )
    return Bitext((str(source), str(target)), (bare_name(source).stem, bare_name(target).stem), lines, length)


def with_documents(bitext: Bitext, path: Path, encoding: str = "utf-8") -> Bitext:
    """Assigns the lines to documents by the ids in `path`. Consecutive lines with one id form a document."""
    return replace(
        bitext,
        lines=(
            replace(line, document=id_.strip(), headings=None)
            for _, line, id_ in _beside(bitext, path, encoding)
        ),
    )


def with_links(bitext: Bitext, path: Path, base: int | None, encoding: str = "utf-8") -> Bitext:
    """Adds the word links in `path`. `base` is the index of a sentence's first token, or None to infer it."""
    first = _base(path, encoding) if base is None else base

    def linked() -> Iterator[ParallelLine]:
        for number, line, notation in _beside(bitext, path, encoding):
            lengths = [len(cut_words(text, (0, len(text)), "", tokenized=True)) for text in line.texts]
            links = pharaoh.read_line(notation, f"{path}, line {number}")
            for i, j in links:
                if not (0 <= i - first < lengths[0] and 0 <= j - first < lengths[1]):
                    raise DiscotoolError(
                        f"{path}, line {number}: the link {i}-{j} lies outside the sentences, which have "
                        f"{lengths[0]} and {lengths[1]} space-separated tokens, counted from {first}. Check "
                        "the order of the languages.",
                        Remedy.LINKS_BASE,
                    )
            yield replace(line, links=tuple((i - first, j - first) for i, j in links))

    return replace(bitext, lines=linked())


def _base(path: Path, encoding: str) -> int:
    filled = 0
    for line in iter_lines(path, encoding):
        if _ZERO.search(line):
            return 0
        filled += bool(line.strip())
    if filled < _ENOUGH_TO_TELL:
        raise DiscotoolError(
            f"{path} has no index 0, but is too short to be sure that it counts tokens from 1.",
            Remedy.LINKS_BASE,
        )
    return 1


def _count(path: Path, encoding: str) -> tuple[int, int]:
    """Returns the number of the last line with text, and the total number of lines."""
    filled = number = 0
    for number, line in enumerate(iter_lines(path, encoding), start=1):
        filled = filled if is_blank(line) else number
    return filled, number


def _beside(bitext: Bitext, path: Path, encoding: str) -> Iterable[tuple[int, ParallelLine, str]]:
    texts, number = iter_lines(path, encoding), 0
    for number, line in enumerate(bitext.lines, start=1):
        if (text := next(texts, None)) is None:
            raise DiscotoolError(
                f"{path} ends after {number - 1:,} lines, but {bitext.names[0]} has more pairs."
            )
        yield number, line, text
    if any(map(str.strip, texts)):
        raise DiscotoolError(f"{path} has more lines than the {number:,} pairs of {bitext.names[0]}.")
