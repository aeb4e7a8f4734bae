"""Formats with a line for each cue: MicroDVD, MPL2, TMP and Whisper's output."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from discotool.corpus.text.notes import Note
from discotool.formats.subtitles.captions import TIME, Caption, marked_up_lines, milliseconds, unreadable

_USUAL_FRAME_RATE = 25
_FRAME_RATE = re.compile(r"\s*\{([01])\}\{\1\}\s*([1-9]\d{0,2}(?:[.,]\d+)?)\s*(?:\n|$)")


@dataclass(frozen=True)
class Layout:
    # Its three groups are the start time, the end time and the text.
    line: re.Pattern[str]
    example: str
    milliseconds: Callable[[str], int]
    line_end: re.Pattern[str] = re.compile(r"\|")


# MicroDVD gives its times in frames.
_MICRODVD = Layout(
    re.compile(r"\s*\{ *(\d{1,9}) *\} *\{ *(\d{0,9}) *\}(.*)"), "{25}{75}Hello", lambda n: 1000 * int(n)
)
_LAYOUTS = (
    _MICRODVD,
    Layout(
        re.compile(r"\s*\[(\d{1,9})\]\[(\d{0,9})\]/?(.*)"),
        "[10][30]Hello",
        lambda tenths: 100 * int(tenths),
        re.compile(r"\|/?"),
    ),
    Layout(re.compile(r"\s*(\d\d?:\d\d:\d\d)()[:=](?!\d\d\s)(.*)"), "0:00:01:Hello", milliseconds),
    Layout(
        re.compile(rf"\s*\[({TIME}) *-+> *({TIME})\](.*)"),
        "[00:01.000 -> 00:03.000] Hello",
        milliseconds,
        re.compile("\n"),
    ),
)


def layout_of(text: str) -> Layout | None:
    """Returns the layout that most of the first lines match, if any."""
    lines = list(filter(str.strip, text[:5000].split("\n")))[:20]
    return next(
        (
            candidate
            for candidate in _LAYOUTS
            if 2 * sum(bool(candidate.line.match(x)) for x in lines) > len(lines)
        ),
        None,
    )


def read(text: str, where: str, warnings: list[str]) -> Iterator[Caption]:
    layout, rate = layout_of(text), 1.0
    assert layout
    if layout is _MICRODVD and (stated := _FRAME_RATE.match(text)):
        rate, text = float(stated[2].replace(",", ".")), "\n" * stated[0].count("\n") + text[stated.end() :]
    elif layout is _MICRODVD:
        rate = _USUAL_FRAME_RATE
        warnings.append(
            Note(
                f"{where} states no frame rate, so its timings assume {rate} frames per second.",
                "frames",
                where,
            )
        )
    for number, line in enumerate(text.split("\n"), start=1):
        if found := layout.line.match(line):
            shown, hidden = (
                round(layout.milliseconds(time) / rate) for time in (found[1], found[2] or found[1])
            )
            yield Caption(shown, hidden, marked_up_lines(layout.line_end.sub("\n", found[3])))
        elif line.strip():
            raise unreadable(where, number, line, layout.example)
