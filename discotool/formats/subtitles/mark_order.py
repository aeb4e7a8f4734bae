"""Mends right-to-left subtitles that store each line's closing marks first.

They are made for players that lay all lines out from left to right. Such a player shows the first
character at the left, where a Hebrew or Arabic line ends.
"""

from collections.abc import Sequence
from dataclasses import replace

import regex

from discotool.corpus.text.notes import Note
from discotool.formats.subtitles.captions import Caption, Line, plain_lines

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}](?<=\p{L})")
_ENCLOSING = r'"\p{Ps}\p{Pe}\p{Pi}\p{Pf}'
_SILENT = r"\s\p{Cf}"
# An ellipsis may stand at either end of a line, and so shows nothing.
_MARK = r"(?!(?<=\.)\.|\.\.)\p{Terminal_Punctuation}"
_MARK_FIRST = regex.compile(rf"[{_ENCLOSING}{_SILENT}\p{{Pd}}]*{_MARK}")
_MARK_LAST = regex.compile(rf"(?r){_MARK}[{_ENCLOSING}{_SILENT}]*")
_STOP_BEFORE_LETTER = regex.compile(r"\p{Sentence_Terminal}\p{L}")
_FRONT = regex.compile(rf"(?P<dash>\p{{Pd}}?)(?P<marks>[\p{{Terminal_Punctuation}}…{_ENCLOSING}{_SILENT}]*)")
_BACK = regex.compile(rf"(?r)(?:\.{{2,}}|[…\p{{Pd}}{_ENCLOSING}{_SILENT}])*")
# The first or the last quote or bracket among the words, if its partner lies beyond them.
_FIRST_CLOSES = regex.compile(rf'[^{_ENCLOSING}]*(?:\p{{Pe}}|["\p{{Pi}}\p{{Pf}}](?<=\S.)(?!\w))')
_LAST_OPENS = regex.compile(rf'(?r)(?:\p{{Ps}}|(?<!\w)["\p{{Pi}}\p{{Pf}}](?=\w))[^{_ENCLOSING}]*')
_OPENER = regex.compile(r'["\p{Ps}\p{Pi}\p{Pf}]')
_CLOSER = regex.compile(r'["\p{Pe}\p{Pi}\p{Pf}]')
_MIRRORED = str.maketrans("()[]{}«»‹›", ")(][}{»«›‹")


def with_marks_last(captions: Sequence[Caption], where: str, warnings: list[str]) -> list[Caption]:
    texts = [line.text for caption in captions for line in caption.lines if not line.text.isascii()]
    texts = list(filter(_RIGHT_TO_LEFT.search, texts))
    if not texts:
        return list(captions)
    is_usual = sum(map(bool, map(_MARK_FIRST.match, texts))) > sum(map(bool, map(_MARK_LAST.match, texts)))

    def mended(line: Line) -> Line:
        is_plain_case = _STOP_BEFORE_LETTER.match(line.text) and _RIGHT_TO_LEFT.match(line.text, 1)
        if _MARK_LAST.match(line.text) or not (is_usual or is_plain_case):
            return line
        return replace(line, text=_with_ends_swapped(line.text))

    found = [replace(caption, lines=tuple(map(mended, caption.lines))) for caption in captions]
    moved = sum(
        old != new
        for before, after in zip(captions, found, strict=True)
        for old, new in zip(before.lines, after.lines, strict=True)
    )
    if moved:
        about = f"{where} stores closing marks first. Lines that had them moved to the end: {moved:,}."
        warnings.append(Note(about, "marks first", where))
    return found


def _with_ends_swapped(text: str) -> str:
    front = _FRONT.match(text)
    start, end = front.end(), _BACK.match(text).start()
    if start >= end:
        return text
    # Some files move only the stop, and leave a quote or a bracket beside the words that it encloses.
    words = text[start:end]
    if start and _OPENER.match(text, start - 1) and _FIRST_CLOSES.match(words):
        start -= 1
    if _CLOSER.match(text, end) and _LAST_OPENS.match(words):
        end += 1
    opening, closing = (
        marks[::-1].translate(_MIRRORED) for marks in (text[end:], text[front.end("dash") : start])
    )
    dash = f"{front['dash']} " if front["dash"] and front["marks"][:1].isspace() else front["dash"]
    (line,) = plain_lines([dash + opening + text[start:end] + regex.sub(r"\p{Cf}", "", closing)])
    return line.text
