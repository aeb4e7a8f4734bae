"""Exports DISRPT `.tok`, `.conllu` and `.rels` files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from discotool.corpus.errors import Advised, Remedy
from discotool.corpus.progress import Progress
from discotool.corpus.publishing import Provenance
from discotool.corpus.relations.relation import ALTLEX, ALTLEXC, DEFAULT_FEATURES, Relation, Role
from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.text.languages import three_letter_code
from discotool.corpus.text.spans import char_span, clipped, overlaps, split_tokens, tidy, token_indices
from discotool.corpus.text.splits import SPLITS
from discotool.corpus.training.examples import sentence_labels
from discotool.formats import disrpt
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.disrpt import directions, imported_tags, marks, rels
from discotool.formats.disrpt.multiwords import by_word
from discotool.formats.disrpt.rels_writer import RelsWriter, WrittenRow
from discotool.formats.disrpt.writer import TaggedSentence, write_document
from discotool.project.exporting.request import (
    GUESSED,
    LACKING,
    SUBSETS,
    ExportRequest,
    losses,
    one_language,
    selected,
)
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.reports import Report, counted
from discotool.store.core.settings import load_scheme
from discotool.store.documents import documents
from discotool.store.documents.documents import Heading
from discotool.store.search import counts
from discotool.store.talks.annotated import AnnotatedSentence

_SUFFIXES = *disrpt.SUFFIXES, rels.SUFFIX
_LOSSES = {
    "untied": (
        "connective",
        "{} in several pieces: each piece starts with a B tag, and only the .conllu ties the pieces "
        "together.",
    ),
    "overlapping": (
        "connective",
        "{} overlapping another: tags cannot overlap, so the explicit or longer connective was tagged.",
    ),
    "split": (
        "sentence",
        "{} with a connective that starts or ends inside a token: the token was split, and any parse of "
        "the sentence was left out.",
    ),
    "outside": ("relation", "Left out: {} in sentences that are not reviewed, or are discarded."),
    "unrelated": (
        "relation",
        "Not in .rels: {} of the types EntRel and NoRel, which that format does not have.",
    ),
    "guessed_outside": (
        "relation",
        "The arguments that the model guessed for {} reach into sentences that are not exported, so they "
        "were left out.",
    ),
    "without_sense": ("relation", "Not in .rels: {} without a sense."),
    "unlabelled": ("relation", "Not in .rels: {} whose sense has no 2025 label in the scheme."),
    "detailed": (
        "relation",
        "{} with an inserted connective, supplement, attribution, note or doubt, which .rels does not hold.",
    ),
    "unread": (
        "sentence",
        Advised("The current model has not read {}.", Remedy.SUGGEST),
    ),
}


def export_disrpt(
    project: ProjectFile, request: ExportRequest, output_files: AtomicWriter, progress: Progress
) -> Report:
    language, statuses = one_language(project, request.language), SUBSETS[request.subset or "curated"]
    tally: Counter[str] = Counter()
    with project.store.read() as connection:
        headings = documents.headings(
            connection, language, request.split, worked_on=Status.UNSEEN not in statuses
        )
        headings = [heading for heading in headings if request.has(heading.id)]
        if Status.UNSEEN in statuses:
            tally["unread"] = counts.unread_sentences(connection, [heading.id for heading in headings])
        senses = counts.types_and_senses(connection)[1]
        writer = RelsWriter(request.dialect, load_scheme(connection), senses, tally)
    stem = _stem(project, request, language)
    names = _distinct_names(headings)
    dialect = disrpt.DIALECTS[request.dialect]
    if not request.is_release:
        # Old files of a split that is now empty are reported, even if the project has no record of them.
        possible = (
            request.output / f"{stem}_{split}{s}"
            for split in SPLITS
            if request.split in (None, split)
            for s in _SUFFIXES
        )
        output_files.namesakes += filter(Path.is_file, possible)
    paths: list[Path] = []
    with ExitStack() as stack:
        files: dict[str, list[TextIO]] = {}
        for done, heading in enumerate(headings):
            progress("Exporting", done, len(headings))
            text, sentences = selected(project, request, heading.id)
            relations = list(_within(sentences, statuses, request.altlex, tally))
            with project.store.read() as connection:
                as_imported = documents.is_as_imported(connection, heading.id)
            tagged = [
                _tagged(number, text, sentence, request.altlex, tally, as_imported=as_imported)
                for number, sentence in enumerate(sentences, start=1)
                if sentence.review.status in statuses
            ]
            if not tagged:
                continue
            if heading.split not in files:
                paths += [request.output / f"{stem}_{heading.split}{s}" for s in _SUFFIXES]
                files[heading.split] = [stack.enter_context(output_files.open(path)) for path in paths[-3:]]
                writer.write_header(files[heading.split][-1])
            name, (tok, conllu, table) = names[heading.id], files[heading.split]
            by_sense = directions.came_by_sense(relations)
            written = writer.write_document(table, name, text, tagged, relations, by_sense=by_sense)
            accepted = {relation for sentence in sentences for relation in sentence.anchored}
            tagged = list(_with_rows(tagged, written, accepted))
            is_labelled = any(sentence.labels for sentence in tagged)
            is_clear = not written or by_sense == directions.seems_by_sense(
                f"{stem}_", name, is_labelled=is_labelled
            )
            had_statuses = any(map(marks.is_comment, tagged[0].sentence.lines))
            write_document(
                tok,
                conllu,
                name,
                text,
                tagged,
                dialect,
                by_sense=None if is_clear else by_sense,
                with_statuses=request.is_release or had_statuses,
            )
            tally[GUESSED] += sum(row.relation.guessed_arguments for row in written)
            tally["detailed"] += sum(_is_detailed(row.relation) for row in written)
    if request.built:
        # The build has already reported what it left out.
        tally["outside"] = tally["unread"] = 0
    return _report(request, language, tally, paths)


def _stem(project: ProjectFile, request: ExportRequest, language: str) -> str:
    """Returns the part of the files' names that comes before the split."""
    code = three_letter_code(language)
    corpus = re.sub(r"[\W_]+", "", project.path.stem.lower()) or "corpus"
    # A release has all languages in one folder, and varieties such as pt-PT and pt-BR share their code.
    if request.is_release and sum(three_letter_code(tag) == code for tag in languages(project)) > 1:
        corpus += "".join(language.lower().split("-")[1:])
    method = request.built.method if request.built else ""
    return f"{code}.pdtb.{corpus}{method}"


def _distinct_names(headings: Sequence[Heading]) -> dict[int, str]:
    """Returns a unique name for each document id. A repeated name gets the first number that is free."""
    wanted = {heading.id: re.sub(r"[^\S ]", " ", heading.name).strip() or "document" for heading in headings}
    taken, numbers, names = set(wanted.values()), Counter[str](), {}
    for id_, name in wanted.items():
        numbers[name] += 1
        while numbers[name] > 1 and f"{name}_{numbers[name]}" in taken:
            numbers[name] += 1
        names[id_] = f"{name}_{numbers[name]}" if numbers[name] > 1 else name
        taken.add(names[id_])
    return names


def _with_rows(
    sentences: Sequence[TaggedSentence], written: Sequence[WrittenRow], accepted: set[Relation]
) -> Iterator[TaggedSentence]:
    """Ties the rows of .rels to their connectives, and marks whose they are where the status does not say.

    Those are a person's rows in a model's sentences, and rows with guessed arguments.
    A document without labels gets no ties, so that an unedited import is exported unchanged.
    """
    is_labelled = any(sentence.labels for sentence in sentences)
    is_models = [sentence.status == Provenance.MODEL for sentence in sentences for _ in sentence.tokens]
    # All are by the index of a token in the whole document.
    ties = defaultdict(list)
    persons = defaultdict(list)
    guessed = defaultdict(list)
    for row in written:
        if row.signal and is_labelled:
            ties[row.signal[0]].append(row.with_signal)
        if row.relation.guessed_arguments:
            guessed[(row.signal or row.tokens)[0]].append(row.with_signal)
        elif row.relation in accepted and any(is_models[index] for index in row.tokens):
            persons[row.tokens[0]].append(row.name)
    first = 0
    for sentence in sentences:
        rows = {}
        origins = dict(sentence.origins)
        for word in range(len(sentence.tokens)):
            if first + word in ties:
                rows[word] = ties[first + word]
            for key, names in ((marks.PERSONS_ROW, persons), (marks.GUESSED_ROW, guessed)):
                if first + word in names:
                    origins[word] = [*origins.get(word, ()), f"{key}={';'.join(names[first + word])}"]
        yield replace(sentence, rows=rows, origins=origins)
        first += len(sentence.tokens)


def _report(request: ExportRequest, language: str, tally: Counter[str], paths: Sequence[Path]) -> Report:
    statuses = SUBSETS["suggested"]
    total = sum(tally[status] for status in statuses)
    figures = {status.replace("-", "_"): tally[status] for status in statuses} | {"sentences": total}
    figures |= {key: tally[key] for key in ("connectives", "untied", "relations", LACKING, GUESSED)}
    parts = ", ".join(f"{tally[status]:,} {status}" for status in statuses if tally[status])
    summary = (
        f"Wrote {counted(total, 'sentence')} ({parts}) with {counted(tally['connectives'], 'connective')} "
        f"and {counted(tally['relations'], 'whole relation')} to {request.output}."
        if total
        else _why_empty(request, language)
    )
    return Report(summary, {**figures, "files": list(map(str, paths))}, losses(tally, _LOSSES))


def _why_empty(request: ExportRequest, language: str) -> str:
    place = f"The {request.split} split" if request.split else "The project"
    if Status.UNSEEN in SUBSETS[request.subset or "curated"]:
        return f"{place} has no {language} sentence to export, so nothing was written."
    return (
        f"{place} has no reviewed {language} sentence, so nothing was written. To export the model's labels "
        "too, choose the subset “suggested”."
    )


def _within(
    sentences: Sequence[AnnotatedSentence], statuses: Iterable[Status], altlex: bool, tally: Counter[str]
) -> Iterator[Relation]:
    """Yields the relations that lie wholly in exported sentences."""
    extents = [sentence.sentence.extent for sentence in sentences]
    for sentence in sentences:
        for relation in (
            *sentence.anchored,
            *(sentence.anchored_suggestions if Status.UNSEEN in statuses else ()),
        ):
            reached = token_indices((*relation.arg1, *relation.arg2), extents)
            is_within = all(sentences[index].review.status in statuses for index in reached)
            if sentence.review.status not in statuses or not (is_within or relation.guessed_arguments):
                tally["outside"] += relation in sentence.anchored
            elif not is_within:
                tally.update(["guessed_outside", LACKING])
            elif altlex or not relation.is_altlex:
                yield relation


def _is_detailed(relation: Relation) -> bool:
    extra_spans = set(relation.spans) - {Role.SIGNAL, Role.ARG1, Role.ARG2}
    return any(
        (
            extra_spans,
            relation.inserted,
            relation.note,
            relation.unsure,
            relation.features != DEFAULT_FEATURES,
        )
    )


def _tagged(
    number: int,
    text: str,
    annotated: AnnotatedSentence,
    altlex: bool,
    tally: Counter[str],
    *,
    as_imported: bool,
) -> TaggedSentence:
    relations = [r for r in (*annotated.relations, *annotated.suggestions) if altlex or not r.is_altlex]
    spans = {tidy(clipped(relation.signal, annotated.sentence.extent), text) for relation in relations} - {()}
    tokens = split_tokens(annotated.sentence.tokens, spans)
    is_split = tokens != annotated.sentence.tokens
    sentence = annotated.sentence if is_split else by_word(annotated.sentence)
    # The imported lines do not fit tokens that were split.
    as_written = replace(sentence, tokens=tokens, lines=()) if is_split else sentence
    tokens = as_written.tokens
    labels = imported_tags.on_tagged_words(sentence_labels(text, as_written, relations), as_written)
    is_unedited = as_imported and not annotated.suggestions
    continuing = imported_tags.continuing_words(labels, as_written, is_unedited=is_unedited)
    tally[annotated.review.status] += 1
    tally["connectives"] += len(labels)
    tally["untied"] += sum(any(first not in continuing for first, _ in label.ranges[1:]) for label in labels)
    tally["overlapping"] += len(spans - {char_span(label.ranges, tokens) for label in labels})
    tally["split"] += is_split
    ranges, lines = [piece for label in labels for piece in label.ranges], annotated.sentence.lines
    status = annotated.review.status
    tagged = TaggedSentence(
        number,
        sentence,
        tokens,
        ranges,
        status=Provenance.MODEL if status == Status.UNSEEN else Provenance(status.value),
        is_explicit_only=status.curated and annotated.review.covers == Covers.EXPLICIT,
        continuing=continuing,
    )
    if status == Status.UNSEEN:
        accepted = tuple(
            piece for relation in annotated.relations if relation in relations for piece in relation.signal
        )
        by_person = {
            first: [marks.BY_PERSON] for first, end in ranges if overlaps(tokens[first:end], accepted)
        }
        tagged = replace(tagged, origins=by_person)
    # An unedited import that has its senses only in .rels is exported unchanged.
    has_more = annotated.suggestions or any(r.senses and not (r.arg1 or r.arg2) for r in relations)
    if as_imported and lines and not has_more and not disrpt.has_labels(lines):
        return tagged
    constructions = tuple(piece for r in relations if r.type == ALTLEXC for piece in r.signal)
    typed = [
        replace(label, type=ALTLEXC)
        if label.type == ALTLEX and overlaps(char_span(label.ranges, tokens), constructions)
        else label
        for label in labels
    ]
    return replace(tagged, labels=typed)
