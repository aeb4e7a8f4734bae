"""Sentences with their words, and subtitles with their times."""

from dataclasses import dataclass

from discotool.corpus.text.spans import Piece, Span


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    tokens: Span
    # The DISRPT lines it was read from, so that parses and comments outlive an export.
    lines: tuple[str, ...] = ()

    @property
    def extent(self) -> Piece:
        return self.start, self.end

    def words(self, text: str) -> tuple[str, ...]:
        return tuple([text[start:end] for start, end in self.tokens])

    def forms(self, text: str) -> tuple[str, ...]:
        """Returns the words as the DISRPT lines give them, such as “de” and “o” where the text has “do”."""
        rows = (line.split("\t", 2) for line in self.lines)
        given = tuple(row[1] for row in rows if row[0].isdigit())
        return given if len(given) == len(self.tokens) else self.words(text)


@dataclass(frozen=True)
class Cue:
    """A subtitle: its place in the text, and when it is shown, in milliseconds."""

    start: int
    end: int
    shown: int
    hidden: int


Words = tuple[str, ...]
