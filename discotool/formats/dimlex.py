"""Connective lexicons in DiMLex XML: each entry's spellings, word class and senses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TextIO
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring

import regex
from defusedxml import EntitiesForbidden
from defusedxml.ElementTree import parse

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.lexicon.entries import Entry, Lexicon
from discotool.corpus.lexicon.usage import Usage
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.text.spans import is_punctuation
from discotool.corpus.text.variants import BETWEEN, SUFFIX, spelled
from discotool.formats import limits
from discotool.formats.files import decoding, open_bytes

_SUFFIXAL = "suffixal"
_UNWRITABLE = regex.compile(r"[\p{Cc}\p{Noncharacter_Code_Point}]")


def read(path: Path, scheme: Scheme, warnings: list[str]) -> list[Entry]:
    """Returns an entry for each spelling.

    A spelling that two DiMLex entries share gets the senses of both.
    """
    entries: dict[str, Entry] = {}
    unknown: Counter[str] = Counter()
    for number, element in enumerate(_named(_root(path), "entry"), start=1):
        word = spelled(element.get("word", ""))
        spellings = list(filter(None, map(_spelling, _named(element, "orth")))) or [word]
        if not any(spellings) or (len(spellings[0]) > 1 and is_punctuation(spellings[0])):
            raise DiscotoolError(
                f"{path}, entry {number}: it has no word. Add the connective's spelling, or remove the entry."
            )
        senses = [(written, scheme.nearest(written)) for written in _senses(element)]
        unknown.update(written for written, known in senses if not known)
        category = next(((child.text or "").strip() for child in _named(element, "cat")), "")
        for text in spellings:
            first = entries.get(Entry(text).key, Entry(text, word or spellings[0], category))
            both = dict.fromkeys([*first.senses, *(known for _, known in senses if known)])
            entries[first.key] = Entry(first.text, first.word, first.category, tuple(both))
    if not entries:
        raise DiscotoolError(f"{path} is not a DiMLex lexicon: it has no <entry>.")
    if unknown:
        names = ", ".join(f"“{sense}”" for sense, _ in unknown.most_common())
        warnings.append(
            f"{path}: these senses are not in the scheme, and were left out: {names}. To keep one, make it "
            "an alias in the sense scheme, and read the file again."
        )
    return list(entries.values())


def _root(path: Path) -> Element:
    try:
        with decoding(path), open_bytes(path, limits.WHOLE) as file:
            return parse(file).getroot()
    except EntitiesForbidden as error:
        raise DiscotoolError(
            f"{path} declares XML entities, which discotool does not read. Save the file without them."
        ) from error
    except (ParseError, ValueError) as error:
        raise DiscotoolError(f"{path} cannot be read as DiMLex XML: {error}.") from error


def _named(parent: Element, *names: str) -> Iterator[Element]:
    return (element for element in parent.iter() if element.tag.rpartition("}")[2].lower() in names)


def _spelling(orth: Element) -> str:
    parts = (
        (SUFFIX if part.get("type", "").lower() == _SUFFIXAL else "") + text.lstrip(SUFFIX)
        for part in _named(orth, "part")
        if (text := (part.text or "").strip())
    )
    return spelled((" " if orth.get("type", "").lower() == "cont" else BETWEEN).join(parts))


def _senses(entry: Element) -> list[str]:
    """Returns the entry's senses, the most frequent first if the file gives frequencies."""
    found = [
        relation
        for relation in _named(entry, "pdtb3_relation", "pdtb2_relation")
        if relation.get("sense", "").strip()
    ]
    found.sort(key=lambda relation: -int(count) if (count := relation.get("freq", "")).isdecimal() else 0)
    return [".".join(level.strip() for level in relation.get("sense", "").split(":")) for relation in found]


def write(file: TextIO, connectives: Sequence[Usage], lexicon: Lexicon) -> int:
    """Writes an entry for each connective, with all its spellings, and returns the number of entries."""
    read_as = Counter(usage.entry.word for usage in connectives)
    by_word = {}
    for usage in connectives:
        head = usage.entry
        # The parts of a file's entry that was parted cannot all keep its headword.
        by_word[head.word if head.word and read_as[head.word] == 1 else head.text, head.key] = usage
    root = Element("dimlex")
    for number, ((word, _), usage) in enumerate(sorted(by_word.items()), start=1):
        element = SubElement(root, "entry", id=f"k{number}", word=_writable(word))
        _add_entry(element, usage, lexicon.spellings(usage.entry))
    indent(root)
    file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n')
    return len(by_word)


def _add_entry(element: Element, usage: Usage, spellings: Sequence[str]) -> None:
    orths = SubElement(element, "orths")
    for number, spelling in enumerate(spellings):
        pieces = spelling.split(BETWEEN)
        about = {"type": "discont" if len(pieces) > 1 else "cont", "canonical": "0" if number else "1"}
        orth = SubElement(orths, "orth", about, onr=f"{element.get('id')}o{number + 1}")
        for piece in pieces:
            kind = _SUFFIXAL if piece.startswith(SUFFIX) else "phrasal" if " " in piece else "single"
            SubElement(orth, "part", type=kind).text = _writable(piece.removeprefix(SUFFIX))
    if usage.occurrences:
        other = usage.occurrences - usage.reviewed
        counts = {"freq": str(other), "anno_N": str(usage.occurrences)}
        SubElement(SubElement(element, "ambiguity"), "non_conn", counts).text = str(int(other > 0))
    syn, used = SubElement(element, "syn"), usage.senses
    SubElement(syn, "cat").text = _writable(next((entry.category for entry in usage.from_files), ""))
    for sense in usage.all_senses:
        counts = {"freq": str(used[sense]), "anno_N": str(used.total())} if used else {}
        SubElement(SubElement(syn, "sem"), "pdtb3_relation", {"sense": _writable(sense), **counts})


def _writable(text: str) -> str:
    return _UNWRITABLE.sub(" ", text)
