"""Transcripts with times, as TED, YouTube and transcription programs give them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from discotool.corpus.text.notes import Note
from discotool.formats.subtitles.captions import TIME, Caption, milliseconds, plain_lines

_TIME = rf"(?P<time>(?=\d+:\d\d){TIME})(?: *(?:[-–]|-+>) *{TIME})?"
_NAME = r"(?P<voice>[^\W\d][\w.'’-]*(?: [\w.'’-]+){0,3})"
_IN_BRACKETS = re.compile(rf"\[{_TIME}\]")
# A file uses one style of timing, so a time in another style is speech. Each style has the minimum share of
# lines that must match it, since ordinary text may also begin some lines with a time.
_STYLES = [
    (re.compile(pattern, re.MULTILINE), share)
    for pattern, share in (
        (rf"^[ \t]*[\[(]?{_TIME}[\])]?[ \t]*$", 0.1),
        (rf"^{_NAME} [\[(]{_TIME}[\])]:", 0.1),
        (rf"^{_NAME}(?:  +|\t){_TIME}[ \t]*$", 0.1),
        (rf"\[{_TIME}\]|#(?P<hashed>\d\d:\d\d:\d\d)-\d#", 0.1),
        (rf"^[ \t]*\({_TIME}\)", 0.1),
        (rf"^[ \t]*{_TIME}(?: -)?[ \t]", 0.8),
    )
]


def find_times(text: str) -> list[re.Match[str]]:
    """Returns the timings in a transcript.

    It is empty unless there are several, nearly all in rising order.
    """
    lines = sum(map(bool, map(str.strip, text.split("\n"))))
    for style, share in _STYLES:
        found = list(style.finditer(text))
        times = list(map(_shown, found))
        # A time that is out of order with its neighbours is speech, such as “10:30”.
        kept = [
            stamp
            for stamp, before, time, after in zip(found, [0, *times], times, [*times[1:], None], strict=False)
            if after is None or before > after or before <= time <= after
        ]
        falls = sum(_shown(stamp) > _shown(other) for stamp, other in pairwise(kept))
        if len(kept) >= max(2, share * lines) and 10 * falls < len(kept):
            return kept
    return []


def read(text: str, where: str, warnings: list[str]) -> Iterator[Caption]:
    times = find_times(text)
    about = (
        f"{where}: {len(times):,} times, such as “{times[0][0].strip()}”, were read as timings and left out "
        "of the text."
    )
    warnings.append(Note(about, "timings", where))
    # Lines above the first time, such as a title, must not join the first sentence.
    *above, begun = text[: times[0].start()].split("\n")
    for number, line in enumerate(above):
        yield Caption(0, _shown(times[0]), plain_lines([line], f"line {number}"))
    yield Caption(0, _shown(times[0]), plain_lines([begun], "speaker"))
    for time, following in zip(times, [*times[1:], None], strict=True):
        said = _IN_BRACKETS.sub(" ", text[time.end() : following.start() if following else None]).split("\n")
        voice = time.groupdict().get("voice") or "speaker"
        yield Caption(_shown(time), _shown(time), plain_lines(said, voice))


def _shown(found: re.Match[str]) -> int:
    return milliseconds(found["time"] or found["hashed"])
