"""Exports a folder in the layout of the CoNLL 2016 shared task."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace

from discotool.corpus.errors import Advised, Remedy
from discotool.corpus.progress import Progress
from discotool.corpus.publishing import Provenance, PublishedText
from discotool.corpus.relations.reviews import Covers
from discotool.corpus.text.splits import SPLITS
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.conll16.writer import Writer
from discotool.project.exporting.families import each_family
from discotool.project.exporting.published import labelled_titles, nothing_labelled
from discotool.project.exporting.request import ExportRequest, argument_figures, losses, one_language
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted

_APART = "In discotool.json, and not in relations.json:"
_LOSSES = {
    "other_types": ("relation", f"{_APART} {{}} of the types NoRel and Hypophora, which the task lacks."),
    "without_arguments": ("relation", f"{_APART} {{}} without both arguments."),
    "without_sense": ("relation", f"{_APART} {{}} without a sense."),
    "coarser": (
        "relation",
        "{} with a sense that the task names less exactly. The key “Discotool” has yours.",
    ),
    "unscored": (
        "relation",
        "Not in output.json: {} whose sense the task lacks. In relations.json, a broader sense stands for "
        "it, which the task does not score.",
    ),
    "several_senses": ("relation", "{} with several senses, of which output.json holds only the first."),
    "constructions": ("relation", "{} of the type AltLexC, written as AltLex."),
    "untyped": (
        "relation",
        "{} of unknown type, written as Explicit if there is a connective, otherwise as Implicit.",
    ),
    "inside_words": (
        "relation",
        "{} with a span that starts or ends inside a token: TokenList has it whole.",
    ),
    Provenance.UNREVIEWED: ("sentence", "The texts are whole, with {} that nobody has reviewed."),
    Provenance.LEFT_OUT: (
        "discarded sentence",
        "The texts are whole, with {}, whose relations are left out.",
    ),
    "connectives_only": (
        "sentence",
        "{} reviewed only for connectives, where other relations may be missing.",
    ),
}


def export_conll16(
    project: ProjectFile, request: ExportRequest, output_files: AtomicWriter, progress: Progress
) -> Report:
    titles = labelled_titles(project, request, [one_language(project, request.language)])
    tally: Counter[str] = Counter()
    arguments = argument_figures(())
    splits = set()
    with ExitStack() as stack:
        writer = Writer(output_files.open, request.output, stack)
        # Like PDTB files, these hold the notes.
        for family in each_family(project, replace(request, notes=True), titles, (), progress):
            (document,) = family.texts.values()
            if not document.has_labels:
                continue
            writer.add(document)
            splits.add(document.split)
            tally.update(["documents", *_gaps(document)])
            arguments.update(argument_figures(label.relation for label in document.relations))
    if not splits:
        raise nothing_labelled(request)
    tally.update(writer.tally)

    warnings = losses(tally, _LOSSES)
    if len(splits) > 1:
        names = ", ".join(split for split in SPLITS if split in splits)
        mixed = f"The files hold several splits together ({names}), and a parser cannot tell them apart."
        warnings.insert(0, Advised(mixed, Remedy.ONE_SPLIT))
    written = f"{counted(tally['documents'], 'text')} with {counted(tally['relations'], 'relation')}"
    if tally["by_model"]:
        written += f" ({tally['by_model']:,} marked as the model's)"
    summary = f"Wrote {written} to {request.output}. parses.json has words and sentences, but no syntax."
    figures = {"documents": tally["documents"], "relations": tally["relations"], **arguments}
    return Report(summary, figures | {"files": list(map(str, writer.paths))}, warnings)


def _gaps(document: PublishedText) -> Iterator[str]:
    """Yields a key of `_LOSSES` for each sentence in which a missing relation means nothing."""
    for sentence in document.sentences:
        if not sentence.provenance.is_labelled:
            yield sentence.provenance
        elif sentence.provenance != Provenance.MODEL and sentence.covers != Covers.ALL:
            yield "connectives_only"
