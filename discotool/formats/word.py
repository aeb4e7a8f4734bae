"""The text of a Word file as Word shows it, with its tracked changes accepted."""

from pathlib import Path
from xml.etree.ElementTree import Element, ParseError
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.notes import Note
from discotool.formats import limits
from discotool.formats.archives import DAMAGE

SUFFIX = ".docx"

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DELETED = ("del", "moveFrom", "cellDel")
# The reading above a Japanese word, and settings such as tab stops.
_UNSAID = ("rt", "pPr", "rPr", "sdtPr")
_PICTURES = ("drawing", "pict", "object")
# A symbol from here on is a glyph of a font such as Wingdings, and no character.
_PRIVATE_USE = 0xE000
_BESIDE = {"footnotes": "footnotes", "endnotes": "endnotes", "comments": "comments"}
_BESIDE |= {"header": "page headers", "footer": "page footers"}


def read_text(path: Path, warnings: list[str]) -> str:
    """Returns the document's text with one paragraph per line."""
    try:
        limits.require_size(path, limits.WHOLE)
        with ZipFile(path) as archive:
            parts = {
                name: Path(name).stem.rstrip("0123456789") for name in archive.namelist() if _is_part(name)
            }
            by_kind = {kind: name for name, kind in parts.items()}
            styles = fromstring(archive.read(by_kind["styles"])) if "styles" in by_kind else Element("styles")
            reader = _Reader(styles)
            text = reader.story(fromstring(archive.read(by_kind["document"])))
            left_out = dict(reader.left_out)
            for name, kind in parts.items():
                if kind in _BESIDE and reader.story(fromstring(archive.read(name))).strip():
                    left_out[_BESIDE[kind]] = None
    except (*DAMAGE, ParseError, LookupError, RecursionError) as error:
        raise DiscotoolError(f"{path} is not a Word file, or it is damaged or has a password.") from error
    if len(text) > limits.ONE_TEXT:
        raise DiscotoolError(f"{path} has more than the limit of {limits.ONE_TEXT:,} characters. Split it.")
    if left_out:
        warnings.append(Note(f"{path}: left out: {', '.join(left_out)}.", "beside", path.name))
    return text


def _is_part(name: str) -> bool:
    return name.startswith("word/") and name.count("/") == 1 and name.endswith(".xml")


class _Reader:
    """Visits each element at most once, however deeply text boxes are nested."""

    def __init__(self, styles: Element) -> None:
        self._styles = {_value(style, "styleId"): style for style in styles.iterfind("{*}style")}
        self._hiding: dict[str | None, bool] = {}
        # What had content that is not in the text, in the order in which it was met.
        self.left_out: dict[str, None] = {}

    def story(self, element: Element) -> str:
        """Returns the text of a part, a table cell or a text box. Its last paragraph is always ended."""
        boxes: list[str] = []
        text = "".join(self._text(child, boxes, None) for child in element)
        if text and not text.endswith("\n"):
            text += "\n"
        return text + "".join(boxes)

    def _text(self, element: Element, boxes: list[str], style: str | None) -> str:
        """Returns the element's text. `style` is that of its paragraph.

        A text box is anchored in the middle of a paragraph, so it waits in `boxes` for the paragraph's end.
        """
        name = _name(element)
        if name in _UNSAID or _is_gone(element):
            return ""
        if name == "t":
            return element.text or ""
        if name == "sym":
            return self._symbol(element)
        if name == "p":
            return self._paragraph(element, boxes)
        if name == "tc":
            return self.story(element)
        if name == "AlternateContent":
            return self._first_alternative(element, boxes, style)
        if name == "r" and self._is_hidden(element.find("{*}rPr"), style):
            if "".join(element.itertext()).strip():
                self.left_out["hidden text"] = None
            return ""
        if name in _PICTURES:
            boxes += self._boxes(element)
            return ""
        if name == "altChunk":
            self.left_out["embedded documents"] = None
        return _CHARACTERS.get(name, "") + "".join(self._text(child, boxes, style) for child in element)

    def _paragraph(self, paragraph: Element, boxes: list[str]) -> str:
        style = _value(paragraph.find("{*}pPr/{*}pStyle"))
        text = "".join(self._text(child, boxes, style) for child in paragraph)
        mark = paragraph.find("{*}pPr/{*}rPr")
        # Without its mark, a paragraph runs on into the next.
        if _has_deletion(mark) or self._is_hidden(mark, style):
            return text
        text += "\n" + "".join(boxes)
        boxes.clear()
        return text

    def _first_alternative(self, alternatives: Element, boxes: list[str], style: str | None) -> str:
        """Reads the first alternative that has text. A text box is in both, and an emoji only in the last."""
        waiting = len(boxes)
        for alternative in alternatives:
            if (text := self._text(alternative, boxes, style)) or len(boxes) > waiting:
                return text
        return ""

    def _boxes(self, picture: Element) -> list[str]:
        if _name(picture) == "txbxContent":
            return [self.story(picture)]
        found = [self._boxes(child) for child in picture]
        if _name(picture) == "AlternateContent":
            return next(filter(None, found), [])
        return [box for boxes in found for box in boxes]

    def _symbol(self, symbol: Element) -> str:
        code = int(_value(symbol, "char") or "0", 16)
        if code < _PRIVATE_USE and chr(code).isprintable():
            return chr(code)
        self.left_out["symbols"] = None
        return " "

    def _is_hidden(self, properties: Element | None, paragraph_style: str | None) -> bool:
        """Whether a run is hidden. Its own setting decides, and two styles that both hide it cancel out."""
        if properties is None:
            return self._hides(paragraph_style)
        if (vanish := properties.find("{*}vanish")) is not None:
            return _is_on(vanish)
        return self._hides(paragraph_style) != self._hides(_value(properties.find("{*}rStyle")))

    def _hides(self, style_id: str | None) -> bool:
        if style_id not in self._hiding:
            # Set first, in case the style is based on itself.
            self._hiding[style_id] = False
            if style_id and (style := self._styles.get(style_id)) is not None:
                vanish = style.find("{*}rPr/{*}vanish")
                base = _value(style.find("{*}basedOn"))
                self._hiding[style_id] = self._hides(base) if vanish is None else _is_on(vanish)
        return self._hiding[style_id]


def _is_gone(element: Element) -> bool:
    """Whether the element is deleted, or is an empty content control that shows only its prompt."""
    name = _name(element)
    if name in ("tr", "tc"):
        return _has_deletion(element.find(f"{{*}}{name}Pr"))
    if name == "sdt":
        prompt = element.find("{*}sdtPr/{*}showingPlcHdr")
        return prompt is not None and _is_on(prompt)
    return name in _DELETED


def _has_deletion(properties: Element | None) -> bool:
    return properties is not None and any(_name(child) in _DELETED for child in properties)


def _is_on(setting: Element) -> bool:
    return _value(setting) not in ("0", "false", "off")


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _value(element: Element | None, attribute: str = "val") -> str | None:
    if element is None:
        return None
    return next((value for name, value in element.items() if name.rpartition("}")[2] == attribute), None)
