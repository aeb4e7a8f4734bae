"""Two files with one sentence per line, line n of one translating line n of the other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from discotool.corpus.bitext import Extents
from discotool.corpus.documents import Document
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.segmentation import whole_sentence
from discotool.corpus.spans import Piece, is_blank
from discotool.formats.files import read_lines

BLOCK_LINES = 100


@dataclass(frozen=True)
class Block:
    """Some lines as a document in each language. A side is None where its line is empty."""

    source: Document
    target: Document
    lines: list[Extents]


def read_both(source: Path, target: Path, encoding: str = "utf-8") -> tuple[list[str], list[str]]:
    sides = read_lines(source, encoding), read_lines(target, encoding)
    filled = []
    for path, lines in zip((source, target), sides, strict=True):
        count = next((n for n in range(len(lines), 0, -1) if not is_blank(lines[n - 1])), 0)
        if not count:
            raise DiscotoolError(f"{path} holds no text.")
        filled.append(count)
    # Blank lines at the end are dropped, unless they face text in the other file.
    length = max(filled)
    if min(map(len, sides)) < length:
        raise DiscotoolError(
            f"{source} has {filled[0]:,} lines but {target} has {filled[1]:,}, so they cannot be paired "
            "line by line. Nothing was imported. Have their sentences aligned (--align-sentences), or leave "
            "an empty line where one side has no translation."
        )
    return sides[0][:length], sides[1][:length]


def blocks(
    paths: Sequence[Path],
    sides: Sequence[Sequence[str]],
    languages: Sequence[str],
    warnings: list[str],
    *,
    tokenized: bool = False,
) -> Iterator[Block]:
    for first in range(0, len(sides[0]), BLOCK_LINES):
        (source, left), (target, right) = (
            _document(path, lines[first : first + BLOCK_LINES], first, language, tokenized)
            for path, lines, language in zip(paths, sides, languages, strict=True)
        )
        lines = list(zip(left, right, strict=True))
        for number, pair in enumerate(lines, start=first + 1):
            if pair.count(None) == 1:
                empty = paths[pair.index(None)]
                warnings.append(f"{empty}, line {number} is empty; the other side is kept, unpaired.")
        yield Block(source, target, lines)


def _document(
    path: Path, lines: Sequence[str], first: int, language: str, tokenized: bool
) -> tuple[Document, list[Piece | None]]:
    text = "\n".join(lines)
    sentences, start = [], 0
    for line in lines:
        sentences.append(whole_sentence(text, (start, start + len(line)), language, tokenized=tokenized))
        start += len(line) + 1
    name = f"{path.stem}_{first + 1}-{first + len(lines)}"
    return Document(name, language, text, list(filter(None, sentences))), [
        s.extent if s else None for s in sentences
    ]
