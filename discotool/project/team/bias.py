"""How often blind work and assisted work agree with a model.

The stored suggestions cannot tell, since a retrain replaces them and a blind hand-out has none. So each
model reads the reviewed sentences again, and those that it has learned from are left out.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.figures import Figure, Scope
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.passages import GapGuess
from discotool.corpus.relations.relation import IMPLICIT
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import is_right
from discotool.corpus.team.layers import DocumentAnnotations, GoldPolicy
from discotool.corpus.text.sentences import Words
from discotool.corpus.training.examples import counted_pieces, sentence_hashes
from discotool.corpus.training.scoring import Share, compare, total
from discotool.models.heads.seen import seen_by
from discotool.models.jobs import Answers, Dataset, Examine, Model
from discotool.project.documents.narrowing import EVERYTHING, Narrowing
from discotool.project.file.annotators import require_sighted
from discotool.project.file.layers import annotated_documents
from discotool.project.file.opening import ProjectFile
from discotool.project.models.encoders import (
    current_encoder,
    locate,
    prepare_encoder,
    spoken_name,
    starter_model,
    stored_model,
)
from discotool.project.models.versions import all_versions
from discotool.project.reports import Report, counted
from discotool.project.runners import InProcess, Priority, Runner
from discotool.project.team.blindness import Annotated, blind_and_assisted
from discotool.project.training.reviewed import ReviewedDocument
from discotool.store.documents.documents import Heading
from discotool.store.talks.annotated import annotated

HEADERS = ("Language", "Model", "Work", "Sentences", "Connective F1", "Same sense", "Same implicit sense")
# For each model and kind of work. More would take long, and hardly narrow the intervals.
_MOST_SENTENCES = 2000


class Work(StrEnum):
    BLIND = "blind"
    ASSISTED = "assisted by it"
    OTHERWISE = "assisted by another"


@dataclass(frozen=True, kw_only=True)
class Likeness:
    """How far one kind of work agrees with one model."""

    language: str
    model: str
    work: Work
    sentences: int
    connectives: Figure
    senses: Figure
    implicit_senses: Figure

    @property
    def figures(self) -> dict[str, Figure]:
        return {"connectives": self.connectives, "senses": self.senses, "implicit": self.implicit_senses}


@dataclass
class Bias:
    rows: list[Likeness] = field(default_factory=list)
    # Sentences on what was left out.
    notes: list[str] = field(default_factory=list)

    @property
    def about(self) -> str:
        reading = (
            "If assisted work agrees with a model more often than blind work does, its suggestions may have "
            "swayed the annotators. The texts and the people may differ too. Senses are compared at level 2, "
            "and all figures are percentages. A sentence counts once for each of its annotators, so the "
            "intervals are somewhat too narrow."
        )
        return " ".join([reading, *self.notes])

    @property
    def table(self) -> list[list[str | int]]:
        return [
            [row.language, row.model, row.work.value, row.sentences, *map(_cell, row.figures.values())]
            for row in self.rows
        ]


class OneKindOnly(DiscotoolError):
    def __init__(self) -> None:
        super().__init__(
            "This needs both blind work and work with suggestions, in the same language. Hand some documents "
            "out blind, and merge them back."
        )


def bias(
    project: ProjectFile,
    runner: Runner,
    documents: Sequence[DocumentAnnotations],
    progress: Progress = silent,
) -> Bias:
    """Compares each kind of work with the starter model, and with each version that has assisted some."""
    by_language = _with_both_kinds(project, documents)
    require_sighted(project)
    encoder = current_encoder(project)
    if not locate(encoder):
        raise DiscotoolError("This needs the encoder, which is not on this computer yet.")
    found = Bias()
    for language, works in by_language.items():
        datasets = []
        for done, work in enumerate(works):
            progress("Collecting reviewed sentences", done, len(works))
            datasets.append(_dataset(project, work))
        used = {work.model for work in works if not work.is_blind}
        trained = [version for version in reversed(all_versions(project)) if version.name in used]
        for model in (starter_model(encoder), *(stored_model(project, version) for version in trained)):
            by_kind: dict[Work, Dataset] = {kind: Dataset() for kind in Work}
            for work, dataset in zip(works, datasets, strict=True):
                by_kind[_kind(work, model)].extend(dataset)
            _compare(found, runner, language, model, by_kind, progress)
    return found


def report(project: ProjectFile, progress: Progress = silent, narrowing: Narrowing = EVERYTHING) -> Report:
    from tabulate import tabulate

    documents = annotated_documents(project, progress, narrowing.ids(project))
    # First, so that a project with nothing to compare costs no download.
    _with_both_kinds(project, documents)
    prepare_encoder(project, None, progress)
    found = bias(project, InProcess(), documents, progress)
    rows = [
        {"language": row.language, "model": row.model, "work": row.work.value, "sentences": row.sentences}
        | {name: _bare(figure) for name, figure in row.figures.items()}
        for row in found.rows
    ]
    return Report(f"{tabulate(found.table, HEADERS, disable_numparse=True)}\n\n{found.about}", {"rows": rows})


def _with_both_kinds(
    project: ProjectFile, documents: Sequence[DocumentAnnotations]
) -> dict[str, list[Annotated]]:
    """Returns the work by language, for the languages that have both blind and assisted work."""
    by_language = defaultdict(list)
    for work in blind_and_assisted(project, documents):
        by_language[work.document.language].append(work)
    found = {tag: works for tag, works in by_language.items() if len({work.is_blind for work in works}) > 1}
    if not found:
        raise OneKindOnly
    return dict(sorted(found.items()))


def _kind(work: Annotated, model: Model) -> Work:
    if work.is_blind:
        return Work.BLIND
    return Work.ASSISTED if work.model == model.name else Work.OTHERWISE


def _dataset(project: ProjectFile, work: Annotated) -> Dataset:
    """Returns the sentences that the annotator reviewed one by one, and the implicit relations in them."""
    document = work.document
    with project.store.read() as connection:
        only = GoldPolicy(only=work.annotator)
        text, sentences = annotated(connection, document.id, project.store.annotator, only)
    heading = Heading(document.id, document.name, split="")
    whole = ReviewedDocument(heading, document.language, text, sentences).dataset(Status.REVIEWED)
    reviewed = {example.words for example in whole.examples}
    implicit = [
        example
        for example in whole.relation_examples
        if example.type == IMPLICIT and example.as_annotated and example.passage.own_sentence in reviewed
    ]
    return Dataset(whole.examples, implicit)


def _compare(
    found: Bias, runner: Runner, language: str, model: Model, by_kind: dict[Work, Dataset], progress: Progress
) -> None:
    """Adds the rows for one model, and notes on what it could not be compared with."""
    seen = seen_by(model)
    name = spoken_name(model.name)
    learned = []
    for kind, whole in by_kind.items():
        new = whole.where(lambda words: seen.isdisjoint(sentence_hashes(words)))
        if left_out := len(whole.examples) - len(new.examples):
            learned.append(f"{left_out:,} {kind.value}")
        if not new.examples:
            continue
        dataset = _sample(new)
        answers = runner.run(Examine(model, dataset), Priority.RETRAIN, progress)
        connectives, senses, implicit = _figures(dataset, answers, kind)
        likeness = Likeness(
            language=language,
            model=name,
            work=kind,
            sentences=len(dataset.examples),
            connectives=connectives,
            senses=senses,
            implicit_senses=implicit,
        )
        found.rows.append(likeness)
    if learned:
        found.notes.append(f"Sentences that {name} has learned from are left out: {', '.join(learned)}.")


def _sample(dataset: Dataset) -> Dataset:
    sentences: list[Words] = list(dict.fromkeys(example.words for example in dataset.examples))
    if len(sentences) <= _MOST_SENTENCES:
        return dataset
    drawn = set(random.Random(0).sample(sentences, _MOST_SENTENCES))
    return dataset.where(drawn.__contains__)


def _figures(dataset: Dataset, answers: Answers, kind: Work) -> Iterator[Figure]:
    """Yields the figures for connectives, for their senses, and for implicit senses."""
    where = f"{counted(len(dataset.examples), 'reviewed sentence')}, {kind.value}"
    score = total(
        compare(counted_pieces(example, example.labels), counted_pieces(example, predictions))
        for example, predictions in zip(dataset.examples, answers.predictions, strict=True)
    )
    scope = Scope(cases=score.gold_count, unit="connective", sentences=where)
    yield Figure(name="Connective F1", value=100 * score.f_score, scope=scope)
    senses = [
        is_right(ranking[0][0], label.senses)
        for example, rankings in zip(dataset.examples, answers.senses, strict=True)
        for label, ranking in zip(example.labels, rankings, strict=True)
        if label.senses
    ]
    yield _share("Same sense", senses, "connective", where)
    implicit = [
        is_right(guess.senses[0][0], example.senses)
        for example, guess in zip(dataset.relation_examples, answers.relations, strict=True)
        if isinstance(guess, GapGuess)
    ]
    yield _share("Same implicit sense", implicit, "relation", where)


def _share(name: str, agreed: Sequence[bool], unit: str, where: str) -> Figure:
    share = Share(sum(agreed), len(agreed))
    low, high = share.interval
    return Figure(
        name=name,
        value=None if share.value is None else 100 * share.value,
        interval=(100 * low, 100 * high),
        scope=Scope(cases=share.total, unit=unit, sentences=where),
    )


def _cell(figure: Figure) -> str:
    cases = counted(figure.scope.cases, figure.scope.unit)
    return f"{figure.number} on {cases}" if figure.is_known else f"{figure.number} ({cases})"


def _bare(figure: Figure) -> dict[str, float | None]:
    is_measured = figure.value is not None and figure.scope.cases
    return {"value": (figure.value or 0) / 100 if is_measured else None, "n": figure.scope.cases}
