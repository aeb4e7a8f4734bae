"""The command `search`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.concordance import SUGGESTED, Hit, Query
from discotool.corpus.relations.relation import RELATION_TYPES
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import falls_under
from discotool.corpus.text.languages import pick_language
from discotool.corpus.text.shortening import in_context
from discotool.corpus.text.spans import span_text
from discotool.corpus.text.spelling import name_among
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.file.schemes import project_scheme, sense_named
from discotool.project.reports import Report, counted
from discotool.project.search import searching
from discotool.store.documents import documents
from discotool.store.search import counts


@dataclass(frozen=True, kw_only=True)
class SearchRequest:
    """The filters of a `Query`, as a person types them."""

    text: str | None = None
    connective: str | None = None
    sense: str | None = None
    type: str | None = None
    annotator: str | None = None
    # Only undecided suggestions.
    suggested: bool = False
    status: str | None = None
    language: str | None = None


def search(project: ProjectFile, request: SearchRequest, progress: Progress = silent) -> Report:
    hits = searching.search(project, _query(project, request), progress)
    with project.store.read() as connection:
        texts = documents.texts(connection, {hit.document_id for hit in hits})
    records = []
    lines = []
    for hit, result in zip(hits, searching.results(project, hits, progress), strict=True):
        text = texts[hit.document_id]
        records.append(_record(hit, result, text))
        cells = f"{result.document}:{hit.span[0][0]}", in_context(text, hit.span[0]), result.hit.label
        lines.append(": ".join(filter(None, cells)))
    warnings = []
    if len(hits) == searching.MOST_HITS:
        warnings.append(f"The search stopped at {counted(len(hits), 'hit')}. Narrow it to see the rest.")
    summary = f"{counted(len(hits), 'hit')}."
    if request.text and not hits:
        summary += " Words match whole; * stands for the rest of a word."
    return Report(summary, {"hits": records}, warnings, listing=lines)


def _query(project: ProjectFile, request: SearchRequest) -> Query:
    """Raises for a filter that names nothing, since a slip in it would look like a search without hits."""
    if request.suggested and request.annotator:
        raise DiscotoolError("Suggestions have no annotator. Ask for one or the other.")
    annotator = _one_of(searching.annotators(project), request.annotator, "an annotator of this project")
    status = _one_of(Status, request.status, "a status")
    return Query(
        text=(request.text or "").strip(),
        connective=(request.connective or "").strip(),
        sense=_sense(project, request.sense) if request.sense else "",
        type=_one_of(RELATION_TYPES, request.type, "a type of relation"),
        annotator=SUGGESTED if request.suggested else annotator,
        status=Status(status) if status else None,
        language=pick_language(request.language, languages(project)) if request.language else "",
    )


def _one_of(names: Iterable[str], typed: str | None, what: str) -> str:
    """Returns the name that was typed, in any letter case, or "" if nothing was."""
    if not typed:
        return ""
    names = list(names)
    if (name := name_among(names, typed)) is not None:
        return name
    raise DiscotoolError(f"“{typed}” is not {what}. Choose from {', '.join(names)}.")


def _sense(project: ProjectFile, typed: str) -> str:
    """An imported sense that the scheme lacks is named as it is written."""
    with project.store.read() as connection:
        _, used = counts.types_and_senses(connection)
    if any(falls_under(sense, typed) for sense in used):
        return typed
    return sense_named(project_scheme(project), typed)


def _record(hit: Hit, result: searching.SearchResult, text: str) -> dict[str, Any]:
    before, _, after = result.line.parts
    return {
        "document": result.document,
        "document_id": hit.document_id,
        "language": result.line.language,
        "span": [list(piece) for piece in hit.span],
        "text": span_text(hit.span, text),
        "before": before,
        "after": after,
        "type": result.hit.type,
        "sense": result.hit.sense,
        "by": result.author or None,
        "status": result.status.value,
    }
