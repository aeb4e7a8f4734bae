"""Finds where sentences end. Only nearby punctuation counts, so an unclosed quote never joins sentences."""

from bisect import bisect_left
from collections.abc import Iterator

import regex

from discotool.corpus.text.full_stops import ends_sentence
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.scripts import joins_without_space

_STOP = r"[\p{Sentence_Terminal}…]"
_QUOTE = r"""["'\p{Pi}\p{Pf}]"""
STOP = regex.compile(_STOP)
# A sentence's last mark, with the quotes and brackets that close after it.
AT_END = regex.compile(rf"(?r){_STOP}(?:\s*(?:{_QUOTE}|\p{{Pe}}))*\s*\Z")
# In text without spaces, only a quote's shape shows that it closes. French and tokenized text put a space
# before it.
_END = regex.compile(
    rf"""(?P<stop>{_STOP}(?:\s?{_STOP})*+)
    (?:\s?[\p{{Pe}}”’]|\s?[»›](?!\w)|(?:{_QUOTE})+(?=\s|\Z|[,\p{{Pe}}])|[»›]|\s''(?!\S))*+
    (?P<lone>\s"(?!\S)|(?<=[。？！])")?""",
    regex.VERBOSE,
)
_NEXT = regex.compile(
    rf"(?P<gap>\s*+)(?:[\p{{Ps}}\p{{Pd}}\p{{Cf}}¿¡`\s]|{_QUOTE}){{0,12}}+(?P<word>\S{{0,30}})"
)
_GOES_ON = regex.compile(r"[,，、;；:：،。？！]")
# A lower-case word, but not “iPhone”. Georgian has no capitals, though Unicode counts it as lower case.
_LOWER_CASE = regex.compile(r"(?!\p{Georgian})\p{Ll}[\p{Ll}\p{M}]*+(?![\p{Lu}\d])")
# A reporting phrase, such as “he said”, after a quotation in Japanese or Chinese.
_REPORTED = regex.compile(
    r"と(?!ころ|ても|にかく|もかく|きどき|うとう)|って|[のをがはも](?![いしう])"
    r"|[^。！？“”「」：\n]{0,40}(?:[说說道问問称稱答]|表示|补充|補充)。"
)
_ASIDE = regex.compile(r"(?<=[\w,]\s?)(?:[(（][^()（）]{1,120}(?=[)）]))|《[^《》]{1,60}》.")
_SPACED_STOPS = ".?!…．"
# Thai and Lao end a sentence with a space, which also stands around numbers, names and the repeat sign.
_SPACE_AS_STOP = regex.compile(
    r"(?<=[\p{Thai}\p{Lao}--[ๆໆฯ\d]]) +(?=[\p{Thai}\p{Lao}--[ๆໆฯ\d]]{12})", regex.V1
)
_SHORTEST_CLAUSE, _CONTEXT = 15, 40


def sentence_ends(text: str, language: str) -> list[int]:
    """Returns the offsets in `text` at which sentences end, in order."""
    language = base_language(language)
    # Greek uses a semicolon as its question mark.
    text = text.replace(";", "?").replace("\u037e", "?") if language == "el" else text
    return sorted({*_after_marks(text, language), *_at_spaces(text)})


def _after_marks(text: str, language: str) -> Iterator[int]:
    start, asides = 0, [found.span() for found in _ASIDE.finditer(text)]
    quotes = [found.start() for found in regex.finditer('"', text)]
    # In a text without any capitals, a lower-case word may still start a sentence.
    has_capitals = not text.islower()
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
        if _GOES_ON.match(word) or (end > found.end("stop") and _REPORTED.match(text, end)):
            continue
        if has_capitals and stop[-1] not in "。？！" and _LOWER_CASE.match(word):
            continue
        before = text[max(start, found.start() - _CONTEXT) : found.start()].rstrip()
        if joins_without_space(before, "") and not before[-1].isdigit():
            # Chinese is often typed with Latin marks, and its ellipsis is a pause.
            if stop.endswith(("…", "..")):
                continue
        elif stop[-1] in _SPACED_STOPS and not after["gap"]:
            continue
        if stop == "." and end == found.end("stop") and not ends_sentence(before, word, language):
            continue
        yield (start := end)


def _at_spaces(text: str) -> Iterator[int]:
    start = 0
    for space in _SPACE_AS_STOP.finditer(text):
        if space.start() - start >= _SHORTEST_CLAUSE:
            yield (start := space.start())
