"""Finds the words that translate a connective's arguments, as a guess for those of its counterpart."""

from dataclasses import replace

from discotool.corpus.pairs.pair import Mark, Pair
from discotool.corpus.relations.arguments import by_convention
from discotool.corpus.relations.projection import Projector
from discotool.corpus.text.bitext import Row, hull
from discotool.corpus.text.spans import Span, overlaps
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.pairs import browsing
from discotool.store.pairs.loading import load_rows, pairs_at


def translated_arguments(
    project: ProjectFile, pair: Pair, mark: Mark, counterpart: Mark
) -> tuple[Span, Span] | None:
    """Returns Arg1 and Arg2 for `mark` that translate those of `counterpart`, or None if nothing does."""
    source = counterpart.relation
    rows = _rows_under(project, pair, counterpart.side, source.arg1 + source.arg2)
    outlines = [
        browsing.outline_around(project, side, hull(row.extents[number] for row in rows))
        for number, side in enumerate(pair.sides)
    ]
    inside = project_scheme(project).is_connective_inside(pair.sides[mark.side].language)
    projector = Projector(rows, outlines, counterpart.side, [mark.relation], inside=inside)
    if (carried := projector.project(source)) is None:
        return None
    relation = replace(mark.relation, arg1=carried.arg1, arg2=carried.arg2)
    relation = by_convention(relation, outlines[mark.side], inside=inside)
    if not (relation.arg1 and relation.arg2) or overlaps(relation.arg1, relation.arg2):
        return None
    return relation.arg1, relation.arg2


def _rows_under(project: ProjectFile, pair: Pair, side: int, span: Span) -> list[Row]:
    """Returns the pair, and those of the same two documents that `span` reaches into."""
    sentence = pair.sides[side]
    start, end = hull((*span, sentence.extent)) or sentence.extent
    with project.store.read() as connection:
        ids = pairs_at(connection, [(sentence.document_id, start, end)])
        return load_rows(connection, project.store.annotator, pair.document_ids, ids)
