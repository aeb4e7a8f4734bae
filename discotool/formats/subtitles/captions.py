"""A caption in any subtitle format, and the removal of markup from its text."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass

from discotool.corpus.errors import DiscotoolError

# Such as 1:02, 01:02.500 or 00:01:02,500.
TIME = r"(?:\d{1,4}:)?\d{1,3}:\d\d?(?:[.,]\d{1,9})?"
# Only known tags, since “x <y and z> w” may be what was said.
_TAG = re.compile(
    r"<\s*/?\s*(?:[ibusp]|em|strong|ruby|rb|c|v|lang|font|span)(?:\.[\w.-]+)?\s*>"
    r"|<(?:font|span|p)\s[^<>=]+=[^<>]*>|<lang\s[\w-]+>|<(?:\d+:)?\d\d:\d\d[.,]\d{3}>"
    r"|\{\\[a-z\d][^{}]*\}|\{[yfscp]:[^{}\s][^{}]*\}",
    re.IGNORECASE,
)
# A ruby annotation only spells out the word before it, so it is dropped.
_RUBY = re.compile(r"<(r[tp])(?:\.[\w.-]+)?>[^<]*(?:</\1>|(?=</ruby>))", re.IGNORECASE)
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>\n]*)>")
_BREAK = re.compile(r"<br\s*/?>|\n", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|lrm|rlm|#\d{1,7}|#x[\da-fA-F]{1,6}|[a-zA-Z]+);")
_DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c\ufeff "


@dataclass(frozen=True)
class Line:
    text: str
    # Who speaks, if the file says so.
    voice: str = ""


@dataclass(frozen=True)
class Caption:
    # In milliseconds.
    shown: int
    hidden: int
    lines: tuple[Line, ...]


def milliseconds(time: str) -> int:
    clock, _, fraction = time.replace(",", ".").partition(".")
    seconds = sum(int(part) * 60**power for power, part in enumerate(reversed(clock.split(":"))))
    return 1000 * seconds + int(fraction.ljust(3, "0")[:3])


def plain_lines(texts: Iterable[str], voice: str = "") -> tuple[Line, ...]:
    tidy = (" ".join(text.replace("\0", " ").split()).strip(_DIRECTION_MARKS) for text in texts)
    return tuple(Line(text, voice) for text in tidy if text)


def marked_up_lines(text: str) -> tuple[Line, ...]:
    """Splits text into lines and removes the tags of WebVTT, SRT and related formats."""
    parts, lines = ["", *_VOICE.split(text)], list[Line]()
    for voice, said in zip(parts[::2], parts[1::2], strict=True):
        bare = _BREAK.split(_TAG.sub("", _RUBY.sub("", said)))
        lines += plain_lines((_ENTITY.sub(_character, line) for line in bare), voice.strip())
    return tuple(lines)


def _character(entity: re.Match[str]) -> str:
    """Decodes one entity. html.unescape alone would read “&notes;” as “¬es;”."""
    text = html.unescape(entity[0])
    return text if len(text) == 1 else entity[0]


def unreadable(where: str, number: int, line: str, example: str) -> DiscotoolError:
    return DiscotoolError(f"{where}, line {number}: “{line.strip()[:80]}” should read like {example}.")
