"""What stands around a page's texts: the legend, the filter, the list of texts and the links onward."""

import json
import sys
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.publishing import LINK_MEANINGS, MEANINGS, Provenance, PublishedSentence
from discotool.corpus.relations.senses import at_level
from discotool.formats.page.markup import as_short_text, as_text


@dataclass
class Counts:
    """What some texts hold."""

    # By a label's kind: its type and its senses, with a semicolon before each sense.
    labels: Counter[str] = field(default_factory=Counter)
    sentences: Counter[Provenance] = field(default_factory=Counter)
    has_links: bool = False
    has_guesses: bool = False

    @classmethod
    def of(cls, sentences: Iterable[PublishedSentence], *, has_links: bool = False) -> "Counts":
        given = list(sentences)
        relations = [published.relation for sentence in given for published in sentence.relations]
        kinds = [";".join((relation.type or "unknown", *relation.senses)) for relation in relations]
        return cls(
            # Interned, since the index keeps the counts of every text.
            labels=Counter(map(sys.intern, kinds)),
            sentences=Counter([sentence.provenance for sentence in given]),
            has_links=has_links,
            has_guesses=any(relation.guessed_arguments for relation in relations),
        )

    def add(self, other: "Counts") -> None:
        self.labels.update(other.labels)
        self.sentences.update(other.sentences)
        self.has_links |= other.has_links
        self.has_guesses |= other.has_guesses

    def kind_numbers(self) -> dict[str, int]:
        return {kind: number for number, kind in enumerate(self.labels)}


class Entry(NamedTuple):
    """A line in a list of texts. It leads to one text, or to a list of those from `first` to `last`."""

    href: str
    # Titles, as HTML.
    first: str
    last: str
    counts: Counts

    def item(self, prefix: str, kind_numbers: Mapping[str, int]) -> str:
        """Returns the line for an index. The script adds how many of its labels fit the filter."""
        title = self.first if self.first is self.last else f"From {self.first} to {self.last}"
        counts = " ".join(f"{kind_numbers[kind]}:{count}" for kind, count in self.counts.labels.items())
        link = f'<a class="onward" href="{prefix}{self.href}">{title}</a>'
        return f'<li data-counts="{counts}">{link} <span></span></li>\n'


class Neighbours(NamedTuple):
    """A page's name, and the addresses of the pages that it leads to. Those that it lacks are empty."""

    home: str
    name: str
    previous: str = ""
    next: str = ""


class Frame:
    def __init__(self, title: str, definitions: Mapping[str, str]) -> None:
        self._title = as_text(title)
        self._definitions = definitions
        self._style, self._script = (
            (RESOURCES / "page" / name).read_text(encoding="utf-8") for name in ("page.css", "page.js")
        )

    def texts_page(
        self, counts: Counts, entries: Sequence[Entry], sections: Sequence[str], neighbours: Neighbours | None
    ) -> str:
        header = [*_how_to_read(counts), *_statuses(counts)]
        if len(entries) > 1:
            links = "".join(f'<li><a href="{entry.href}">{entry.first}</a></li>' for entry in entries)
            header.append(f"<details><summary>{len(entries):,} texts</summary><ol>{links}</ol></details>\n")
        return self._page(header, self._filter(counts, "sentences"), sections, neighbours)

    def index_page(
        self, counts: Counts, entries: Sequence[Entry], prefix: str, neighbours: Neighbours | None
    ) -> str:
        """`prefix` leads from this page to the folder of the entries' pages."""
        kinds = counts.kind_numbers()
        header = [
            '<p class="legend">Choose a text to read. The type and sense that you choose go with you.</p>\n',
            *_statuses(counts),
        ]
        items = [
            f'<ol id="texts" data-kinds="{as_text(json.dumps(list(kinds), ensure_ascii=False))}">\n',
            *(entry.item(prefix, kinds) for entry in entries),
            "</ol>\n",
        ]
        return self._page(header, self._filter(counts, "texts"), items, neighbours)

    def _page(
        self, header: Iterable[str], form: Iterable[str], main: Iterable[str], neighbours: Neighbours | None
    ) -> str:
        hashes = f"style-src '{_hash(self._style)}'; script-src '{_hash(self._script)}'"
        title = f"{self._title} · {neighbours.name}" if neighbours else self._title
        links = _links(neighbours) if neighbours else ""
        parts = [
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
            '<meta http-equiv="Content-Security-Policy" '
            f"content=\"default-src 'none'; {hashes}; img-src data:\">\n"
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            # Else a browser asks the server for an icon.
            f'<link rel="icon" href="data:,">\n<title>{title}</title>\n<style>{self._style}</style>\n'
            f"</head>\n<body>\n<header><h1>{self._title}</h1>\n{links}",
            *header,
            "</header>\n",
            *form,
            "<main>\n",
            *main,
            f"</main>\n{links}"
            f'<footer id="about" aria-live="polite" data-absences="{as_text(json.dumps(LINK_MEANINGS))}">'
            f"</footer>\n<script>{self._script}</script>\n</body>\n</html>\n",
        ]
        return "".join(parts)

    def _filter(self, counts: Counts, shown: str) -> Iterator[str]:
        types: Counter[str] = Counter()
        senses: Counter[str] = Counter()
        for kind, count in counts.labels.items():
            name, *given = kind.split(";")
            types[name] += count
            for sense in {at_level(sense, level) for sense in given for level in (1, 2, 3)}:
                senses[sense] += count
        yield '<form id="filter"><label>Type <select id="type"><option value="">All</option>'
        for name, count in types.most_common():
            yield f'<option value="{as_text(name)}">{as_text(name)} ({count:,})</option>'
        yield '</select></label> <label>Sense <select id="sense"><option value="">All</option>'
        for sense in sorted(senses):
            name = "\u2003" * sense.count(".") + sense.rpartition(".")[2]
            yield (
                f'<option value="{as_text(sense)}" title="{as_short_text(self._definitions.get(sense, ""))}">'
                f"{as_text(name)} ({senses[sense]:,})</option>"
            )
        yield f'</select></label> <label><input type="checkbox" id="only"> Only these {shown}</label> '
        yield '<output id="count"></output></form>\n'


def _how_to_read(counts: Counts) -> Iterator[str]:
    yield '<p class="legend">Point at a label, or reach it with Tab, to see its <mark>connective</mark>, '
    yield '<span class="arg1">Arg1</span> and <span class="arg2">Arg2</span>.'
    if counts.has_links:
        yield " Its counterpart in the translation lights up too."
    if counts.has_guesses:
        yield ' <span class="arg1 guessed">Striped</span> arguments are a model’s unchecked guess.'
    yield "</p>\n"


def _statuses(counts: Counts) -> Iterator[str]:
    yield '<ul class="legend">'
    for status in Provenance:
        count = counts.sentences[status]
        if count and status != Provenance.LEFT_OUT:
            noun = "sentence" if count == 1 else "sentences"
            yield (
                f'<li data-status="{status}"><b>{status.capitalize()}</b> ({count:,} {noun}): '
                f"{as_text(MEANINGS[status])}</li>"
            )
    yield "</ul>\n"


def _links(neighbours: Neighbours) -> str:
    named = (
        (neighbours.home, "All texts"),
        (neighbours.previous, "Previous page"),
        (neighbours.next, "Next page"),
    )
    links = "".join(f'<a class="onward" href="{href}">{name}</a>' for href, name in named if href)
    return f"<nav><b>{neighbours.name}</b>{links}</nav>\n"


def _hash(source: str) -> str:
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"
