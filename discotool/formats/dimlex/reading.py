"""Reads a lexicon file into an entry for each spelling, and says what was left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import parse

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.lexicon.entries import Entry, Lexicon
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.text.notes import listed
from discotool.corpus.text.shortening import shortened
from discotool.corpus.text.spelling import lower_case
from discotool.formats import limits
from discotool.formats.dimlex.elements import named, text_of
from discotool.formats.dimlex.senses import SenseReader
from discotool.formats.dimlex.spellings import Key, SpellingReader
from discotool.formats.files import decoding, open_bytes
from discotool.formats.xml_errors import parsing_xml

# The largest published lexicons have about a thousand.
MOST_SPELLINGS = 100_000


@dataclass(frozen=True, kw_only=True)
class LexiconFile:
    spellings: list[Entry]
    # How many <entry> elements the file has, and how many of them have no spelling that can be read.
    entries: int
    left_out: int
    # The entries that were read make so many connectives, since some repeat another.
    connectives: int
    # How many of the connectives have a sense, and how many have only senses that the scheme lacks.
    with_senses: int
    with_unknown_senses: int
    warnings: list[str]


def read(path: Path, scheme: Scheme, language: str = "") -> LexiconFile:
    lexicon = Lexicon(language=language)

    def key(text: str) -> str:
        return lexicon.entry(text).key

    elements = list(named(_root(path), "entry"))
    if not elements:
        raise DiscotoolError(f"{path} is not a DiMLex lexicon: it has no <entry>.")
    spelling_reader = SpellingReader(elements, key)
    sense_reader = SenseReader(scheme)
    spellings: list[Entry] = []
    headwords: dict[str, str] = {}
    with_unknown = set()
    left_out = 0
    for number, element in enumerate(elements, start=1):
        spelt = spelling_reader.read(element)
        if spelt is None:
            raise DiscotoolError(
                f"{path}, entry {number}: it has no word. Add the connective's spelling, or remove the entry."
            )
        if not spelt.spellings:
            left_out += 1
            continue
        word = headwords.setdefault(key(spelt.word), spelt.word)
        category = next(map(text_of, named(element, "cat")), "")
        senses = sense_reader.read(element)
        if senses.has_unknown:
            with_unknown.add(word)
        spellings += (Entry(text, word, category, tuple(senses.read)) for text in spelt.spellings)
        if len(spellings) > MOST_SPELLINGS:
            raise DiscotoolError(f"{path} has more than {MOST_SPELLINGS:,} spellings. Split it.")
    if not spellings:
        raise DiscotoolError(f"{path}: none of its spellings can be read: {_reasons(spelling_reader)}.")
    spellings = _merged(spellings, key)
    words = {spelling.word for spelling in spellings}
    with_senses = {spelling.word for spelling in spellings if spelling.senses}
    return LexiconFile(
        spellings=spellings,
        entries=len(elements),
        left_out=left_out,
        connectives=len(words),
        with_senses=len(with_senses),
        with_unknown_senses=len((words & with_unknown) - with_senses),
        warnings=[f"{path}: {warning}" for warning in _warnings(spelling_reader, sense_reader)],
    )


def _root(path: Path) -> Element:
    with parsing_xml(path, "DiMLex"), decoding(path), open_bytes(path, limits.WHOLE) as file:
        return parse(file).getroot()


def _merged(spellings: Sequence[Entry], key: Key) -> list[Entry]:
    """A spelling that entries share gets the senses of all, and goes with one that it heads, or the first."""
    alike: dict[str, list[Entry]] = {}
    for spelling in spellings:
        alike.setdefault(key(spelling.text), []).append(spelling)
    merged = []
    for sharing in alike.values():
        sharing.sort(key=lambda spelling: key(spelling.text) != key(spelling.word))
        senses = dict.fromkeys(sense for spelling in sharing for sense in spelling.senses)
        merged.append(replace(sharing[0], senses=tuple(senses)))
    return merged


def _warnings(spellings: SpellingReader, senses: SenseReader) -> Iterator[str]:
    if senses.unknown:
        names = listed([_quoted(name) for name, _ in senses.unknown.most_common()])
        yield (
            f"these senses are not in the scheme, and were left out: {names}. To keep one, make it "
            "an alias in the sense scheme, and read the file again."
        )
    if senses.broadened:
        names = listed([f"{_quoted(name)} as {sense}" for name, sense in senses.broadened.items()])
        yield f"these senses are not in the scheme, and were read as broader ones: {names}."
    if spellings.left_out:
        yield f"these spellings were left out: {_reasons(spellings)}."
    if spellings.slashed:
        # Of spellings that differ only in their capitals, one is enough.
        readings = {lower_case(text): _reading(text, forms) for text, forms in spellings.slashed.items()}
        yield f"a slash can mean several things. It was read so: {listed(list(readings.values()))}."


def _reasons(spellings: SpellingReader) -> str:
    return listed([f"{_quoted(text)} ({reason})" for text, reason in spellings.left_out.items()])


def _reading(text: str, forms: Sequence[str]) -> str:
    if forms == [text]:
        return f"{_quoted(text)} as written"
    return f"{_quoted(text)} as {' or '.join(map(_quoted, forms))}"


def _quoted(text: str) -> str:
    return f"“{shortened(text, 30)}”"
