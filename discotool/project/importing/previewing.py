"""Shows what an import would read and leave out, without changing the project."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest

from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.senses import Scheme, default_scheme
from discotool.corpus.text.spans import is_blank, span_text
from discotool.corpus.text.splits import SPLITS
from discotool.corpus.training.examples import by_sentence
from discotool.formats.parallel.checking import CheckedLines
from discotool.project.importing.folders import opened
from discotool.project.importing.inputs import IMPORTS, ImportRequest, find_inputs
from discotool.project.importing.parallel_inputs import read_bitext, read_both_running
from discotool.project.importing.plausibility import checked_documents
from discotool.project.reports import counted

_ROWS, _FEWEST_OF_A_DOCUMENT = 300, 5
# A preview reads at most this many sentences, which takes a few seconds.
_SENTENCES = 50_000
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


def preview(
    request: ImportRequest,
    progress: Progress = silent,
    *,
    scheme: Scheme | None = None,
    most: int = _SENTENCES,
) -> Preview:
    """Previews an import.

    Reading stops after `most` pairs, or after the document that reaches `most` sentences.
    """
    notes: list[str] = []
    with opened(request, notes) as unpacked:
        if unpacked.align_sentences:
            found = _of_translation(unpacked, notes)
        elif unpacked.is_parallel:
            found = _of_pairs(unpacked, notes, most, progress)
        else:
            found = _of_documents(unpacked, scheme or default_scheme(), notes, most, progress)
    return replace(found, notes=notes)


def _of_translation(request: ImportRequest, notes: list[str]) -> Preview:
    left, right = (
        [document.text[slice(*sentence.extent)] for sentence in document.sentences]
        for document in read_both_running(request, notes)
    )
    summary = f"{len(left):,} and {counted(len(right), 'sentence')}, shown here before they are aligned."
    return Preview(summary, request.tags, [], list(islice(zip_longest(left, right, fillvalue=""), _ROWS)))


def _of_pairs(request: ImportRequest, notes: list[str], most: int, progress: Progress) -> Preview:
    bitext = read_bitext(request, notes)
    lines, rows, pairs, read = CheckedLines(bitext), list[tuple[str, ...]](), 0, 0
    for read, line in enumerate(islice(lines, most), start=1):
        progress("Reading", read, bitext.total)
        pairs += not any(map(is_blank, line.texts))
        if len(rows) < _ROWS and any(line.texts):
            rows.append((line.document, *line.texts))
    notes += lines.notes()
    summary = f"{counted(pairs, 'pair')}, for the {request.split_of(request.paths)} split."
    if read == most:
        summary = f"The first {counted(read, bitext.unit)} hold {summary} {_UNREAD}"
    if any(row[0] for row in rows):
        return Preview(summary, request.tags, ["Document"], rows)
    return Preview(summary, request.tags, [], [row[1:] for row in rows])


def _of_documents(
    request: ImportRequest, scheme: Scheme, notes: list[str], most: int, progress: Progress
) -> Preview:
    inputs, rows, sizes = find_inputs(request, scheme, notes), list[tuple[str, ...]](), list[int]()
    kinds, each, total = dict[int, str](), max(_FEWEST_OF_A_DOCUMENT, _ROWS // len(inputs)), 0
    for index, document in checked_documents(request, inputs):
        progress("Reading", index, len(inputs))
        rows += _rows(document, min(each, _ROWS - len(rows)))
        sizes.append(len(document.sentences))
        kinds[index] = "subtitles" if document.cues else inputs[index].format
        if (total := total + sizes[-1]) >= most:
            break
    files = Counter(IMPORTS[kinds.get(index, input_.format)].input for index, input_ in enumerate(inputs))
    splits = ", ".join(split for split in SPLITS if any(input_.split == split for input_ in inputs))
    summary = f"{', '.join(counted(count, kind) for kind, count in files.items())}, for the {splits} split"
    size = f"{counted(total, 'sentence')} in {counted(len(sizes), 'document')}"
    summary += f": {size}." if total < most else f". Read so far: {size}. {_UNREAD}"
    annotated = any(IMPORTS[input_.format].has_annotations for input_ in inputs)
    shown = slice(0 if sizes[1:] else 1, 3 if annotated else 2)
    columns = ["Document", "Sentence", "Annotated connectives"]
    return Preview(summary, [], columns[shown], [row[shown] for row in rows], annotated)


def _rows(document: Document, most: int) -> list[tuple[str, str, str]]:
    groups = by_sentence(document.sentences, document.relations) if most else []
    return [
        (
            document.name,
            document.text[slice(*sentence.extent)],
            ", ".join(span_text(relation.signal, document.text) for relation in relations),
        )
        for sentence, relations in zip(document.sentences[:most], groups, strict=False)
    ]
