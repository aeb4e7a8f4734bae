"""Finds where sentences end. Only nearby punctuation counts, so an unclosed quote never joins sentences."""

from bisect import bisect_left
from collections.abc import Iterator

import regex

from discotool.corpus.text.conventions import Conventions, conventions_of, with_standard_marks
from discotool.corpus.text.full_stops import ends_sentence, is_inside_date
from discotool.corpus.text.punctuation import STOP
from discotool.corpus.text.scripts import joins_without_space
from discotool.corpus.text.spelling import composed

_STOP = STOP.pattern
_QUOTE = r"""["'\p{Pi}\p{Pf}]"""
# A sentence's last mark, with the quotes and brackets that close after it.
AT_END = regex.compile(rf"(?r){_STOP}(?:{_QUOTE}|[\s\p{{Pe}}\p{{Cf}}])*\Z")
# In text without spaces, only a quote's shape shows that it closes. French and tokenized text put a space
# before it.
_END = regex.compile(
    rf"""(?P<stop>{_STOP}(?:\s?{_STOP})*+)
    (?:\s?[\p{{Pe}}”’]|\s?[»›](?!\w)|(?:{_QUOTE})+(?=\s|\Z|[,\p{{Pe}}])|[»›]|\s''(?!\S))*+
    (?P<lone>\s"(?!\S)|(?<=[。？！])")?""",
    regex.VERBOSE,
)
_NEXT = regex.compile(rf"(?P<gap>\s*+)(?:[\p{{Ps}}\p{{Pd}}¿¡`\s]|{_QUOTE}){{0,12}}+(?P<word>\S{{0,30}})")
# No sentence begins with a closing mark, except for an ellipsis or a word such as “.com”.
_GOES_ON = regex.compile(r"(?!\.[.\w])\p{Terminal_Punctuation}")
# A lower-case word, but not “iPhone”. Unlike Ll, the property leaves out Georgian, which has no capitals.
LOWER_CASE = regex.compile(r"\p{Sentence_Break=Lower}[\p{Ll}\p{M}]*+(?![\p{Lu}\d])")
# Direction marks, joiners and the like.
_INVISIBLE = regex.compile(r"\p{Cf}")
_ASIDE = regex.compile(r"(?<=[\w,]\s?)(?:[(（][^()（）]{1,120}(?=[)）]))|《[^《》]{1,60}》.")
_SPACED_STOPS = ".?!…．"
# In characters.
_SHORTEST_CLAUSE, _CONTEXT, _LONGEST_TAG = 15, 40, 120


def sentence_ends(text: str, language: str) -> list[int]:
    """Returns the offsets in `text` at which sentences end, in order."""
    conventions = conventions_of(language)
    invisible = [] if text.isprintable() else [found.start() for found in _INVISIBLE.finditer(text)]
    visible = with_standard_marks(_INVISIBLE.sub("", text) if invisible else text, language)
    ends = sorted({*_after_marks(visible, conventions), *_at_spaces(visible, conventions)})
    # Where each invisible character would stand in the visible text.
    removed = [offset - number for number, offset in enumerate(invisible)]
    return [end + bisect_left(removed, end) for end in ends]


def _after_marks(text: str, conventions: Conventions) -> Iterator[int]:
    start, asides = 0, [found.span() for found in _ASIDE.finditer(text)]
    quotes = [found.start() for found in regex.finditer('"', text)]
    # In a text without any capitals, a lower-case word may still start a sentence.
    has_capitals = not text.islower()
    has_own_stop = _relies_on(conventions.own_stop, text)
    for found in _END.finditer(text):
        end = found.end()
        # A straight quote could open or close. It closes if it is the second of a pair.
        if found["lone"] and bisect_left(quotes, end) % 2:
            end = found.start("lone")
        after = _NEXT.match(text, end)
        stop, word = found["stop"], after["word"]
        aside = bisect_left(asides, (end, 0)) - 1
        if not word or (aside >= 0 and end <= asides[aside][1] - (text[asides[aside][0]] == "《")):
            continue
        if _GOES_ON.match(word) or (end > found.end("stop") and _is_speech_tag(text, end, conventions)):
            continue
        if has_capitals and stop[-1] not in "。？！" and LOWER_CASE.match(word):
            continue
        before = text[max(start, found.start() - _CONTEXT) : found.start()].rstrip()
        if joins_without_space(before, "") and not before[-1].isdigit():
            # Chinese is often typed with Latin marks, and its ellipsis is a pause.
            if stop.endswith(("…", "..")):
                continue
        elif stop[-1] in _SPACED_STOPS and not after["gap"]:
            continue
        if stop == "." and end == found.end("stop"):
            if word[0].isdigit() and is_inside_date(text, end):
                continue
            if not ends_sentence(before, word, conventions, has_own_stop=has_own_stop):
                continue
        yield (start := end)


def _relies_on(stop: str, text: str) -> bool:
    """Whether the text has this stop more often than the dot, or after its last dot."""
    return bool(stop) and (text.rfind(stop) > text.rfind(".") or text.count(stop) > text.count("."))


def _is_speech_tag(text: str, start: int, conventions: Conventions) -> bool:
    tags = conventions.speech_tags
    return bool(tags and tags.match(composed(text[start : start + _LONGEST_TAG])))


def _at_spaces(text: str, conventions: Conventions) -> Iterator[int]:
    if not conventions.spaces:
        return
    start = 0
    for space in conventions.spaces.finditer(text):
        if space.start() - start >= _SHORTEST_CLAUSE:
            yield (start := space.start())
