"""SRT and WebVTT files. Cues are rejoined into sentences, one to a line, and keep their timings."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import langcodes
import pysubs2
import regex

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.documents import Cue, Document, Sentence
from discotool.corpus.text.outline import MARK
from discotool.corpus.text.segmentation import cut_words, group_tokens
from discotool.corpus.text.spans import clipped, shifted
from discotool.formats.files import read_text

SUFFIXES = (".srt", ".vtt")

_TURN = re.compile(r"(?:[-–—](?!-)|>>)\s*")
_SENTENCE_END = re.compile(r"[.?!。？！؟।]")
_KARAOKE_TIME = re.compile(r"<[\d:.]+>")
_TIMES = re.compile(r"\d+:\S*\s*-+>")
_SOUND_TIMES = re.compile(r"(\s*(\d{1,4}:){1,2}\d\d[.,]\d+\s*(-->)?){2}")
_PAUSE_MS = 2500
# The writing systems that stand for several of Unicode's scripts.
_SCRIPTS = {"Hans": "Han", "Hant": "Han", "Jpan": "Han Hira Kana", "Kore": "Hang"}


@dataclass(frozen=True)
class _Line:
    text: str
    shown: int
    hidden: int


def read(path: Path, language: str, warnings: list[str], *, encoding: str = "utf-8") -> Document:
    script = langcodes.Language.get(language).maximize().script or "Latn"
    cues = _cues(path, encoding)
    kept = _one_language(cues, script)
    if kept != cues:
        warnings.append(f"{path} has a second language in its cues. Only the lines in {language} came in.")
    document = Document(path.stem, language, "", [], origin="subtitles")
    unspaced = "Han" in _SCRIPTS.get(script, "").split()
    for passage in _passages([line for cue in kept for line in cue], len(kept)):
        _append(document, passage, unspaced=unspaced)
    if not document.sentences:
        raise DiscotoolError(f"{path} holds no subtitles: no text follows times such as 00:00:01,000.")
    return document


def _cues(path: Path, encoding: str) -> list[list[_Line]]:
    text = read_text(path, encoding)
    is_vtt = text.lstrip().upper().startswith("WEBVTT") or path.suffix.lower() == ".vtt"
    try:
        events = pysubs2.SSAFile.from_string(_KARAOKE_TIME.sub("", text), "vtt" if is_vtt else "srt")
    except ValueError as error:
        lines = text.split("\n")
        wrong = (n for n, line in enumerate(lines, 1) if "->" in line and not _SOUND_TIMES.match(line))
        raise _broken_times(path, number := next(wrong, 1), lines[number - 1]) from error
    cues = []
    for event in events:
        # The library leaves a WebVTT file's notes and cue names after the cue before them.
        said = html.unescape(re.split(r"\n\s*\n", event.plaintext)[0]) if is_vtt else event.plaintext
        lines = list(filter(None, (" ".join(line.split()) for line in said.split("\n"))))
        # The library takes times that it cannot read for more text of the cue before.
        if broken := next(filter(_TIMES.match, lines), None):
            start = broken.split()[0]
            found = (n for n, line in enumerate(text.split("\n"), 1) if start in line and "->" in line)
            raise _broken_times(path, next(found, 1), broken)
        cues.append([_Line(line, event.start, event.end) for line in lines])
    return list(filter(None, cues))


def _broken_times(path: Path, number: int, line: str) -> DiscotoolError:
    return DiscotoolError(
        f"{path}, line {number}: “{line[:80]}” should read like 00:00:01,000 --> 00:00:03,500."
    )


def _one_language(cues: list[list[_Line]], script: str) -> list[list[_Line]]:
    """Where most cues repeat themselves in another script, drops those lines."""
    letter = regex.compile("|".join(rf"\p{{{name}}}" for name in _SCRIPTS.get(script, script).split()))

    def is_own(line: _Line) -> bool:
        count = len(letter.findall(line.text))
        # Latin names and terms turn up in every script.
        return count > 0 and (script != "Latn" or count == sum(map(str.isalpha, line.text)))

    mixed = [cue for cue in cues if len({is_own(line) for line in cue}) == 2]
    if 2 * len(mixed) <= len(cues):
        return cues
    usual = 0 if 2 * sum(is_own(cue[0]) for cue in mixed) > len(mixed) else -1
    return [list(filter(is_own, cue)) or [cue[usual]] for cue in cues]


def _passages(lines: Sequence[_Line], cues: int) -> Iterator[list[_Line]]:
    """Runs of lines that a sentence may cross."""
    punctuated = 10 * sum(bool(_SENTENCE_END.search(line.text)) for line in lines) >= cues
    passage: list[_Line] = []
    for line in lines:
        turn = _TURN.match(line.text)
        line = replace(line, text=line.text[turn.end() :]) if turn else line
        if passage and (turn or _breaks(passage[-1], line, punctuated)):
            yield passage
            passage = []
        passage.append(line)
    yield passage


def _breaks(before: _Line, after: _Line, punctuated: bool) -> bool:
    if MARK.fullmatch(before.text) or MARK.fullmatch(after.text):
        return not after.text[:1].islower() and not before.text.endswith((",", "，"))
    if not punctuated:
        return after.shown != before.shown
    runs_on = after.text[:1].islower() or before.text.endswith((",", "，", "、"))
    return after.shown - before.hidden > _PAUSE_MS and not runs_on


def _append(document: Document, passage: Sequence[_Line], *, unspaced: bool) -> None:
    text, places = "", []
    for line in passage:
        if text and not (unspaced and not (text[-1] + line.text[:1]).isascii()):
            text += " "
        places.append((len(text), len(text) + len(line.text)))
        text += line.text
    for sentence in group_tokens(text, cut_words(text, (0, len(text)), document.language), document.language):
        by = len(document.text) - sentence.start
        document.text += text[sentence.start : sentence.end] + "\n"
        document.sentences.append(
            Sentence(sentence.start + by, sentence.end + by, shifted(sentence.tokens, by))
        )
        for line, place in zip(passage, places, strict=True):
            for start, end in shifted(clipped((place,), sentence.extent), by):
                document.cues.append(Cue(start, end, line.shown, line.hidden))
