"""hunalign's marks: `~~~` between the sentences of one side, and `<p>` for a paragraph's end."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from discotool.corpus.text.notes import listed
from discotool.corpus.text.segmentation import cut_words
from discotool.formats.parallel import Bitext, ParallelLine

_JOINER = "~~~"
_PARAGRAPH = "<p>"
_BETWEEN_SENTENCES = re.compile(rf"(?<!\S){_JOINER}(?!\S)")
_NUMBER = re.compile(r"-?\d{1,3}(?:[.,]\d+)?(?:[eE][-+]?\d+)?")
_SAMPLE = 200


def are_scores(cells: Sequence[str]) -> bool:
    """Whether a column holds an aligner's scores. Whole numbers alone are more likely ids."""
    filled = list(filter(None, cells))
    return all(map(_NUMBER.fullmatch, filled)) and not all(map(str.isdigit, filled))


def without_marks(bitext: Bitext, warnings: list[str]) -> Bitext:
    """Leaves the marks out if the lines are hunalign's: they have scores, or `<p>` faces `<p>`."""
    lines = iter(bitext.lines)
    sample = list(islice(lines, _SAMPLE))
    faces_paragraph = any(set(map(str.strip, line.texts)) == {_PARAGRAPH} for line in sample)
    read = _unmarked if bitext.has_scores or faces_paragraph else _as_they_are
    return replace(bitext, lines=read(chain(sample, lines), bitext, warnings))


def _as_they_are(
    lines: Iterable[ParallelLine], bitext: Bitext, warnings: list[str]
) -> Iterator[ParallelLine]:
    places = []
    for line in lines:
        if any(_JOINER in text and _BETWEEN_SENTENCES.search(text) for text in line.texts):
            places.append(bitext.place(line))
        yield line
    if places:
        warnings.append(
            f"{bitext.names[0]}, {listed(places, 5)}: “{_JOINER}” is kept as text. If hunalign wrote it, "
            "import hunalign's own file, with its column of scores."
        )


def _unmarked(lines: Iterable[ParallelLine], bitext: Bitext, warnings: list[str]) -> Iterator[ParallelLine]:
    marks: Counter[str] = Counter()
    rows = 0
    follows_gap = False
    for line in lines:
        rows += 1
        texts = _unmarked_text(line.texts[0], marks), _unmarked_text(line.texts[1], marks)
        follows_gap = follows_gap or line.follows_gap
        # A row of marks alone is no empty row, which would end the document.
        if any(texts) or texts == line.texts:
            yield replace(line, texts=texts, links=_moved_links(line), follows_gap=follows_gap)
            follows_gap = False
    left_out = [f"{marks[mark]:,} of “{mark}”" for mark in (_JOINER, _PARAGRAPH) if marks[mark]]
    if bitext.has_scores:
        left_out.append(f"{rows:,} scores" if rows > 1 else "1 score")
    warnings.append(f"{bitext.names[0]}: left out, as an aligner's notes: {', '.join(left_out)}.")


def _unmarked_text(text: str, marks: Counter[str]) -> str:
    if _JOINER not in text and _PARAGRAPH not in text:
        return text
    sentences = [sentence.strip() for sentence in _BETWEEN_SENTENCES.split(text)]
    marks[_JOINER] += len(sentences) - 1
    marks[_PARAGRAPH] += sentences.count(_PARAGRAPH)
    return " ".join(sentence for sentence in sentences if sentence not in ("", _PARAGRAPH))


def _moved_links(line: ParallelLine) -> tuple[tuple[int, int], ...] | None:
    """Returns the word links without those of the marks, which the file of links counts as words."""
    if line.links is None:
        return None
    left, right = map(_new_indices, line.texts)
    return tuple((left[i], right[j]) for i, j in line.links if i in left and j in right)


def _new_indices(text: str) -> dict[int, int]:
    words = [text[start:end] for start, end in cut_words(text, (0, len(text)), "", tokenized=True)]
    padded = [_JOINER, *words, _JOINER]
    kept = (
        index
        for index, word in enumerate(words)
        if word != _JOINER and padded[index : index + 3] != [_JOINER, _PARAGRAPH, _JOINER]
    )
    return {old: new for new, old in enumerate(kept)}
