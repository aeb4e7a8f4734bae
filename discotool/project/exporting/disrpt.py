"""Exports DISRPT `.tok`, `.conllu` and `.rels` files."""

import io
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path

from discotool.corpus.errors import Advised, Remedy
from discotool.corpus.progress import Progress
from discotool.corpus.publishing import Provenance
from discotool.corpus.relations.relation import ALTLEX, ALTLEXC, DEFAULT_FEATURES, Relation, Role
from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.text.languages import three_letter_code
from discotool.corpus.text.spans import Span, char_span, clipped, overlaps, split_tokens, tidy, token_indices
from discotool.corpus.text.splits import SPLITS
from discotool.corpus.training.examples import Label, sentence_labels
from discotool.formats import disrpt
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.disrpt import directions, imported_tags, marks, rels
from discotool.formats.disrpt.multiwords import by_word
from discotool.formats.disrpt.rels_writer import RelsWriter, WrittenRow
from discotool.formats.disrpt.writer import TaggedSentence, write_document
from discotool.formats.ordered_files import OrderedFiles
from discotool.project.exporting.request import (
    GUESSED,
    LACKING,
    SUBSETS,
    ExportRequest,
    losses,
    one_language,
    read_documents,
    with_guesses,
)
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.reports import Report, counted
from discotool.store.core.settings import load_scheme
from discotool.store.documents import documents
from discotool.store.search import counts
from discotool.store.talks.annotated import AnnotatedSentence, GoldDocument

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
    language = one_language(project, request.language)
    with project.store.read() as connection:
        headings = documents.headings(
            connection,
            language,
            request.split,
            worked_on=Status.UNSEEN not in SUBSETS[request.subset or "curated"],
        )
    stem = _stem(project, request, language)
    # Old files of a split that is now empty are reported, even if the project has no record of them.
    splits = (split for split in SPLITS if request.split in (None, split))
    possible = (request.output / f"{stem}_{split}{suffix}" for split in splits for suffix in _SUFFIXES)
    output_files.namesakes += filter(Path.is_file, possible)
    files = DisrptFiles(project, request, language, [heading.name for heading in headings], output_files)
    for done, heading in enumerate(headings):
        progress("Exporting", done, len(headings))
        files.add(heading.split, *read_documents(project, request, [heading.id]))
    return files.finish()


class DisrptFiles:
    """Writes the files of one language, document by document."""

    def __init__(
        self,
        project: ProjectFile,
        request: ExportRequest,
        language: str,
        names: Iterable[str],
        output_files: AtomicWriter,
    ) -> None:
        """`names` are those of the documents that may be added."""
        self._project = project
        self._request = request
        self._language = language
        self._statuses = SUBSETS[request.subset or "curated"]
        self._stem = _stem(project, request, language)
        self._names = _DistinctNames(names)
        self._files = OrderedFiles(output_files)
        self._tally: Counter[str] = Counter()
        self._ids: list[int] = []
        with project.store.read() as connection:
            senses = counts.types_and_senses(connection)[1]
            self._rels = RelsWriter(request.dialect, load_scheme(connection), senses, self._tally)

    def add(self, split: str, document: GoldDocument) -> None:
        request = self._request
        tally = self._tally
        talk = document.talk
        self._ids.append(talk.id)
        name = self._names.next_for(talk.name)
        sentences = with_guesses(request, document)
        relations = list(_within(sentences, self._statuses, request.altlex, tally))
        as_imported = self._is_as_imported(document)
        tagged = [
            _tagged(number, talk.text, sentence, request.altlex, tally, as_imported=as_imported)
            for number, sentence in enumerate(sentences, start=1)
            if sentence.review.status in self._statuses
        ]
        if not tagged:
            return
        tok, conllu, table = io.StringIO(), io.StringIO(), io.StringIO()
        by_sense = directions.came_by_sense(relations)
        written = self._rels.write_document(table, name, talk.text, tagged, relations, by_sense=by_sense)
        accepted = {relation for sentence in sentences for relation in sentence.anchored}
        tagged = list(_with_rows(tagged, written, accepted))
        is_labelled = any(sentence.labels for sentence in tagged)
        is_clear = not written or by_sense == directions.seems_by_sense(
            f"{self._stem}_", name, is_labelled=is_labelled
        )
        had_statuses = any(map(marks.is_comment, tagged[0].sentence.lines))
        write_document(
            tok,
            conllu,
            name,
            talk.text,
            tagged,
            disrpt.DIALECTS[request.dialect],
            by_sense=None if is_clear else by_sense,
            with_statuses=request.is_release or had_statuses,
        )
        for suffix, part in zip(_SUFFIXES, (tok, conllu, table), strict=True):
            header = self._rels.header if part is table else ""
            path = request.output / f"{self._stem}_{split}{suffix}"
            self._files.add(path, (talk.id,), part.getvalue(), header=header)
        tally[GUESSED] += sum(row.relation.guessed_arguments for row in written)
        tally["detailed"] += sum(_is_detailed(row.relation) for row in written)

    def finish(self) -> Report:
        self._files.finish()
        if self._request.built:
            # The build has already reported what it left out.
            self._tally["outside"] = 0
        elif Status.UNSEEN in self._statuses:
            with self._project.store.read() as connection:
                self._tally["unread"] = counts.unread_sentences(connection, self._ids)
        return _report(self._request, self._language, self._tally, self._files.paths)

    def _is_as_imported(self, document: GoldDocument) -> bool:
        """Whether the document came with DISRPT lines, and still has the relations that it came with."""
        if not any(sentence.lines for sentence in document.talk.outline.sentences):
            return False
        with self._project.store.read() as connection:
            return documents.is_as_imported(connection, document.talk.id)


def _stem(project: ProjectFile, request: ExportRequest, language: str) -> str:
    """Returns the part of the files' names that comes before the split."""
    code = three_letter_code(language)
    corpus = re.sub(r"[\W_]+", "", project.path.stem.lower()) or "corpus"
    # A release has all languages in one folder, and varieties such as pt-PT and pt-BR share their code.
    if request.is_release and sum(three_letter_code(tag) == code for tag in languages(project)) > 1:
        corpus += "".join(language.lower().split("-")[1:])
    method = request.built.method if request.built else ""
    return f"{code}.pdtb.{corpus}{method}"


class _DistinctNames:
    """Gives each document a unique name. A repeated name gets the first number that is free."""

    def __init__(self, names: Iterable[str]) -> None:
        self._taken = set(map(self._on_one_line, names))
        self._numbers: Counter[str] = Counter()

    def next_for(self, given: str) -> str:
        name = self._on_one_line(given)
        numbers = self._numbers
        numbers[name] += 1
        while numbers[name] > 1 and f"{name}_{numbers[name]}" in self._taken:
            numbers[name] += 1
        distinct = f"{name}_{numbers[name]}" if numbers[name] > 1 else name
        self._taken.add(distinct)
        return distinct

    @staticmethod
    def _on_one_line(name: str) -> str:
        return re.sub(r"[^\S ]", " ", name).strip() or "document"


def _with_rows(
    sentences: Sequence[TaggedSentence], written: Sequence[WrittenRow], accepted: set[Relation]
) -> Iterator[TaggedSentence]:
    """Ties the rows of .rels to their connectives, and marks whose they are where the status does not say.

    Those are a person's rows in a model's sentences, and rows with guessed arguments.
    A document without labels gets no ties, so that an unedited import is exported unchanged.
    """
    is_labelled = any(sentence.labels for sentence in sentences)
    # The index in the whole document of each sentence's first token, and the end of the last.
    starts = list(accumulate((len(sentence.tokens) for sentence in sentences), initial=0))
    models = [
        tokens
        for sentence, tokens in zip(sentences, pairwise(starts), strict=True)
        if sentence.status == Provenance.MODEL and sentence.tokens
    ]
    # All are by the index of a token in the whole document.
    ties = defaultdict(list)
    persons = defaultdict(list)
    guessed = defaultdict(list)
    for row in written:
        if row.signal and is_labelled:
            ties[row.signal[0][0]].append(row.with_signal)
        if row.relation.guessed_arguments:
            guessed[(row.signal or row.tokens)[0][0]].append(row.with_signal)
        elif models and row.relation in accepted and token_indices(row.tokens, models):
            persons[row.tokens[0][0]].append(row.name)
    marked = sorted({*ties, *persons, *guessed})
    for sentence, (first, end) in zip(sentences, pairwise(starts), strict=True):
        rows = {}
        origins = dict(sentence.origins)
        indices = marked[bisect_left(marked, first) : bisect_left(marked, end)]
        for index in indices:
            word = index - first
            if index in ties:
                rows[word] = ties[index]
            for key, names in ((marks.PERSONS_ROW, persons), (marks.GUESSED_ROW, guessed)):
                if index in names:
                    origins[word] = [*origins.get(word, ()), f"{key}={';'.join(names[index])}"]
        yield replace(sentence, rows=rows, origins=origins) if indices else sentence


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
    by_person = {}
    if status == Status.UNSEEN:
        accepted = tuple(
            piece for relation in annotated.relations if relation in relations for piece in relation.signal
        )
        by_person = {
            first: [marks.BY_PERSON] for first, end in ranges if overlaps(tokens[first:end], accepted)
        }
    # An unedited import that has its senses only in .rels is exported unchanged.
    has_more = annotated.suggestions or any(r.senses and not (r.arg1 or r.arg2) for r in relations)
    stays_bare = as_imported and lines and not has_more and not disrpt.has_labels(lines)
    return TaggedSentence(
        number,
        sentence,
        tokens,
        ranges,
        labels=() if stays_bare else _typed(labels, relations, tokens),
        status=Provenance.MODEL if status == Status.UNSEEN else Provenance(status.value),
        is_explicit_only=status.curated and annotated.review.covers == Covers.EXPLICIT,
        origins=by_person,
        continuing=continuing,
    )


def _typed(labels: Sequence[Label], relations: Sequence[Relation], tokens: Span) -> list[Label]:
    """Returns the labels with AltLexC told apart from AltLex, which the tags do not do."""
    constructions = tuple(piece for r in relations if r.type == ALTLEXC for piece in r.signal)
    return [
        replace(label, type=ALTLEXC)
        if label.type == ALTLEX and overlaps(char_span(label.ranges, tokens), constructions)
        else label
        for label in labels
    ]
