"""SubStation Alpha and the JSON of pysubs2, read by pysubs2."""

import re
from collections.abc import Iterator
from warnings import catch_warnings

import pysubs2

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.notes import Note, listed
from discotool.formats.subtitles.captions import TIME, Caption, plain_lines, unreadable

_EVENT = re.compile(r"\s*(dialogue|comment)\s*:(.*)", re.IGNORECASE)
_FIELDS = re.compile(rf"[^,]*,\s*{TIME}\s*,\s*{TIME}\s*,(?:[^,]*,){{6}}")
_EXAMPLE = "Dialogue: 0,0:00:01.00,0:00:03.00,Default,,0,0,0,,Hello"
# Players do not show text in braces. Without a backslash it is a comment, not a style.
_REMARK = re.compile(r"\{([^{}\\]*\w[^{}\\]*)\}")


def read(text: str, where: str, warnings: list[str]) -> Iterator[Caption]:
    events = []
    # The library would skip a line that it cannot read, or take the text for another field.
    for number, line in enumerate(text.split("\n"), start=1):
        if event := _EVENT.match(line):
            try:
                if not _FIELDS.match(event[2]):
                    raise ValueError(line)
                with catch_warnings(action="ignore"):
                    events += pysubs2.SSAFile.from_string(f"{event[1].title()}:{event[2]}", "ass").events
            except ValueError as error:
                raise unreadable(where, number, line, _EXAMPLE) from error
    return _captions(events, where, warnings)


def read_json(text: str, where: str, warnings: list[str]) -> list[Caption]:
    try:
        captions = list(_captions(pysubs2.SSAFile.from_string(text, "json").events, where, warnings))
        # JSON can hold a lone surrogate, which makes this encoding fail.
        "".join(line.text for caption in captions for line in caption.lines).encode()
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise not_subtitles(where) from error
    return captions


def not_subtitles(where: str) -> DiscotoolError:
    return DiscotoolError(f"{where} is not the JSON that Whisper or pysubs2 writes for subtitles.")


def _captions(events: list[pysubs2.SSAEvent], where: str, warnings: list[str]) -> Iterator[Caption]:
    unshown = [event.plaintext for event in events if event.is_comment and event.plaintext.strip()]
    unshown += [remark for event in events for remark in _REMARK.findall(event.text)]
    if unshown:
        examples = listed([f"“{remark[:40]}”" for remark in unshown], 3)
        warnings.append(
            Note(f"{where}: left out, as comments that no player shows: {examples}.", "remarks", where)
        )
    # These files are often sorted by style, not time, and repeat a line to draw its outline.
    shown = (event for event in sorted(events, key=lambda event: event.start) if event.is_text)
    yield from dict.fromkeys(
        Caption(
            int(event.start), int(event.end), plain_lines(event.plaintext.split("\n"), event.name.strip())
        )
        for event in shown
    )
