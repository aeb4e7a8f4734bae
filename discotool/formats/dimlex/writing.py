"""Writes a lexicon that fits the DTD and the sense filter of connective-lex.info."""

from collections import Counter
from collections.abc import Sequence
from typing import TextIO
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import regex

from discotool.corpus.lexicon.entries import Lexicon
from discotool.corpus.lexicon.usage import Usage
from discotool.corpus.text.spans import is_punctuation
from discotool.corpus.text.variants import BETWEEN
from discotool.formats.dimlex import notation
from discotool.formats.dimlex.elements import LITERAL
from discotool.formats.dimlex.senses import above_both_directions

_UNWRITABLE = regex.compile(r"[\p{Cc}\p{Noncharacter_Code_Point}]")


def write(file: TextIO, connectives: Sequence[Usage], lexicon: Lexicon) -> None:
    """Writes an entry for each connective, with all its spellings."""
    read_as = Counter(usage.entry.word for usage in connectives)

    def headword(usage: Usage) -> str:
        head = usage.entry
        # The parts of a file's entry that was parted cannot all keep its headword.
        return head.word if head.word and read_as[head.word] == 1 else head.text

    root = Element("dimlex")
    for number, usage in enumerate(sorted(connectives, key=headword), start=1):
        word = _writable(headword(usage)).replace(BETWEEN, "...")
        entry = SubElement(root, "entry", id=f"k{number}", word=word)
        # The DTD asks for all of these, in this order.
        _add_orths(entry, lexicon.spellings(usage.entry))
        _add_ambiguity(entry, usage)
        SubElement(entry, "focuspart")
        SubElement(entry, "stts")
        _add_syn(entry, usage)
    indent(root)
    file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n')


def _add_orths(entry: Element, spellings: Sequence[str]) -> None:
    orths = SubElement(entry, "orths")
    for number, spelling in enumerate(spellings, start=1):
        pieces = spelling.split(BETWEEN)
        about = {"type": "discont" if len(pieces) > 1 else "cont", "canonical": "1" if number == 1 else "0"}
        orth = SubElement(orths, "orth", about, onr=f"{entry.get('id')}o{number}")
        # The DTD has no type for a suffix, so that keeps its hyphen.
        for piece in pieces:
            SubElement(orth, "part", type="phrasal" if " " in piece else "single").text = _writable(piece)
        if not all(map(notation.is_plain, pieces)) or is_punctuation(spelling):
            entry.set("edit", LITERAL)


def _add_ambiguity(entry: Element, usage: Usage) -> None:
    ambiguity = SubElement(entry, "ambiguity")
    non_conn = SubElement(ambiguity, "non_conn")
    if usage.occurrences:
        other_uses = usage.occurrences - usage.reviewed
        non_conn.attrib = {"freq": str(other_uses), "anno_N": str(usage.occurrences)}
        non_conn.text = "1" if other_uses else "0"
    sem_ambiguity = SubElement(ambiguity, "sem_ambiguity")
    if usage.all_senses:
        sem_ambiguity.text = "1" if len(usage.all_senses) > 1 else "0"


def _add_syn(entry: Element, usage: Usage) -> None:
    syn = SubElement(entry, "syn")
    categories = (spelling.category for spelling in (usage.entry, *usage.from_files))
    SubElement(syn, "cat").text = _writable(next(filter(None, categories), ""))
    for sense in usage.all_senses:
        relation = SubElement(SubElement(syn, "sem"), "pdtb3_relation", sense=_site_name(sense))
        if usage.senses:
            relation.set("freq", str(usage.senses[sense]))
            relation.set("anno_N", str(usage.senses.total()))
    if not usage.all_senses:
        SubElement(syn, "sem")
    if not usage.senses and above_both_directions(usage.all_senses):
        entry.set("edit", LITERAL)


def _site_name(sense: str) -> str:
    """The site's filter splits a sense at colons, and its own names have the class in capitals."""
    sense_class, *below = _writable(sense).split(".")
    # Beyond ASCII, a capital may not lead back to its letter.
    return ":".join([sense_class.upper() if sense_class.isascii() else sense_class, *below])


def _writable(text: str) -> str:
    return _UNWRITABLE.sub(" ", text)
