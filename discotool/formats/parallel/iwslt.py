"""IWSLT's files of TED talks: the tagged lines of its training sets, and the XML of its dev and test sets.

Neither is read as XML, since the first has no root and both have bare ampersands in their text.
"""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from discotool.corpus.errors import DiscotoolError, Remedy
from discotool.corpus.relations.documents import Document
from discotool.corpus.text.notes import Note, listed
from discotool.corpus.text.segmentation import cut_words, group_tokens, looks_tokenized
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import is_blank
from discotool.corpus.text.spelling import composed
from discotool.formats import limits
from discotool.formats.files import UNWRITABLE, bare_name, head_of, iter_lines
from discotool.formats.parallel import Bitext, Heading, ParallelLine, one_line

# The tags that describe a talk, in the order in which its metadata lists them.
_FACTS = ("speaker", "title", "talkid", "url", "keywords", "description", "translator", "reviewer")
# These stand below the talk's text, so they begin no talk.
_CREDITS = ("translator", "reviewer")
_SETS = ("srcset", "refset", "tstset")
_FACT = "|".join(_FACTS)
_SET = "|".join(_SETS)
_ATTRIBUTES = r"(?P<attributes>(?:\s[^<>]*?)?)"

_OPENING = re.compile(
    rf"\s*(?:<[?!][^<>]*>\s*)*(?:<(?:mteval|{_SET})[\s>]|(?:<doc\b[^<>]*>\s*)?"
    rf"(?:(?:<(?:{_FACT})\b[^\n]*\n\s*){{0,8}}<(?:talkid>|seg id=)|<url>[^\n]*\n\s*<(?:{_FACT})>))"
)
_IS_XML = re.compile(rf"\A\s*<[?!]|^\s*<(?:mteval|{_SET}|seg)[\s>]", re.MULTILINE)
_HEAD_LINES = 40

# In XML, an element's text may hold anything but the start of another segment or talk.
_IN_XML = re.compile(
    rf"\s*(?:<!--.*?-->|<[?!][^<>]*>|</?(?:mteval|p|hl|h1)>|</(?:{_SET})>"
    rf"|<(?P<name>{_FACT}|seg){_ATTRIBUTES}(?:/>|>(?P<text>(?:(?!<seg[\s>]|</?doc[\s>]).)*?)</(?P=name)\s*>)"
    rf"|<(?P<frame>/?doc|{_SET})(?P<frame_attributes>\s[^<>]*)?>)",
    re.DOTALL,
)
_FACT_LINE = re.compile(rf"<(?P<name>{_FACT}){_ATTRIBUTES}(?:/>|>(?P<text>.*)</(?P=name)>)", re.DOTALL)
_FACT_START = re.compile(rf"<({_FACT})[\s>]")
_DOC_LINE = re.compile(r"<(?P<name>/?doc)(?P<attributes>\s[^<>]*)?>")
_TRANSCRIPT = re.compile(r"\A<transcript>|</transcript>\Z")
_MOST_WRAPPED = 20
_ID = re.compile(r"""\s(?:doc)?id\s*=\s*["']?([^"'\s]+)""")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});")


class _Item(NamedTuple):
    # A tag's name, or "seg" for a line of the talk.
    name: str
    text: str
    id: str = ""


@dataclass(kw_only=True)
class Talk:
    # What the talk is matched with its translation by: its id, or else its place in the file.
    key: str = ""
    facts: dict[str, str] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    # The ids of its segments in an XML file.
    segment_ids: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        """The id comes first, since titles recur and documents of one name share a split."""
        title = self.facts.get("title")
        return composed(f"{self.key} {title}" if title else f"talk_{self.key}")

    @property
    def heading(self) -> Heading:
        return Heading(self.name, {key: self.facts[key] for key in _FACTS if self.facts.get(key)})

    @property
    def length(self) -> int:
        """The number of its lines, without the blank ones at the end."""
        return next((n for n in range(len(self.lines), 0, -1) if not is_blank(self.lines[n - 1])), 0)

    def document(self, language: str, *, tokenized: bool = False) -> Document:
        """Returns the talk as a document. A line may hold several sentences, and no sentence spans two."""
        text = "\n".join(self.lines[: self.length])
        tokenized = tokenized or looks_tokenized(text)
        sentences: list[Sentence] = []
        for line in re.finditer(r".+", text):
            tokens = cut_words(text, line.span(), language, tokenized=tokenized)
            sentences += group_tokens(text, tokens, language)
        return Document(self.name, language, text, sentences, metadata=self.heading.metadata)


def is_iwslt(path: Path) -> bool:
    """Whether the file begins as IWSLT's do, in any encoding."""
    return bool(_OPENING.match(head_of(path).replace("\0", "")))


def read_talks(path: Path, encoding: str, warnings: list[str]) -> list[Talk]:
    """Returns the talks that have any text."""
    lines = list(iter_lines(path, encoding, limits.WHOLE))
    if _IS_XML.search("\n".join(lines[:_HEAD_LINES])):
        items = list(_xml_items("\n".join(lines), path))
    else:
        items = list(_line_items([line.strip() for line in lines], path, warnings))
    talks = _talks(items)
    if not any(talk.length for talk in talks):
        raise DiscotoolError(f"{path} holds no talk with any text.")
    tags = sum(item.name in _FACTS for item in items)
    if tags:
        about = (
            f"{path}: {tags:,} tags are left out of the text. They name the talks, and are their metadata."
        )
        warnings.append(Note(about, "talk tags", str(path)))
    if empty := [f"“{talk.name}”" for talk in talks if not talk.length]:
        about = f"{path}: left out, as talks without text: {len(empty):,} ({listed(empty, 5)})."
        warnings.append(Note(about, "empty talks", str(path)))
    return [talk for talk in talks if talk.length]


def matching_talks(
    paths: Sequence[Path], encodings: Sequence[str], warnings: list[str]
) -> list[tuple[Talk, Talk]]:
    """Returns each talk that both files have, in the order of the first."""
    sources, targets = (
        {talk.key: talk for talk in read_talks(path, encoding, warnings)}
        for path, encoding in zip(paths, encodings, strict=True)
    )
    if sources.keys().isdisjoint(targets):
        raise DiscotoolError(
            f"{paths[0]} and {paths[1]} have no talk in common. Choose the two languages of one set."
        )
    for path, talks, others in ((paths[0], sources, targets), (paths[1], targets, sources)):
        if alone := [f"“{talk.name}”" for key, talk in talks.items() if key not in others]:
            warnings.append(
                f"{path}: left out, as talks that the other file lacks: {len(alone):,} ({listed(alone, 5)}). "
                "To add them, import this file alone."
            )
    return [(talk, targets[key]) for key, talk in sources.items() if key in targets]


def read_both(paths: Sequence[Path], encodings: Sequence[str], warnings: list[str]) -> Bitext:
    """Pairs the lines of each talk."""
    talks = matching_talks(paths, encodings, warnings)
    lengths = [_shared_length(source, target, paths) for source, target in talks]

    def lines() -> Iterator[ParallelLine]:
        for (source, target), length in zip(talks, lengths, strict=True):
            headings = source.heading, target.heading
            for index in range(length):
                texts = source.lines[index], target.lines[index]
                is_gap = all(map(is_blank, texts))
                yield ParallelLine(index + 1, texts, source.key, is_gap=is_gap, headings=headings)

    stems = bare_name(paths[0]).stem, bare_name(paths[1]).stem
    return Bitext((str(paths[0]), str(paths[1])), stems, lines(), sum(lengths), unit="segment")


def _shared_length(source: Talk, target: Talk, paths: Sequence[Path]) -> int:
    length = max(source.length, target.length)
    if min(len(source.lines), len(target.lines)) < length:
        raise DiscotoolError(
            f"The talk “{source.name}” has {source.length:,} segments in {paths[0]} but {target.length:,} in "
            f"{paths[1]}, so they cannot be paired one by one.",
            Remedy.ALIGN,
        )
    if any(
        left and right and left != right
        for left, right in zip(source.segment_ids, target.segment_ids, strict=False)
    ):
        raise DiscotoolError(
            f"The segments of the talk “{source.name}” are numbered differently in {paths[0]} and "
            f"{paths[1]}, so they cannot be paired one by one.",
            Remedy.ALIGN,
        )
    return length


def _xml_items(text: str, path: Path) -> Iterator[_Item]:
    position = 0
    end = len(text.rstrip())
    sets = set()
    is_open = False
    while position < end:
        found = _IN_XML.match(text, position)
        if not found:
            rest = text[position:].lstrip()
            number = text.count("\n", 0, len(text) - len(rest)) + 1
            raise DiscotoolError(
                f"{path}, line {number}: “{rest.splitlines()[0][:60]}” is neither a whole segment such as "
                '<seg id="1">Hello.</seg> nor a tag that describes a talk.'
            )
        position = found.end()
        if found["name"]:
            yield _Item(found["name"], _plain(found["text"] or ""), _id(found["attributes"]))
        elif found["frame"] in _SETS:
            sets.add(found["frame"])
        elif found["frame"]:
            is_open = found["frame"] == "doc"
            yield _Item(found["frame"], "", _id(found["frame_attributes"]))
    if is_open:
        raise DiscotoolError(f"{path} is cut short: its last talk has no </doc>.")
    if len(sets) > 1:
        raise DiscotoolError(
            f"{path} holds texts and their translations. Save each language in its own file."
        )


def _line_items(lines: Sequence[str], path: Path, warnings: list[str]) -> Iterator[_Item]:
    doubtful = []
    index = 0
    while index < len(lines):
        line = lines[index]
        size = 1
        if "<" not in line:
            yield _Item("seg", _plain(line))
        elif doc := _DOC_LINE.fullmatch(line):
            yield _Item(doc["name"], "", _id(doc["attributes"]))
        elif fact := _fact_at(lines, index):
            size += fact[0].count("\n")
            yield _Item(fact["name"], _plain(fact["text"] or ""))
        elif said := _TRANSCRIPT.sub("", line):
            if said.startswith("<") or said.endswith(">"):
                doubtful.append(index + 1)
            yield _Item("seg", _plain(said))
        index += size
    if doubtful:
        about = f"{path}: kept as text, though they look like tags: line {listed(doubtful)}."
        warnings.append(Note(about, "like tags", str(path)))


def _fact_at(lines: Sequence[str], index: int) -> re.Match[str] | None:
    """Returns the tag that begins at this line and describes a talk. A description may have several lines."""
    if not (fact := _FACT_LINE.fullmatch(lines[index])):
        return _wrapped_description(lines, index) if lines[index].startswith("<description") else None
    if fact["name"] in ("url", "talkid", *_CREDITS):
        return fact
    # Alone amid the talk's lines, it is something that was said.
    before = next((lines[n] for n in range(index - 1, -1, -1) if lines[n]), "<")
    after = next((lines[n] for n in range(index + 1, len(lines)) if lines[n]), "")
    is_in_head = before.startswith("<") or before.endswith("</description>") or _continues_head(after)
    return fact if is_in_head else None


def _continues_head(line: str) -> bool:
    if fact := _FACT_START.match(line):
        return fact[1] not in ("url", *_CREDITS)
    return line.startswith("<transcript>")


def _wrapped_description(lines: Sequence[str], index: int) -> re.Match[str] | None:
    for last in range(index + 1, min(len(lines), index + _MOST_WRAPPED)):
        if _FACT_START.match(lines[last]):
            return None
        if lines[last].endswith("</description>"):
            return _FACT_LINE.fullmatch("\n".join(lines[index : last + 1]))
    return None


def _talks(items: Sequence[_Item]) -> list[Talk]:
    talks = [Talk()]
    has_text = False
    for item in items:
        talk = talks[-1]
        is_next = item.name in talk.facts or (has_text and item.name in _FACTS and item.name not in _CREDITS)
        # Within <doc> and </doc>, all belongs to one talk.
        if item.name in ("doc", "/doc") or (is_next and not talk.key):
            talk = Talk(key=item.id)
            talks.append(talk)
            has_text = False
        if item.name == "seg":
            talk.lines.append(item.text)
            talk.segment_ids.append(item.id)
            has_text = has_text or bool(item.text)
        elif item.name in _FACTS:
            talk.facts[item.name] = " ".join(item.text.split())
            if not has_text:
                # Blank lines among the tags are not the talk's.
                talk.lines.clear()
                talk.segment_ids.clear()
    talks = [talk for talk in talks if talk.facts or talk.key or talk.length]
    seen: Counter[str] = Counter()
    for number, talk in enumerate(talks, start=1):
        key = talk.facts.get("talkid") or talk.key or str(number)
        seen[key] += 1
        talk.key = key if seen[key] == 1 else f"{key} ({seen[key]})"
    return talks


def _id(attributes: str | None) -> str:
    found = _ID.search(attributes or "")
    return found[1] if found else ""


def _plain(text: str) -> str:
    """Returns the text on one line, with characters for XML's escapes."""
    if "&" in text:
        text = UNWRITABLE.sub(" ", _ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
        text = text.replace("\r", "\n")
    return one_line(text) if "\n" in text else text.strip()
