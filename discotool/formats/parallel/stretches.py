"""Divides parallel lines at the empty ones, into stretches that each hold one text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from discotool.formats.parallel import Bitext, ParallelLine

# A file is double-spaced if so many of its first lines each stand alone.
_SAMPLE, _FEWEST_ALONE = 200, 10


def in_stretches(bitext: Bitext, warnings: list[str]) -> Bitext:
    """Drops the empty lines, and numbers each other line by the stretch that it is in."""
    lines = _with_gaps(bitext.lines)
    sample = list(islice(lines, _SAMPLE))
    if len(sample) >= _FEWEST_ALONE and all(line.follows_gap for line in sample[1:]):
        warnings.append(
            f"{bitext.names[0]} has an empty {bitext.unit} after each pair, so those do not end documents."
        )
        return replace(bitext, lines=chain(sample, lines))
    return replace(bitext, lines=_numbered(chain(sample, lines)))


def _with_gaps(lines: Iterable[ParallelLine]) -> Iterator[ParallelLine]:
    follows_gap = False
    for position, line in enumerate(lines, start=1):
        if not line.is_gap:
            yield replace(line, follows_gap=follows_gap or line.follows_gap, position=position)
        follows_gap = line.is_gap


def _numbered(lines: Iterator[ParallelLine]) -> Iterator[ParallelLine]:
    stretch = 0
    home = None
    for line in lines:
        if home != (line.document, line.sheet):
            home = line.document, line.sheet
            stretch = 0
        # A document's id says more than an empty line. A sheet's name does not.
        elif line.follows_gap and line.document == line.sheet:
            stretch += 1
        yield replace(line, stretch=stretch) if stretch else line
