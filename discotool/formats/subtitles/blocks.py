"""SRT, WebVTT and SBV: each cue is a line of times, with its text below."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from discotool.corpus.text.notes import Note
from discotool.formats.subtitles.captions import Caption, marked_up_lines, milliseconds, unreadable

_TIME = r"\d{1,4}:\d\d?:\d\d?(?:[.,:]\d{1,9})?|\d{1,3}:\d\d[.,]\d{1,9}"
# What follows the times says where the text stands, as in “align:start” or “X1:40”.
TIMES = re.compile(rf"\s*({_TIME})(?:\s*(?:[-–—]+\s?>|→)\s*|,)({_TIME})(?:\s+[A-Za-z]\w*:\S+)*\s*")
_BROKEN_TIMES = re.compile(r"\s*(?:\S*\d\S*\s*--+>|\d+:\S*\s*[-–—]+>|\d+:\d\d:\d\d[.,]\d{3}\W+\d+:)")
_NUMBER = re.compile(r"[\s\ufeff]*(\d{1,9})\s*")
_ASIDE = re.compile(r"NOTE(?:\s|$)|(?:STYLE|REGION)\s*$|\ufeff?WEBVTT")
_FRACTION_AFTER_COLON = re.compile(r"^(\d+:\d+:\d+):")


def read(text: str, where: str, warnings: list[str]) -> Iterator[Caption]:
    lines, is_vtt = text.split("\n"), text.lstrip().upper().startswith("WEBVTT")
    times = {n: found for n, line in enumerate(lines) if (found := TIMES.fullmatch(line))}
    for n, line in enumerate(lines):
        opens_block = not n or not lines[n - 1].strip() or _NUMBER.fullmatch(lines[n - 1])
        # Broken times can start a block or follow a WebVTT cue's name. Elsewhere, “5:30 -> home” is speech.
        if n not in times and _BROKEN_TIMES.match(line) and (opens_block or (is_vtt and "-->" in line)):
            raise unreadable(where, n + 1, line, "00:00:01,000 --> 00:00:03,500")
    unsaid = set(_names(lines, list(times), is_vtt=is_vtt))
    if is_vtt:
        unsaid.update(_asides(lines, times))
    above = [lines[n].strip() for n in range(next(iter(times), 0)) if n not in unsaid and lines[n].strip()]
    if above and not is_vtt:
        left_out = (
            f"{where}: this text was left out, because it comes before the first timing: "
            f"“{' '.join(above)[:200]}”."
        )
        warnings.append(Note(left_out, "untimed", where))
    for start, end in pairwise([*times, len(lines)]):
        shown, hidden = (
            milliseconds(_FRACTION_AFTER_COLON.sub(r"\1.", time)) for time in times[start].groups()
        )
        said = "\n".join(lines[n] for n in range(start + 1, end) if n not in unsaid)
        # SBV also ends a line with [br].
        yield Caption(
            shown, hidden, marked_up_lines(said if ">" in lines[start] else said.replace("[br]", "\n"))
        )


def _names(lines: Sequence[str], starts: Sequence[int], *, is_vtt: bool) -> Iterator[int]:
    """Yields the indices of lines that number or name the next cue.

    A line such as “1984” may instead be the last line of the previous cue.
    """
    expected = None
    for last, start in pairwise([-1, *starts]):
        n = next((n for n in range(start - 1, last, -1) if lines[n].strip()), last)
        number = _NUMBER.fullmatch(lines[n]) if n > last else None
        # YouTube begins the text of a cue with a line of one space.
        opens_block = n > last and (not n or not (lines[n - 1] if n - 2 == last else lines[n - 1].strip()))
        is_next = number and (last < 0 or int(number[1]) == expected)
        is_name = bool(is_next and opens_block)
        if n == start - 1:
            is_name = bool(is_next or (opens_block and (number or is_vtt)))
        if is_name:
            yield n
        expected = int(number[1]) + 1 if number and is_name else None


def _asides(lines: Sequence[str], times: dict[int, re.Match[str]]) -> Iterator[int]:
    """Returns the lines of WebVTT's notes and styles."""
    inside = False
    for n, line in enumerate(lines):
        if n in times or not line.strip():
            inside = False
        elif _ASIDE.match(line) and not (n and lines[n - 1].strip()):
            inside = True
        if inside:
            yield n
