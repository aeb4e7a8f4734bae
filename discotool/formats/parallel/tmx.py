"""TMX translation memories."""

import re
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import TextIO
from xml.etree import ElementTree
from xml.sax.saxutils import XMLGenerator

from defusedxml import EntitiesForbidden
from defusedxml.ElementTree import iterparse

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.languages import base_language, three_letter_code
from discotool.formats.files import bare_name, decoding, open_bytes
from discotool.formats.parallel import Bitext, ParallelLine

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# These hold the original document's formatting codes, not text.
_CODES = ("bpt", "ept", "it", "ph", "ut")
# XML cannot hold these, even escaped.
UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

# An id, and a text by language.
Unit = tuple[str, dict[str, str]]


def read(path: Path, languages: Sequence[str]) -> Bitext:
    stems = [f"{bare_name(path).stem}.{language}" for language in languages]
    return Bitext((str(path), str(path)), (stems[0], stems[1]), _units(path, languages), unit="unit")


def _units(path: Path, languages: Sequence[str]) -> Iterator[ParallelLine]:
    number, paired = 0, False
    seen: set[str] = set()
    try:
        with decoding(path), open_bytes(path) as file:
            for _, unit in iterparse(file):
                if _name(unit) != "tu":
                    continue
                texts = {
                    (own.get(_XML_LANG) or own.get("lang", "")).lower().replace("_", "-"): _text(segment)
                    for own in unit
                    for segment in own
                    if _name(segment) == "seg"
                }
                unit.clear()
                left, right = (_in_language(texts, language) for language in languages)
                number, paired, seen = number + 1, paired or bool(left and right), seen | set(texts)
                yield ParallelLine(
                    number, (" ".join(left.split("\n")).strip(), " ".join(right.split("\n")).strip())
                )
    except EntitiesForbidden as error:
        raise DiscotoolError(f"{path} declares XML entities, which are not read. Save it without.") from error
    except (ElementTree.ParseError, ValueError, RecursionError) as error:
        raise DiscotoolError(f"{path} cannot be read as TMX: {error}.") from error
    if not paired:
        held = ", ".join(sorted(seen)) or "none"
        raise DiscotoolError(f"{path} has no unit in both {' and '.join(languages)}. Its languages: {held}.")


def _name(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _text(element: ElementTree.Element) -> str:
    inner = (("" if _name(child) in _CODES else _text(child)) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)


def _in_language(texts: dict[str, str], tag: str) -> str:
    codes = base_language(tag), three_letter_code(tag)
    near = (text for own, text in texts.items() if base_language(own) in codes)
    return texts.get(tag.lower()) or next(near, "")


def write(file: TextIO, units: Iterable[Unit], source_language: str) -> None:
    xml = XMLGenerator(file, "utf-8", short_empty_elements=True)  # type: ignore[arg-type]

    def begin(name: str, attributes: dict[str, str] | None = None) -> None:
        xml.startElement(name, attributes or {})  # type: ignore[arg-type]

    def end(*names: str) -> None:
        for name in names:
            xml.endElement(name)
        xml.ignorableWhitespace("\n")

    tool = {"creationtool": "discotool", "creationtoolversion": version("discotool-annotator")}
    kind = {"segtype": "sentence", "o-tmf": "discotool", "adminlang": "en", "datatype": "plaintext"}
    xml.startDocument()
    begin("tmx", {"version": "1.4"})
    begin("header", {**tool, **kind, "srclang": source_language})
    end("header")
    begin("body")
    end()
    for name, texts in units:
        begin("tu", {"tuid": name})
        for language, text in texts.items():
            begin("tuv", {"xml:lang": language})
            begin("seg")
            xml.characters(UNWRITABLE.sub(" ", text))
            end("seg", "tuv")
        end("tu")
    end("body", "tmx")
