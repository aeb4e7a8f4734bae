"""Pairs a talk with its translation, sentence by sentence, and corrects those pairs."""

from collections.abc import Sequence

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.documents import Document
from discotool.corpus.text.bitext import Extents, Row, all_rows, merged
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import char_span
from discotool.corpus.text.splits import SPLITS
from discotool.models.jobs import AlignSentences
from discotool.project.file.opening import ProjectFile
from discotool.project.models.encoders import current_encoder, prepare_encoder
from discotool.project.reports import Report, counted
from discotool.project.runners import Priority, Runner
from discotool.store.documents import documents
from discotool.store.documents.document_list import DocumentInfo
from discotool.store.edits.document_edits import DocumentEdit
from discotool.store.edits.recutting import Recut
from discotool.store.journal import journal
from discotool.store.talks import loading


def aligned_rows(
    project: ProjectFile, runner: Runner, sides: Sequence[Document | Outline], progress: Progress
) -> list[Extents]:
    """Aligns the two sides' sentences. Each sentence is in one row, alone if it has no match."""
    source, target = ([sentence.words(side.text) for sentence in side.sentences] for side in sides)
    extents = [tuple(sentence.extent for sentence in side.sentences) for side in sides]
    encoder = prepare_encoder(None, current_encoder(project).name, progress)
    found = runner.run(
        AlignSentences(encoder=encoder.name, source=source, target=target), Priority.RETRAIN, progress
    )
    pairs = (
        Row((char_span([left], extents[0])[0], char_span([right], extents[1])[0])) for left, right in found
    )
    return [row.extents for row in all_rows(pairs, extents)]


def pair_documents(
    project: ProjectFile,
    runner: Runner,
    source: DocumentInfo,
    target: DocumentInfo,
    progress: Progress = silent,
) -> Report:
    """Aligns the two documents' sentences in one undo step, replacing any earlier pairs between them."""
    if source.language == target.language:
        raise DiscotoolError(
            f"{source.name} and {target.name} are in the same language. A document can only be paired with "
            "a translation."
        )
    with project.store.read() as connection:
        if (target.id, source.id) in loading.pairings(connection, source.id):
            source, target = target, source
        outlines = [loading.load_outline(connection, title.id) for title in (source, target)]
        recuts = journal.recuts(connection)
    if not all(outline.sentences for outline in outlines):
        raise DiscotoolError(f"{source.name} and {target.name} cannot be paired: one of them has no text.")
    rows = aligned_rows(project, runner, outlines, progress)
    # A translation of a test talk must never be trained on.
    split = max(source.split, target.split, key=SPLITS.index)
    with project.store.write() as connection:
        if journal.recuts(connection) != recuts:
            raise DiscotoolError(
                "Sentences were changed while they were being aligned. Pair the talks again."
            )
        old = [
            row.pair_id
            for row in loading.paired_rows(connection, project.store.annotator, source.id, target.id)
        ]
        recut = DocumentEdit(connection, project.store.annotator)
        places = recut.replace_pairs((source.id, target.id), list(filter(None, old)), rows)
        moved = recut.set_split([source.id], split)
        names = documents.names(connection)
        recut.record(f"Pair {source.name} with {target.name}", places)
    pairs = sum(map(all, rows))
    summary = (
        f"Paired {source.name} with {target.name}: {counted(pairs, 'pair')}, "
        f"{counted(len(rows) - pairs, 'sentence')} unmatched."
    )
    warnings = [f"{names[id_]} moved to the {split} split, which translations share." for id_ in moved]
    return Report(summary, {"pairs": pairs, "unmatched": len(rows) - pairs}, warnings, talk=source.id)


def rows_to_merge(rows: Sequence[Row], index: int) -> Sequence[Row]:
    """Returns the row at `index` and the next.

    If both are in the same language only, it adds the rows up to the nearest one that has the other
    language, since a row of several sentences needs a translation. An unmatched row goes before a pair.
    """
    two = rows[index : index + 2]
    if len(two) < 2:
        raise DiscotoolError("This is the last row.")
    if all(merged(two)):
        return two
    lacking = merged(two).index(None)
    having = [number for number, row in enumerate(rows) if row.extents[lacking]]
    later = [rows[index : number + 1] for number in having if number > index][:1]
    earlier = [rows[number : index + 2] for number in having if number < index][-1:]
    runs = [*later, *earlier]
    if not runs:
        raise DiscotoolError("The other language has no text to merge these rows with.")
    return min(runs, key=lambda run: (any(row.pair_id for row in run), len(run)))


def merge_rows(project: ProjectFile, documents: tuple[int, int], rows: Sequence[Row]) -> Changes | None:
    """Makes one pair of rows that follow each other, and that have both languages between them."""
    name = "Merge two rows" if len(rows) == 2 else f"Merge {len(rows)} rows, up to the nearest translation"
    return _replace(project, documents, rows, [merged(rows)], name)


def split_row(
    project: ProjectFile, documents: tuple[int, int], row: Row, halves: Sequence[Extents]
) -> Changes | None:
    if not all(map(any, halves)):
        raise DiscotoolError("This row has one sentence only, so there is nothing to split.")
    return _replace(project, documents, [row], halves, "Split a row")


def _replace(
    project: ProjectFile, documents: tuple[int, int], old: Sequence[Row], new: Sequence[Extents], name: str
) -> Changes | None:
    with project.store.gesture() as connection:
        recut = Recut(connection, project.store.annotator)
        places = recut.replace_pairs(documents, [row.pair_id for row in old if row.pair_id], new)
        return recut.record(name, places)
