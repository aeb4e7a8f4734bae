"""Shows what an import would read and leave out, without changing the project."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, islice, zip_longest

from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.senses import Scheme, default_scheme
from discotool.corpus.text.notes import listed
from discotool.corpus.text.spans import is_blank, span_text, token_indices
from discotool.corpus.text.splits import SPLITS
from discotool.corpus.training.examples import by_sentence
from discotool.formats.parallel import ParallelLine
from discotool.formats.parallel.checking import CheckedLines
from discotool.project.file.opening import ProjectFile
from discotool.project.importing.folders import opened
from discotool.project.importing.importing import corrections_stay
from discotool.project.importing.inputs import IMPORTS, ImportRequest, find_inputs
from discotool.project.importing.parallel_inputs import read_bitext, read_translations
from discotool.project.importing.plausibility import checked_documents
from discotool.project.reports import counted
from discotool.store.imports.known_texts import KnownTexts, Question, compared

__all__ = ["Question"]

_ROWS, _FEWEST_OF_A_DOCUMENT, _MOST_NAMED = 300, 5, 4
# A preview reads at most this many sentences, which takes a few seconds.
_SENTENCES = 50_000
# In lines. Few articles or talks are longer.
_LONG_TEXT = 300
_UNREAD = "Any problems in the rest will be reported when you import."


@dataclass(frozen=True)
class Preview:
    summary: str
    # For parallel text, the languages of the last two columns.
    languages: list[str]
    # The titles of the other columns.
    titles: list[str]
    rows: list[tuple[str, ...]]
    # Whether the files hold annotations, which would be imported as gold or as suggestions.
    annotated: bool = False
    # What will be left out, and other warnings.
    notes: list[str] = field(default_factory=list)
    # Whether the project has another version of a text, and where the files have other words than it.
    is_other_version: bool = False
    questions: list[Question] = field(default_factory=list)


class _Recognised:
    """Looks up in the project, if there is one, what the preview reads."""

    def __init__(self, project: ProjectFile | None, request: ImportRequest) -> None:
        self._project, self._languages = project, request.tags
        self._known = project and KnownTexts(project.store, request.tags, only_exact=request.as_new)
        self._ids: set[int] = set()
        self._new_sentences = 0

    def document(self, document: Document) -> None:
        if not (self._project and self._known):
            return
        if id_ := self._known.same_text(document):
            self._ids.add(id_)
        elif holders := self._known.holders(document):
            self._ids.update(holders)
        elif id_ := self._known.other_version(document):
            self._ids.add(id_)
            with self._project.store.read() as connection:
                added = tuple(addition.piece for addition in compared(connection, id_, document).additions)
            extents = [sentence.extent for sentence in document.sentences]
            self._new_sentences += len(token_indices(added, extents))
        elif (lines := self._known.lines_of(document)).is_known:
            self._ids.update(place[0] for place in lines.places if place)

    def lines(self, lines: Sequence[ParallelLine]) -> None:
        if not self._known:
            return
        for side, language in enumerate(self._languages):
            named = [(line.home, line.texts[side]) for line in lines]
            for (_, text), found in zip(named, self._known.lines(language).find(named), strict=True):
                if found.place:
                    self._ids.add(found.place[0])
                    self._known.ask_about_line(language, text, found.place)

    def added_to(self, found: Preview) -> Preview:
        if not (self._known and self._ids):
            return found
        present = self._known.present
        names = [f"{present[id_].name} ({present[id_].language})" for id_ in sorted(self._ids)]
        summary = (
            f"{found.summary} Already in the project, and not added again: {listed(names, _MOST_NAMED)}."
        )
        if self._new_sentences:
            summary += f" It gains {counted(self._new_sentences, 'new sentence')}."
        notes = list(found.notes)
        if self._known.corrected:
            notes.append(corrections_stay([present[id_].name for id_ in sorted(self._known.corrected)]))
        return replace(
            found,
            summary=summary,
            notes=notes,
            is_other_version=bool(self._known.revised),
            questions=self._known.questions,
        )


def preview(
    request: ImportRequest,
    progress: Progress = silent,
    *,
    scheme: Scheme | None = None,
    project: ProjectFile | None = None,
    most: int = _SENTENCES,
) -> Preview:
    """Previews an import. With the `project`, it also says which texts are there already.

    Reading stops after `most` pairs, or after the document that reaches `most` sentences.
    """
    notes: list[str] = []
    recognised = _Recognised(project, request)
    with opened(request, notes) as unpacked:
        if unpacked.align_sentences:
            found = _of_translation(unpacked, recognised, notes)
        elif unpacked.is_parallel:
            found = _of_pairs(unpacked, recognised, notes, most, progress)
        else:
            found = _of_documents(unpacked, recognised, scheme or default_scheme(), notes, most, progress)
    return recognised.added_to(replace(found, notes=notes))


def _of_translation(request: ImportRequest, recognised: _Recognised, notes: list[str]) -> Preview:
    translations = read_translations(request, notes)
    rows: list[tuple[str, ...]] = []
    for documents in translations:
        for document in documents:
            recognised.document(document)
        left, right = (
            [document.text[slice(*sentence.extent)] for sentence in document.sentences]
            for document in documents
        )
        rows += islice(zip_longest(left, right, fillvalue=""), _ROWS - len(rows))
    sizes = [sum(len(documents[side].sentences) for documents in translations) for side in (0, 1)]
    talks = f" in {len(translations):,} talks" if translations[1:] else ""
    summary = f"{sizes[0]:,} and {counted(sizes[1], 'sentence')}{talks}, shown here before they are aligned."
    return Preview(summary, request.tags, [], rows)


def _of_pairs(
    request: ImportRequest, recognised: _Recognised, notes: list[str], most: int, progress: Progress
) -> Preview:
    bitext = read_bitext(request, notes)
    lines = CheckedLines(bitext)
    read: list[ParallelLine] = []
    for line in islice(lines, most):
        read.append(line)
        progress("Reading", len(read), bitext.total)
    recognised.lines(read)
    pairs = sum(not any(map(is_blank, line.texts)) for line in read)
    filled = islice((line for line in read if any(line.texts)), _ROWS)
    texts = sum(1 for _ in groupby(line.home for line in read))
    rows: list[tuple[str, ...]] = [(_title(line, is_alone=texts == 1), *line.texts) for line in filled]
    notes += lines.notes()
    if texts == 1 and len(read) > _LONG_TEXT and not read[0].headings:
        notes.append(
            f"These {bitext.unit}s are taken for one text, which stays in one split. If they hold several, "
            f"put an empty {bitext.unit} after each, or break the document later in Pairs."
        )
    size = counted(pairs, "pair") + (f" in {texts:,} documents" if texts > 1 else "")
    summary = f"{size}, for the {request.split_of(request.paths)} split."
    if len(read) == most:
        summary = f"The first {counted(most, bitext.unit)} hold {summary} {_UNREAD}"
    if any(row[0] for row in rows):
        return Preview(summary, request.tags, ["Document"], rows)
    return Preview(summary, request.tags, [], [row[1:] for row in rows])


def _title(line: ParallelLine, *, is_alone: bool) -> str:
    """Returns what tells the line's document from the others. One without a name has its number."""
    if line.document or is_alone:
        return line.name
    return str(line.stretch + 1)


def _of_documents(
    request: ImportRequest,
    recognised: _Recognised,
    scheme: Scheme,
    notes: list[str],
    most: int,
    progress: Progress,
) -> Preview:
    inputs = find_inputs(request, scheme, notes)
    each = max(_FEWEST_OF_A_DOCUMENT, _ROWS // len(inputs))
    rows: list[tuple[str, ...]] = []
    sizes: list[int] = []
    kinds: dict[int, str] = {}
    total = by_model = 0
    for index, document in checked_documents(request, inputs):
        progress("Reading", index, len(inputs))
        recognised.document(document)
        rows += _rows(document, min(each, _ROWS - len(rows)))
        by_model += len(document.suggestions)
        sizes.append(len(document.sentences))
        kinds[index] = "subtitles" if document.cues else inputs[index].format
        if (total := total + sizes[-1]) >= most:
            break
    files = Counter(IMPORTS[kinds.get(index, input_.format)].input for index, input_ in enumerate(inputs))
    splits = ", ".join(split for split in SPLITS if any(input_.split == split for input_ in inputs))
    summary = f"{', '.join(counted(count, kind) for kind, count in files.items())}, for the {splits} split"
    size = f"{counted(total, 'sentence')} in {counted(len(sizes), 'document')}"
    summary += f": {size}." if total < most else f". Read so far: {size}. {_UNREAD}"
    if by_model:
        summary += f" The files mark {counted(by_model, 'label')} as a model's."
    annotated = any(IMPORTS[input_.format].has_annotations for input_ in inputs)
    shown = slice(0 if sizes[1:] else 1, 3 if annotated else 2)
    columns = ["Document", "Sentence", "Annotated connectives"]
    return Preview(summary, [], columns[shown], [row[shown] for row in rows], annotated=annotated)


def _rows(document: Document, most: int) -> list[tuple[str, str, str]]:
    if not most:
        return []
    accepted = by_sentence(document.sentences, document.relations)
    suggested = by_sentence(document.sentences, document.suggestions)
    rows = []
    for index, sentence in enumerate(document.sentences[:most]):
        connectives = [span_text(relation.signal, document.text) for relation in accepted[index]]
        connectives += [
            f"{span_text(relation.signal, document.text)} (model)" for relation in suggested[index]
        ]
        rows.append((document.name, document.text[slice(*sentence.extent)], ", ".join(connectives)))
    return rows
