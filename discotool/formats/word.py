"""The text of a Word file, with its tracked changes accepted."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.notes import Note
from discotool.formats import limits
from discotool.formats.archives import DAMAGE

SUFFIX = ".docx"

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted text, a text box's second copy, the reading above a Japanese word, and settings such as tab stops.
_UNSAID = ("del", "moveFrom", "Fallback", "rt", "pPr", "rPr")
_BESIDE = {"footnotes": "footnotes", "endnotes": "endnotes", "comments": "comments"}
_BESIDE |= {"header": "page headers", "footer": "page footers"}


def read_text(path: Path, warnings: list[str]) -> str:
    """Returns the document's text with one paragraph per line."""
    try:
        limits.require_size(path, limits.WHOLE)
        with ZipFile(path) as archive:
            parts = {
                Path(name).stem.rstrip("0123456789"): name for name in archive.namelist() if _is_part(name)
            }
            text = "".join(_text(fromstring(archive.read(parts["document"]))))
            beside = [
                title
                for part, title in _BESIDE.items()
                if part in parts and "".join(_text(fromstring(archive.read(parts[part])))).strip()
            ]
    except (*DAMAGE, ParseError, LookupError, RecursionError) as error:
        raise DiscotoolError(f"{path} is not a Word file, or it is damaged or has a password.") from error
    if len(text) > limits.ONE_TEXT:
        raise DiscotoolError(f"{path} has more than the limit of {limits.ONE_TEXT:,} characters. Split it.")
    if beside:
        warnings.append(Note(f"{path}: its {', '.join(beside)} were left out.", "beside", path.name))
    return text


def _is_part(name: str) -> bool:
    return name.startswith("word/") and name.count("/") == 1 and name.endswith(".xml")


def _text(element: Element) -> Iterator[str]:
    name = element.tag.rpartition("}")[2]
    if name in _UNSAID:
        return
    yield (element.text or "") if name == "t" else _CHARACTERS.get(name, "")
    # A text box is anchored in the middle of a paragraph, and is read after it.
    boxes = element.findall("{*}r//{*}txbxContent/..") if name == "p" else []
    for child in element if name not in ("drawing", "pict") else ():
        yield from _text(child)
    if name == "p":
        yield "\n"
        yield from dict.fromkeys("".join(_text(box)) for box in boxes)
