"""What Whisper's programs write: their kinds of JSON, and their marks for speakers and silence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.notes import Note, listed
from discotool.corpus.text.scripts import is_unspaced
from discotool.formats.subtitles.captions import Caption, Line, milliseconds, plain_lines

# The keys of the list of segments: in whisper.cpp; in Whisper, WhisperX and faster-whisper; and in
# Transformers, where insanely-fast-whisper repeats the chunks with their speakers.
_WHISPER_CPP = "transcription"
_LISTS = (_WHISPER_CPP, "segments", "speakers", "chunks")
_TURN = "[SPEAKER_TURN]"
_MARK = re.compile(r"\[(?:SPEAKER_TURN|BLANK_AUDIO|_(?:BEG|EOT|SOT|SOLM)_|_TT_\d+)\]")
_SPEAKER = re.compile(r"(?:\[(SPEAKER_\d+)\]:|\(speaker ([\d?])\))\s*")
_UNKNOWN_SPEAKER = "?"


@dataclass(frozen=True, kw_only=True)
class _Segment:
    shown: int
    hidden: int
    text: str
    speaker: str


def is_transcript(data: Any) -> bool:
    return isinstance(data, dict) and any(isinstance(data.get(key), list) for key in _LISTS)


def read(data: dict[str, Any], language: str, where: str, warnings: list[str]) -> list[Caption]:
    key = next((key for key in _LISTS if _has_segments(data.get(key), key)), None)
    segments = []
    for number, fields in enumerate(data[key] if key else [], start=1):
        try:
            segments.append(_segment(fields))
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
            raise DiscotoolError(
                f"{where} is not the JSON that Whisper writes: segment {number} lacks its text or its times."
            ) from error
    if key == _WHISPER_CPP and not is_unspaced(language):
        segments = _with_whole_words(segments)
    _note_speakers([segment.speaker for segment in segments], where, warnings)
    return [
        Caption(segment.shown, segment.hidden, plain_lines([segment.text], segment.speaker))
        for segment in segments
    ]


def without_marks(captions: Sequence[Caption], where: str, warnings: list[str]) -> list[Caption]:
    """Leaves out the marks that Whisper's programs put in the text, in JSON and in subtitles alike.

    Those that tell of a change of speaker become the lines' voices.
    """
    marks: list[str] = []
    speakers: list[str] = []
    cleaned = []
    voice = ""
    turns = 0
    for caption in captions:
        lines: list[Line] = []
        for line in caption.lines:
            named = _SPEAKER.match(line.text)
            if named:
                speakers.append(_speaker(named[1] or named[2]))
                voice = speakers[-1] or voice
            voice = line.voice or voice
            marks += _MARK.findall(line.text)
            for number, part in enumerate(line.text[named.end() if named else 0 :].split(_TURN)):
                turns += bool(number)
                lines += plain_lines([_MARK.sub(" ", part)], f"{voice} {turns}" if turns else voice)
        cleaned.append(replace(caption, lines=tuple(lines)))
    _note_speakers(speakers, where, warnings)
    if marks:
        about = f"{where}: left out: {len(marks):,} of Whisper's marks, such as {marks[0]}."
        warnings.append(Note(about, "whisper's marks", where))
    return cleaned if marks or speakers else list(captions)


def _has_segments(found: Any, key: str) -> bool:
    if not (isinstance(found, list) and found):
        return False
    # Other programs list only the speakers' names under this key.
    return key != "speakers" or (isinstance(found[0], dict) and "text" in found[0])


def _segment(fields: dict[str, Any]) -> _Segment:
    if "offsets" in fields:
        shown, hidden = (round(float(fields["offsets"][edge])) for edge in ("from", "to"))
    elif "timestamps" in fields:
        shown, hidden = (milliseconds(fields["timestamps"][edge]) for edge in ("from", "to"))
    else:
        start, end = fields["timestamp"] if "timestamp" in fields else (fields["start"], fields["end"])
        shown = round(1000 * float(start))
        # The last chunk may lack its end.
        hidden = shown if end is None else round(1000 * float(end))
    text = fields["text"] + (_TURN if fields.get("speaker_turn_next") else "")
    speaker = _speaker(fields.get("speaker"))
    # JSON can hold a lone surrogate, which makes this fail.
    (text + speaker).encode()
    return _Segment(shown=shown, hidden=hidden, text=text, speaker=speaker)


def _speaker(name: object) -> str:
    return "" if name in (None, _UNKNOWN_SPEAKER) else str(name)


def _with_whole_words(segments: Sequence[_Segment]) -> list[_Segment]:
    """Joins the segments that whisper.cpp cut inside a word. It writes a space before each word's start."""
    if 4 * sum(segment.text.startswith(" ") for segment in segments) < len(segments):
        return list(segments)
    whole = list(segments[:1])
    for segment in segments[1:]:
        last = whole[-1]
        first_letter = segment.text[:1]
        goes_on = first_letter.strip() and not first_letter.isupper() and segment.shown <= last.hidden
        if goes_on and last.text and segment.speaker in ("", last.speaker):
            whole[-1] = replace(last, hidden=segment.hidden, text=last.text + segment.text)
        else:
            whole.append(segment)
    return whole


def _note_speakers(speakers: Sequence[str], where: str, warnings: list[str]) -> None:
    if names := list(dict.fromkeys(filter(None, speakers))):
        about = (
            f"{where}: left out, as names of speakers: {len(names):,} ({listed(names, 5)}). A new speaker "
            "begins a sentence."
        )
        warnings.append(Note(about, "speakers", where))
