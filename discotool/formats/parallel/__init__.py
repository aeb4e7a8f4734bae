"""Parallel text from any kind of file: a stream of line pairs, grouped into blocks that become documents."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice, tee

from discotool.corpus.relations.documents import Document
from discotool.corpus.text.bitext import Extents, Link
from discotool.corpus.text.known_lines import KnownLines
from discotool.corpus.text.segmentation import whole_sentence
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Place

# Even a named document is cut into blocks, since every edit reads a document's whole text.
BLOCK_LINES, MOST_NAMED_LINES = 100, 1000


@dataclass(frozen=True)
class ParallelLine:
    # The number of the line, the sheet's row, or the TMX unit in its file.
    number: int
    texts: tuple[str, str]
    document: str = ""
    # Word links, as zero-based indices of space-separated tokens.
    links: tuple[tuple[int, int], ...] | None = None
    # The sheet's name, if the workbook has several.
    sheet: str = ""


@dataclass(frozen=True)
class Bitext:
    """A stream of parallel lines, which can be read only once.

    `names` say where each side comes from, and `unit` what the line numbers count.
    """

    names: tuple[str, str]
    stems: tuple[str, str]
    lines: Iterable[ParallelLine]
    # 0 where it is not known beforehand.
    total: int = 0
    unit: str = "line"
    # For each side, whether its words are already separated by spaces.
    tokenized: tuple[bool, ...] = (False, False)

    def place(self, line: ParallelLine) -> str:
        return (f"sheet “{line.sheet}”, " if line.sheet else "") + f"{self.unit} {line.number}"


@dataclass(frozen=True)
class ParallelBlock:
    """A run of lines as one document per language. In `lines`, a side is None where its line is empty."""

    source: Document
    target: Document
    lines: list[Extents]
    links: dict[Extents, list[Link]] = field(default_factory=dict)
    # For each side, where these lines are in the project, if it already has them.
    known: tuple[Place | None, ...] = (None, None)


def one_line(text: str) -> str:
    """Returns a cell's or a segment's text with spaces for its line ends."""
    return " ".join(filter(None, map(str.strip, text.split("\n"))))


def blocks(
    bitext: Bitext,
    languages: Sequence[str],
    known: Sequence[KnownLines],
) -> Iterator[ParallelBlock]:
    """Groups the lines into blocks.

    A block ends where a `known` document ends, so that translations keep the same boundaries.
    """
    first = 0
    all_lines, left_lines, right_lines = tee(bitext.lines, 3)
    found = zip(
        all_lines,
        known[0].find((line.document, line.texts[0]) for line in left_lines),
        known[1].find((line.document, line.texts[1]) for line in right_lines),
        strict=True,
    )
    for (name, *runs), group in groupby(found, key=lambda row: (row[0].document, row[1].run, row[2].run)):
        while rows := list(islice(group, MOST_NAMED_LINES if name or any(runs) else BLOCK_LINES)):
            lines = [row[0] for row in rows]
            places = _hull([row[1].place for row in rows]), _hull([row[2].place for row in rows])
            documents, sides = [], []
            for side, language in enumerate(languages):
                title = name or f"{bitext.stems[side]}_{first + 1}-{first + len(lines)}"
                texts = [line.texts[side] for line in lines]
                sides.append(list(_sentences(texts, language, bitext.tokenized[side])))
                documents.append(Document(title, language, "\n".join(texts), list(filter(None, sides[-1]))))
            block = ParallelBlock(documents[0], documents[1], [], known=places)
            for line, left, right in zip(lines, *sides, strict=True):
                block.lines.append((left.extent if left else None, right.extent if right else None))
                if line.links is not None and left and right:
                    block.links[block.lines[-1]] = [(left.tokens[i], right.tokens[j]) for i, j in line.links]
            first += len(lines)
            yield block


def _hull(places: Sequence[Place | None]) -> Place | None:
    found = list(filter(None, places))
    return (found[0][0], found[0][1], found[-1][2]) if found else None


def _sentences(texts: Sequence[str], language: str, tokenized: bool) -> Iterator[Sentence | None]:
    whole, start = "\n".join(texts), 0
    for text in texts:
        yield whole_sentence(whole, (start, start + len(text)), language, tokenized=tokenized)
        start += len(text) + 1
