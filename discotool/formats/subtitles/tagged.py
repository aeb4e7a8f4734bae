"""TTML and SAMI, whose cues are elements."""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.languages import closest_varieties, several_varieties
from discotool.corpus.text.notes import Note
from discotool.formats.subtitles.captions import Caption, marked_up_lines, milliseconds, plain_lines

_OFFSET = re.compile(r"([\d.]+)(h|ms|m|s|f|t)")
_FRAMES = re.compile(r"(\d+:\d\d:\d\d):([\d.]+)")
_SYNC = re.compile(r"<sync\b([^>]*)>", re.IGNORECASE)
_START = re.compile(r"""start\s*=\s*["']?(\d{1,12})""", re.IGNORECASE)
_PARAGRAPH = re.compile(r"""<p\b(?:[^>]*?class\s*=\s*["']?(\w+))?[^>]*>""", re.IGNORECASE)
_CLASS = re.compile(r"\.(\w+)\s*\{[^{}]*?lang\s*:\s*([\w-]+)", re.IGNORECASE)
_FRAME = re.compile(r"<!--.*?-->|</(?:sync|body|sami)\s*>", re.IGNORECASE | re.DOTALL)
# The roles of a reading above a word and of its brackets, and the roles that only hold other spans.
_READING = ("text", "textContainer", "delimiter")
_RUBY_CONTAINERS = ("container", "baseContainer")


class _Styles:
    def __init__(self, root: Element) -> None:
        self._by_id = {_attributes(style).get("id"): style for style in root.iterfind("{*}head//{*}style")}
        self._roles: dict[str, str | None] = {}

    def ruby(self, element: Element) -> str | None:
        """Returns an element's role in a ruby: its own, or else that of the last of its styles to set one."""
        attributes = _attributes(element)
        inherited = map(self._of_style, reversed(attributes.get("style", "").split()))
        return attributes.get("ruby") or next(filter(None, inherited), None)

    def _of_style(self, id_: str) -> str | None:
        if id_ in self._by_id and id_ not in self._roles:
            # Set first, in case the style refers to itself.
            self._roles[id_] = None
            self._roles[id_] = self.ruby(self._by_id[id_])
        return self._roles.get(id_)


def read_ttml(text: str, where: str) -> list[Caption]:
    try:
        root = fromstring(text.lstrip())
        rates = _attributes(root)
        frame, tick = (
            1000 / float(rates.get(name, usual)) for name, usual in (("frameRate", 30), ("tickRate", 1))
        )
        units = {"h": 3_600_000, "m": 60_000, "s": 1000, "ms": 1, "f": frame, "t": tick}
        styles = _Styles(root)
        return [caption for body in root.iterfind("{*}body") for caption in _timed(body, 0, units, styles)]
    except (ParseError, ValueError, ArithmeticError, RecursionError) as error:
        raise DiscotoolError(f"{where} cannot be read as TTML: {error}.") from error


def _timed(element: Element, parent: int, units: dict[str, float], styles: _Styles) -> Iterator[Caption]:
    def time(name: str) -> int:
        if offset := _OFFSET.fullmatch(given := attributes.get(name, "0s").strip()):
            return round(float(offset[1]) * units[offset[2]])
        if frames := _FRAMES.fullmatch(given):
            return milliseconds(frames[1]) + round(float(frames[2]) * units["f"])
        return milliseconds(given)

    attributes = _attributes(element)
    shown = parent + time("begin")
    if _name(element.tag) == "p":
        hidden = parent + time("end") if "end" in attributes else shown + time("dur")
        yield Caption(
            shown, hidden, plain_lines(_said(element, styles).split("\0"), attributes.get("agent", ""))
        )
    elif _name(element.tag) != "metadata":
        for child in element:
            yield from _timed(child, shown, units, styles)


def _said(element: Element, styles: _Styles) -> str:
    """Returns the element's text with NUL for each line break, since a newline there is just a space."""
    role = styles.ruby(element)
    if _name(element.tag) == "metadata" or role in _READING:
        return ""
    if _name(element.tag) == "br":
        return "\0"

    def between(text: str | None) -> str:
        # White space between the parts of a ruby only lays the file out.
        return (text or "").strip() if role in _RUBY_CONTAINERS else text or ""

    return between(element.text) + "".join(_said(child, styles) + between(child.tail) for child in element)


def _name(qualified: str) -> str:
    return qualified.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {_name(name): value for name, value in element.attrib.items()}


def read_sami(text: str, where: str, language: str, warnings: list[str]) -> list[Caption]:
    """Reads the captions in `language`. A file may hold several, each as a class of paragraphs."""
    head, *parts = _SYNC.split(text)
    tracks: dict[str, list[tuple[int, str]]] = defaultdict(list)
    track = ""
    for attributes, content in zip(parts[::2], parts[1::2], strict=True):
        if not (start := _START.search(attributes)):
            number = text.count("\n", 0, text.lower().index(f"<sync{attributes}>".lower())) + 1
            raise DiscotoolError(f"{where}, line {number}: a cue should begin like <SYNC Start=1000>.")
        paragraphs = [None, *_PARAGRAPH.split(_FRAME.sub("", content))]
        for name, said in zip(paragraphs[::2], paragraphs[1::2], strict=True):
            track = (name or track).upper()
            if said and said.strip():
                tracks[track].append((int(start[1]), said))
    tags = {name.upper(): tag for name, tag in _CLASS.findall(head) if name.upper() in tracks}
    others = []
    if len(offered := dict.fromkeys(tag.lower() for tag in tags.values())) > 1:
        closest = closest_varieties(language, offered)
        if len(closest) > 1:
            raise several_varieties(where, language, closest)
        others = [name for name in tracks if name in tags and tags[name].lower() not in closest]
        if len(others) == len(tracks):
            raise DiscotoolError(f"{where} has no subtitles in {language}. It has {', '.join(offered)}.")
        warnings.append(
            Note(f"{where}: left out, as other languages: {', '.join(others)}.", "languages", where)
        )
    cues = sorted(
        (cue for name in tracks if name not in others for cue in tracks[name]), key=lambda cue: cue[0]
    )
    ends = [shown for shown, _ in cues[1:] + cues[-1:]]
    return [Caption(shown, end, marked_up_lines(said)) for (shown, said), end in zip(cues, ends, strict=True)]
