"""Joins captions into sentences, one per line, and keeps their timings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from discotool.corpus.relations.documents import Document
from discotool.corpus.text.conventions import with_standard_marks
from discotool.corpus.text.outline import MARK
from discotool.corpus.text.punctuation import STOP, ends_in_comma
from discotool.corpus.text.scripts import is_unspaced
from discotool.corpus.text.segmentation import cut_words, group_tokens
from discotool.corpus.text.sentence_ends import AT_END, LOWER_CASE
from discotool.corpus.text.sentences import Cue, Sentence
from discotool.corpus.text.spans import clipped, shifted, token_range
from discotool.formats.subtitles.captions import Caption
from discotool.formats.subtitles.mark_order import with_marks_last

# A dash or >> that marks a new speaker, but not the minus of “-5 degrees”.
_TURN = re.compile(r"(?:[-–—](?![-\d>]|\.\d)|>>+)\s*(?=\S)")
_PAUSE_MS = 2500
# After this many captions without closing punctuation, each caption break is taken as a sentence break.
_LONGEST_RUN, _LONGEST_UNSPACED_RUN = 12, 5


@dataclass(frozen=True)
class Said:
    text: str
    shown: int
    hidden: int
    # Whether a new speaker begins with this line.
    is_turn: bool


def as_document(
    name: str, language: str, captions: Sequence[Caption], where: str, warnings: list[str]
) -> Document:
    mended = with_marks_last(captions, where, warnings)
    document = joined(name, language, said_in(mended))
    if mended == list(captions):
        return document
    unmended = "\n".join(line.text for caption in said_in(captions) for line in caption)
    return replace(document, unmended_text=unmended)


def said_in(captions: Sequence[Caption]) -> list[list[Said]]:
    found: list[list[Said]] = []
    voice, last = "", ""
    for caption in captions:
        found.append([])
        is_dialogue = sum(bool(_TURN.match(line.text)) for line in caption.lines) > 1
        for line in caption.lines:
            dash = _TURN.match(line.text)
            # A dash also sets off a clause.
            if dash and line.text[dash.end()].islower() and ">" not in dash[0] and not is_dialogue:
                dash = dash if not last or AT_END.search(last) else None
            last = line.text[dash.end() :] if dash else line.text
            found[-1].append(
                Said(last, caption.shown, caption.hidden, bool(dash) or line.voice not in ("", voice))
            )
            voice = line.voice or voice
    return found


def joined(name: str, language: str, captions: Sequence[Sequence[Said]]) -> Document:
    lines, sentences, cues, size = [], [], [], 0
    for passage in _passages(captions, language):
        text, places = _run_together(passage, language)
        for sentence in group_tokens(text, cut_words(text, (0, len(text)), language), language):
            by = size - sentence.start
            lines.append(text[sentence.start : sentence.end] + "\n")
            size += len(lines[-1])
            sentences.append(Sentence(sentence.start + by, sentence.end + by, shifted(sentence.tokens, by)))
            for n in range(*token_range(sentence.extent, places)):
                ((start, end),) = shifted(clipped((places[n],), sentence.extent), by)
                cues.append(Cue(start, end, passage[n].shown, passage[n].hidden))
    return Document(name, language, "".join(lines), sentences, cues=cues, origin="subtitles")


def _passages(captions: Sequence[Sequence[Said]], language: str) -> Iterator[list[Said]]:
    """Yields runs of lines. A sentence may span several lines of one run, but never two runs."""
    passage: list[Said] = []
    for caption, is_bare in zip(captions, _unpunctuated(captions, language), strict=True):
        for number, line in enumerate(caption):
            if passage and (line.is_turn or _breaks(passage[-1], line, is_bare and not number)):
                yield passage
                passage = []
            passage.append(line)
    yield passage


def _unpunctuated(captions: Sequence[Sequence[Said]], language: str) -> list[bool]:
    """Says for each caption whether the previous one is in a stretch that lacks sentence punctuation."""
    texts = [with_standard_marks(" ".join(line.text for line in caption), language) for caption in captions]
    if is_unspaced(language):
        # Chinese subtitles often have question marks, and no full stops.
        enough, longest = 5 * sum("。" in text or text.endswith(".") for text in texts), _LONGEST_UNSPACED_RUN
    else:
        enough, longest = 10 * sum(bool(STOP.search(text)) for text in texts), _LONGEST_RUN
    bare = [False]
    for has_stop, run in groupby(texts, key=lambda text: bool(STOP.search(text))):
        run_texts = list(run)
        is_long = not has_stop and sum(not ends_in_comma(text) for text in run_texts) > longest
        bare += [is_long or enough < len(texts)] * len(run_texts)
    return bare[:-1]


def _breaks(before: Said, after: Said, is_bare: bool) -> bool:
    if ends_in_comma(before.text):
        return False
    if is_bare:
        return True
    is_apart = (
        MARK.fullmatch(before.text) or MARK.fullmatch(after.text) or after.shown - before.hidden > _PAUSE_MS
    )
    return bool(is_apart) and not LOWER_CASE.match(after.text[:1])


def _run_together(passage: Sequence[Said], language: str) -> tuple[str, list[tuple[int, int]]]:
    """Returns the text, and each line's place in it."""
    unspaced = is_unspaced(language)
    parts, places = list[str](), list[tuple[int, int]]()
    for before, line in zip([None, *passage], passage, strict=False):
        gap = " " if before and (not unspaced or (before.text[-1] + line.text[0]).isascii()) else ""
        start = (places[-1][1] if places else 0) + len(gap)
        parts.append(gap + line.text)
        places.append((start, start + len(line.text)))
    return "".join(parts), places
