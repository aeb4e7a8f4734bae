"""Subtitles and timed transcripts. The format is recognised from the content, not the file name."""

import json
import re
from dataclasses import replace
from itertools import groupby

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.documents import Document
from discotool.corpus.text.sentence_ends import AT_END
from discotool.formats.subtitles import blocks, one_line, substation, tagged, transcripts, whisper
from discotool.formats.subtitles.captions import Caption
from discotool.formats.subtitles.joining import Said, as_document, joined
from discotool.formats.subtitles.speech import spoken

SUFFIXES = (
    ".srt",
    ".vtt",
    ".sbv",
    ".ssa",
    ".ass",
    ".sub",
    ".smi",
    ".sami",
    ".ttml",
    ".dfxp",
    ".mpl",
    ".json",
)

_HEAD, _LATEST_MS = 5000, 2**40
_OPENINGS = {
    "blocks": re.compile(r"\A\s*WEBVTT", re.IGNORECASE),
    "substation": re.compile(r"^\s*\[(?:Script Info|Events)\]\s*$", re.IGNORECASE | re.MULTILINE),
    "sami": re.compile(r"\A\s*(?:<[!?][^>]*>\s*)*<SAMI", re.IGNORECASE),
    "ttml": re.compile(r"\A\s*(?:<[!?][^>]*>\s*)*<(?:\w+:)?tt[\s>]"),
    "json": re.compile(
        r'\A\s*\{(?:\s*"(?:text|segments|info|events|styles|task|language|duration|systeminfo)"\s*:'
        r'|(?=\s*")(?s:.*?)"(?:transcription|segments|speakers|chunks)"\s*:\s*\[\s*\{'
        r'(?s:.{0,500}?)"(?:offsets|timestamps?|start)"\s*:)'
    ),
}


def kind_of(text: str) -> str | None:
    """Returns the kind of subtitles that `text` is, or None if it has no timings."""
    head = text[:_HEAD]
    if found := next((kind for kind, opening in _OPENINGS.items() if opening.search(head)), None):
        return found
    if any(map(blocks.TIMES.fullmatch, list(filter(str.strip, head.split("\n")))[:10])):
        return "blocks"
    if one_line.layout_of(head):
        return "lines"
    return "transcript" if transcripts.find_times(text) else None


def read(name: str, text: str, language: str, where: str, warnings: list[str]) -> Document:
    """Reads subtitles of any kind as a document. `where` is the file's name in messages."""
    captions = whisper.without_marks(_captions(text, language, where, warnings), where, warnings)
    if not all(0 <= time < _LATEST_MS for caption in captions for time in (caption.shown, caption.hidden)):
        raise DiscotoolError(
            f"{where} has an impossible time, which is negative or far too large. Check its timings."
        )
    captions = _with_ends(spoken(captions, language, where, warnings))
    document = as_document(name, language, captions, where, warnings)
    if not document.sentences:
        raise DiscotoolError(f"{where} holds no subtitles: no text follows times such as 00:00:01,000.")
    return document


def rejoined(document: Document) -> Document:
    """Rebuilds the sentences of a subtitle document from its cues."""
    text, lines, end = document.text, [], 0
    for cue in sorted(document.cues, key=lambda cue: cue.start):
        # A line without closing punctuation can only have been ended by a change of speaker or a pause.
        is_turn = "\n" in text[end : cue.start] and not AT_END.search(text, max(0, end - 10), end)
        lines.append(Said(text[cue.start : cue.end].strip(), cue.shown, cue.hidden, is_turn))
        end = cue.end
    captions = groupby((line for line in lines if line.text), key=lambda line: (line.shown, line.hidden))
    return joined(document.name, document.language, [list(group) for _, group in captions])


def _with_ends(captions: list[Caption]) -> list[Caption]:
    """Makes each caption that has no end time last until the next one starts."""
    return [
        replace(caption, hidden=max(caption.shown, following.shown))
        if caption.hidden <= caption.shown
        else caption
        for caption, following in zip(captions, captions[1:] + captions[-1:], strict=True)
    ]


def _captions(text: str, language: str, where: str, warnings: list[str]) -> list[Caption]:
    kind = kind_of(text)
    if kind == "ttml":
        return tagged.read_ttml(text, where)
    if kind == "sami":
        return tagged.read_sami(text, where, language, warnings)
    if kind == "json":
        return _json_captions(text, language, where, warnings)
    readers = {
        "substation": substation.read,
        "lines": one_line.read,
        "transcript": transcripts.read,
    }
    return list(readers.get(kind or "", blocks.read)(text, where, warnings))


def _json_captions(text: str, language: str, where: str, warnings: list[str]) -> list[Caption]:
    try:
        # whisper.cpp does not escape a tab or a line end in its text.
        data = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise DiscotoolError(f"{where}, line {error.lineno}: this is not JSON ({error.msg}).") from error
    except (ValueError, RecursionError) as error:
        raise substation.not_subtitles(where) from error
    if whisper.is_transcript(data):
        return whisper.read(data, language, where, warnings)
    return substation.read_json(text, where, warnings)
