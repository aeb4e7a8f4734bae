"""Parallel text from any kind of file: a stream of line pairs, grouped into blocks that become documents."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, islice, starmap, tee
from typing import NamedTuple

from discotool.corpus.relations.documents import Document
from discotool.corpus.text.bitext import Extents, Link
from discotool.corpus.text.known_lines import Known, KnownLines
from discotool.corpus.text.segmentation import whole_sentence
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Place

# A longer text is stored in parts, since every edit reads a document's whole text. The parts share a name,
# which keeps them in one split.
MOST_LINES = 1000


class Heading(NamedTuple):
    """What a file says about one of its documents."""

    name: str
    metadata: dict[str, str]


@dataclass(frozen=True)
class ParallelLine:
    # The number of the line, the sheet's row, or the TMX unit in its file, or of the segment in its talk.
    number: int
    texts: tuple[str, str]
    document: str = ""
    # Word links, as zero-based indices of space-separated tokens.
    links: tuple[tuple[int, int], ...] | None = None
    # The sheet's name, if the workbook has several.
    sheet: str = ""
    # Whether it is empty in both files, or a row with only a number.
    is_gap: bool = False
    # A table's empty rows are no lines, since its files of links and ids do not count them.
    follows_gap: bool = False
    # How many gaps have ended a text before it, in its sheet or among the lines without a document id.
    stretch: int = 0
    # Its place among all the lines, counted from 1. Unlike `number`, this leaves out a table's header.
    position: int = 0
    # For each side, if its file names and describes the talk.
    headings: tuple[Heading, Heading] | None = None

    @property
    def name(self) -> str:
        """The name of its document, if the file gives one. A sheet's later texts are numbered."""
        if self.headings:
            return self.headings[0].name
        return f"{self.document}_{self.stretch + 1}" if self.document and self.stretch else self.document

    @property
    def home(self) -> str:
        """The same for consecutive lines just if they are of one text."""
        return f"{self.stretch} {self.document}"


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
    # Whether an aligner's score stands beside each line.
    has_scores: bool = False

    def place(self, line: ParallelLine) -> str:
        if line.headings:
            return f"talk “{line.name}”, {self.unit} {line.number}"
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

    Lines that are `known` in one language keep their documents' boundaries in the other.
    """
    all_lines, left_lines, right_lines = tee(bitext.lines, 3)
    found = zip(
        all_lines,
        known[0].find((line.home, line.texts[0]) for line in left_lines),
        known[1].find((line.home, line.texts[1]) for line in right_lines),
        strict=True,
    )
    for (_, *runs), group in groupby(starmap(_Row, found), key=_Row.key):
        opening = list(islice(group, None if any(runs) else MOST_LINES + 1))
        size = len(opening) if any(runs) else MOST_LINES
        names = _names(bitext, [row.line for row in opening], is_long=len(opening) > size)
        whole = chain(opening, group)  # noqa: B031
        while rows := list(islice(whole, size)):
            yield _block(rows, names, languages, bitext.tokenized)


class _Row(NamedTuple):
    line: ParallelLine
    left: Known
    right: Known

    def key(self) -> tuple[str, int, int]:
        """Returns what the rows of one text share."""
        is_known = self.left.run or self.right.run
        return self.line.document if is_known else self.line.home, self.left.run, self.right.run


def _names(bitext: Bitext, lines: Sequence[ParallelLine], *, is_long: bool) -> list[str]:
    """Names each side of the text of `lines`: by its tags, id or sheet, else by line numbers."""
    first = lines[0]
    if first.headings:
        return [heading.name for heading in first.headings]
    if first.document:
        return [first.name] * 2
    numbers = f"from_{first.position}" if is_long else f"{first.position}-{lines[-1].position}"
    return [f"{stem}_{numbers}" for stem in bitext.stems]


def _block(
    rows: Sequence[_Row], names: Sequence[str], languages: Sequence[str], tokenized: Sequence[bool]
) -> ParallelBlock:
    lines = [row.line for row in rows]
    places = _hull([row.left.place for row in rows]), _hull([row.right.place for row in rows])
    documents = []
    sides = []
    for side, language in enumerate(languages):
        texts = [line.texts[side] for line in lines]
        sides.append(list(_sentences(texts, language, tokenized[side])))
        documents.append(Document(names[side], language, "\n".join(texts), list(filter(None, sides[-1]))))
        if headings := lines[0].headings:
            documents[-1].metadata = headings[side].metadata
    block = ParallelBlock(documents[0], documents[1], [], known=places)
    for line, left, right in zip(lines, *sides, strict=True):
        block.lines.append((left.extent if left else None, right.extent if right else None))
        if line.links is not None and left and right:
            block.links[block.lines[-1]] = [(left.tokens[i], right.tokens[j]) for i, j in line.links]
    return block


def _hull(places: Sequence[Place | None]) -> Place | None:
    found = list(filter(None, places))
    return (found[0][0], found[0][1], found[-1][2]) if found else None


def _sentences(texts: Sequence[str], language: str, tokenized: bool) -> Iterator[Sentence | None]:
    whole, start = "\n".join(texts), 0
    for text in texts:
        yield whole_sentence(whole, (start, start + len(text)), language, tokenized=tokenized)
        start += len(text) + 1
