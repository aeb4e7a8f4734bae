"""HTML pages that show annotated texts, alone or beside their translations, and need no network.

Texts that fit on one page make one file. Otherwise that file is an index, and the pages lie in a folder.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.page import rows
from discotool.formats.page.frame import Counts, Entry, Frame, Neighbours
from discotool.formats.page.markup import batches, size
from discotool.formats.page.rows import Row, Section, Sentences

# In bytes. A browser opens such a page at once.
LARGEST_PAGE = 2_000_000
# In bytes: room for a page's links to other pages, and for the tags around a text's heading and rows.
_LINKS_SIZE, _TAGS_SIZE = 4000, 300


@dataclass
class _Page:
    number: int
    size: int = 0
    sections: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    sentences: Sentences = field(default_factory=dict)
    has_links: bool = False


class PageWriter:
    """Writes each page as soon as it is full. A text is divided only if it does not fit on a page."""

    def __init__(
        self, path: Path, folder: Path, title: str, definitions: Mapping[str, str], output_files: AtomicWriter
    ) -> None:
        """`folder` lies beside `path`."""
        self._path = path
        self._folder = folder
        self._output_files = output_files
        self._frame = Frame(title, definitions)
        self._total = Counts()
        self._sections = 0
        self._page = _Page(1)
        self._entries: list[Entry] = []
        self._written: list[Path] = []

    def add(self, sections: Sequence[Section]) -> None:
        """Adds sections. All that have a text in common must come in the same call."""
        texts = {text.id: text for section in sections for text in section.texts}
        sentences = (sentence for text in texts.values() for sentence in text.sentences)
        self._total.add(Counts.of(sentences, has_links=any(section.has_links for section in sections)))
        room = self._room()
        for section in sections:
            self._add_section(section, room)

    def finish(self) -> list[Path]:
        """Returns the paths of all the pages. The first is the one to open."""
        if self._written:
            self._write_page(is_last=True)
            self._write_index()
        else:
            self._write(self._path, self._texts_page(None))
        return [self._written[-1], *self._written[:-1]]

    def _room(self) -> int:
        """Returns the bytes that are left for content. No frame is larger than that of the whole corpus."""
        return LARGEST_PAGE - size(self._frame.index_page(self._total, [], "", None)) - _LINKS_SIZE

    def _add_section(self, section: Section, room: int) -> None:
        self._sections += 1
        title = rows.title(section)
        facts = rows.facts(section)
        # The title is in the page's list of texts too.
        around = 2 * size(title) + size(facts) + _TAGS_SIZE
        # A row has two cells, and a character up to four bytes.
        rendered = rows.rendered(self._sections, section, longest_cell=LARGEST_PAGE // 20)
        parts = list(batches(rendered, room - around, lambda row: size(row.html))) or [[]]
        about = f'class="sides-{len(section.texts)}"'
        if len(parts) > 1:
            about += " data-divided"
        for number, part in enumerate(parts, start=1):
            named = f"{title}, part {number} of {len(parts)}" if len(parts) > 1 else title
            html = (
                f'<section id="text-{self._sections}" {about}><h2>{named}</h2>'
                f'<p class="facts">{facts}</p>\n{"".join(row.html for row in part)}</section>\n'
            )
            needed = size(html) + size(named) + _TAGS_SIZE // 3
            if self._page.sections and self._page.size + needed > room:
                self._write_page(is_last=False)
            self._page.size += needed
            self._page.has_links |= section.has_links
            self._place(html, named, part)

    def _place(self, html: str, title: str, part: Sequence[Row]) -> None:
        sentences = {key: sentence for row in part for key, sentence in row.sentences.items()}
        page = self._page
        page.sections.append(html)
        page.sentences |= sentences
        page.entries.append(Entry(f"#text-{self._sections}", title, title, Counts.of(sentences.values())))

    def _texts_page(self, neighbours: Neighbours | None) -> str:
        page = self._page
        counts = Counts.of(page.sentences.values(), has_links=page.has_links)
        return self._frame.texts_page(counts, page.entries, page.sections, neighbours)

    def _write_page(self, *, is_last: bool) -> None:
        number = self._page.number
        neighbours = Neighbours(
            home=self._way_back,
            name=f"Page {number}",
            previous=f"{number - 1}.html" if number > 1 else "",
            next="" if is_last else f"{number + 1}.html",
        )
        self._write(self._folder / f"{number}.html", self._texts_page(neighbours))
        self._entries += [entry._replace(href=f"{number}.html{entry.href}") for entry in self._page.entries]
        self._page = _Page(number + 1)

    def _write_index(self) -> None:
        """If the list of the texts is too long for a page, the index lists pages that have a part of it."""
        frame = self._frame
        room = self._room()
        prefix = f"{quote(self._folder.name)}/"
        kinds = self._total.kind_numbers()
        entries = self._entries
        number = 0
        while (
            1
            < len(lists := list(batches(entries, room, lambda e: size(e.item(prefix, kinds)))))
            < len(entries)
        ):
            entries = []
            for listed in lists:
                number += 1
                name = f"list-{number}.html"
                counts = Counts()
                for entry in listed:
                    counts.add(entry.counts)
                neighbours = Neighbours(home=self._way_back, name=f"List {number}")
                self._write(self._folder / name, frame.index_page(counts, listed, "", neighbours))
                entries.append(Entry(name, listed[0].first, listed[-1].last, counts))
        self._write(self._path, frame.index_page(self._total, entries, prefix, None))

    @property
    def _way_back(self) -> str:
        return f"../{quote(self._path.name)}"

    def _write(self, path: Path, html: str) -> None:
        self._output_files.draft(path).write_bytes(html.encode())
        self._written.append(path)
