"""Keyword in context."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.concordance import Hit, Line, Query
from discotool.corpus.relations.reviews import Status
from discotool.project.file.opening import ProjectFile
from discotool.store.core.rows import annotator_names
from discotool.store.pairs.loading import pairs_at
from discotool.store.search import searching

MOST_HITS = 100_000
COLUMNS = ("Document", "Language", "Before", "Keyword", "After", "Type", "Sense", "By", "Status", "Note")
_BATCH = 500


@dataclass(frozen=True)
class SearchResult:
    """A hit in its sentence, with what is annotated there now."""

    hit: Hit
    document: str
    line: Line
    author: str
    status: Status

    @property
    def cells(self) -> list[str]:
        before, keyword, after = self.line.parts
        hit = self.hit
        return [
            self.document,
            self.line.language,
            before,
            keyword,
            after,
            hit.type or "",
            hit.sense or "",
            self.author,
            self.status.value,
            hit.note,
        ]


def search(
    project: ProjectFile,
    query: Query,
    progress: Progress = silent,
    *,
    found: Callable[[list[Hit]], None] = lambda hits: None,
) -> list[Hit]:
    """Returns at most `MOST_HITS` hits. `found` is called with each batch of hits as it is found."""
    with project.store.read() as connection:
        steps = searching.Search(connection, project.store.annotator, query).steps()
    hits: list[Hit] = []
    # A sentence with two translations shows its proposals in two pairs.
    proposed = set()
    for done, step in enumerate(steps):
        progress("Searching", done * 100 // len(steps), 100)
        with project.store.read() as connection:
            some = step(connection)
        new = []
        for hit in some[: MOST_HITS - len(hits)]:
            if hit.origin and not hit.relation_id:
                if (hit.document_id, hit.span) in proposed:
                    continue
                proposed.add((hit.document_id, hit.span))
            new.append(hit)
        if new:
            hits += new
            found(new)
        if len(hits) == MOST_HITS:
            break
    return hits


def results(
    project: ProjectFile, hits: Sequence[Hit], progress: Progress = silent, *, with_neighbours: bool = False
) -> Iterator[SearchResult]:
    """Yields each hit in its sentence. `with_neighbours` lets the line go on into the sentences around it."""
    for start in range(0, len(hits), _BATCH):
        progress("Reading the hits", start, len(hits))
        some = hits[start : start + _BATCH]
        with project.store.read() as connection:
            now = searching.current(connection, project.store.annotator, some)
            documents, names = searching.document_rows(connection, some), annotator_names(connection)
            extents = searching.sentence_extents(connection, some)
            statuses = searching.statuses(connection, project.store.annotator, now)
        for hit, there, extent, status in zip(some, now, extents, statuses, strict=True):
            document = documents[hit.document_id]
            within = (0, len(document.text)) if with_neighbours else extent
            line = Line.cut(document.language, document.text, within, hit.span)
            if with_neighbours:
                line = replace(line, text=line.text.replace("\n", " "))
            author = names[there.annotator_id] if there.annotator_id else there.origin
            author += ", tentative" if there.tentative else ""
            yield SearchResult(there, document.name, line, author, status)


def annotators(project: ProjectFile) -> list[str]:
    with project.store.read() as connection:
        return list(annotator_names(connection).values())


def pair_of(project: ProjectFile, hit: Hit) -> int | None:
    with project.store.read() as connection:
        return next(iter(pairs_at(connection, [hit.place])), None)
