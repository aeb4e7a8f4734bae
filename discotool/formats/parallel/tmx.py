"""TMX translation memories."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import TextIO
from xml.etree import ElementTree
from xml.sax.saxutils import XMLGenerator

import webencodings
from defusedxml import EntitiesForbidden
from defusedxml.ElementTree import DefusedXMLParser

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.languages import Fit, closest_varieties, several_varieties, variety_fit
from discotool.corpus.version import VERSION
from discotool.formats.files import UNWRITABLE, bare_name, decoding, iter_decoded, open_bytes
from discotool.formats.parallel import Bitext, ParallelLine, one_line

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# These hold the original document's formatting codes, not text.
_CODES = ("bpt", "ept", "it", "ph", "ut")
_UNREADABLE = re.compile(rf"{UNWRITABLE.pattern}|&#(?:x0*1?[0-9a-f]|0*(?:[12]?\d|3[01]));", re.IGNORECASE)
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.:-]+)""")
# A formatting code that separates the words around it, judged by its type or its content.
_SPACING = re.compile(
    r"(?i)(?:x-)?(?:lb|pb|cb|br|tab)\Z|\s*<\s*(?:\w+:)?(?:br|tab|line-break|/?p|/?li|br\d+)\b|\\(?:n|par|line|tab)\b"
)
_BY_OMEGAT = re.compile(r"""<(?:\w+:)?header\b[^>]*\b(?:creationtool|o-tmf)\s*=\s*["'][^"']*(?i:omegat)""")
# OmegaT writes formatting into the text, as <f0>, </f0> or <x1/>. It has no such tags for HTML's headings.
_OMEGAT_TAG = re.compile(r"</?(?!h[1-6]>)(?P<name>[a-z]|br|bx|ex)\d{1,4}/?>")

# The varieties in this many units decide which are read, so that the first units need not have them all.
_SAMPLE = 1000

# An id, and a text by language.
Unit = tuple[str, dict[str, str]]


def read(path: Path, languages: Sequence[str], warnings: list[str], encoding: str = "utf-8") -> Bitext:
    """Reads a TMX file. `encoding` is used if the file declares none, or declares UTF-8, perhaps wrongly."""
    stems = [f"{bare_name(path).stem}.{language}" for language in languages]
    encoding = _declared(path) or encoding
    units = _without_omegat_tags(_units(path, languages, encoding), path, encoding, warnings)
    return Bitext((str(path), str(path)), (stems[0], stems[1]), units, unit="unit")


def tags_in(path: Path, encoding: str = "utf-8") -> list[str]:
    """Returns the language tags of the first units, in the order in which they come."""
    units = islice(_texts(path, _declared(path) or encoding), _SAMPLE)
    return list(dict.fromkeys(tag for texts in units for tag in texts))


def _without_omegat_tags(
    units: Iterable[ParallelLine], path: Path, encoding: str, warnings: list[str]
) -> Iterator[ParallelLine]:
    """Leaves out OmegaT's tags if the header names that program. In another program's file they are text."""
    head = next(iter_decoded(path, encoding), "")
    is_omegat = bool(_BY_OMEGAT.search(head))
    tags: Counter[str] = Counter()
    for unit in units:
        found = [tag[0] for text in unit.texts for tag in _OMEGAT_TAG.finditer(text)]
        tags.update(found)
        if found and is_omegat:
            yield replace(unit, texts=(_untagged(unit.texts[0]), _untagged(unit.texts[1])))
        else:
            yield unit
    if tags and is_omegat:
        warnings.append(f"{path}: left out: {tags.total():,} of OmegaT's tags, such as {next(iter(tags))}.")
    elif any("/" in tag for tag in tags):
        warnings.append(
            f"{path}: {tags.total():,} tags such as {next(iter(tags))} are kept as text, since the "
            'header does not say creationtool="OmegaT".'
        )


def _untagged(text: str) -> str:
    bare = _OMEGAT_TAG.sub(lambda tag: " " if tag["name"] == "br" else "", text)
    return re.sub(" {2,}", " ", bare).strip()


def _declared(path: Path) -> str | None:
    with decoding(path), open_bytes(path) as file:
        head = file.read(200)
    if not (found := _DECLARED.match(head)):
        return {b"<\0": "utf-16-le", b"\0<": "utf-16-be"}.get(head[:2])
    # As in a browser, GB2312 stands for the larger set that programs write under its name.
    known = webencodings.lookup(name := found[1].decode())
    return None if name.lower().startswith("utf") else known.codec_info.name if known else name


class _Units(ElementTree.TreeBuilder):
    def __init__(self) -> None:
        super().__init__()
        self.ended: list[ElementTree.Element] = []

    def end(self, tag: str) -> ElementTree.Element:
        if _name(element := super().end(tag)) == "tu":
            self.ended.append(element)
        return element


def _elements(path: Path, encoding: str) -> Iterator[ElementTree.Element]:
    """Yields each translation unit.

    Control characters become spaces, since translation tools write them although XML forbids it.
    """
    parser, held = DefusedXMLParser(target=(units := _Units())), ""
    for number, part in enumerate(iter_decoded(path, encoding)):
        text = held + part if number else part.lstrip()
        # A reference such as &#x1F; may end in the next part.
        end = text.rfind("&", -12)
        text, held = (text, "") if end < 0 else (text[:end], text[end:])
        parser.feed(_UNREADABLE.sub(" ", text))
        yield from units.ended
        units.ended.clear()
    parser.feed(held)
    parser.close()
    yield from units.ended


def _units(path: Path, languages: Sequence[str], encoding: str) -> Iterator[ParallelLine]:
    units = _texts(path, encoding)
    sample = list(islice(units, _SAMPLE))
    seen = {tag for texts in sample for tag in texts}
    paired = False
    for number, texts in enumerate(chain(sample, units), start=1):
        seen.update(texts)
        where = f"{path}, unit {number}"
        left, right = (_in_language(texts, language, seen, where) for language in languages)
        paired = paired or bool(left and right)
        yield ParallelLine(number, (left, right))
    if not paired:
        held = ", ".join(sorted(seen)) or "none"
        raise DiscotoolError(
            f"{path} has no translation unit in both {' and '.join(languages)}. Its languages: {held}."
        )


def _texts(path: Path, encoding: str) -> Iterator[dict[str, str]]:
    """Yields each unit's texts by their language tag."""
    try:
        for unit in _elements(path, encoding):
            yield {
                (variant.get(_XML_LANG) or variant.get("lang", "")).lower().replace("_", "-"): one_line(
                    _text(segment)
                )
                for variant in unit
                for segment in variant
                if _name(segment) == "seg"
            }
            unit.clear()
    except EntitiesForbidden as error:
        raise DiscotoolError(
            f"{path} declares XML entities, which discotool does not read. Save the file without them."
        ) from error
    except (ElementTree.ParseError, ValueError, RecursionError) as error:
        raise DiscotoolError(f"{path} cannot be read as TMX: {error}.") from error


def _name(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _text(element: ElementTree.Element) -> str:
    if _name(element) in _CODES:
        signs = element.get("type", ""), element.get("ctype", ""), element.text or ""
        return "\n" if any(map(_SPACING.match, signs)) else ""
    inner = (_text(child) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)


def _in_language(texts: dict[str, str], wanted: str, in_file: set[str], where: str) -> str:
    """Returns a unit's text in the closest variety, or none if that is worse than what other units have."""
    least = min(Fit.GOOD, max((variety_fit(wanted, tag) for tag in in_file), default=Fit.NONE))
    tags = closest_varieties(wanted, [tag for tag, text in texts.items() if text])
    if not tags or variety_fit(wanted, tags[0]) < least:
        return ""
    if len({texts[tag] for tag in tags}) > 1:
        raise several_varieties(where, wanted, tags)
    return texts[tags[0]]


def write(file: TextIO, units: Iterable[Unit], source_language: str) -> None:
    xml = XMLGenerator(file, "utf-8", short_empty_elements=True)  # type: ignore[arg-type]

    def begin(name: str, attributes: dict[str, str] | None = None) -> None:
        xml.startElement(name, attributes or {})  # type: ignore[arg-type]

    def end(*names: str) -> None:
        for name in names:
            xml.endElement(name)
        xml.ignorableWhitespace("\n")

    tool = {"creationtool": "discotool", "creationtoolversion": VERSION}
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
