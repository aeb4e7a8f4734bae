"""Says on a data card how many arguments a model guessed, and how often its guesses are right."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.figures import Figure, Scope
from discotool.corpus.progress import Progress
from discotool.corpus.publishing import PublishedText
from discotool.corpus.relations.origins import CURATOR, State
from discotool.corpus.relations.relation import Relation
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.team.layers import GoldPolicy
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.spans import overlaps, span_text, without
from discotool.corpus.training.examples import Example
from discotool.corpus.training.scoring import Share
from discotool.formats.release.card import Measured
from discotool.models.jobs import Dataset, Examine, Model
from discotool.project.exporting.guessing import ArgumentGuesser
from discotool.project.exporting.request import ExportRequest
from discotool.project.file.opening import ProjectFile
from discotool.project.models.encoders import active_model, current_encoder, spoken_name
from discotool.project.reports import counted
from discotool.project.runners import Priority
from discotool.store.documents import documents
from discotool.store.talks.loading import load_outline, load_talk
from discotool.store.team.layers import load_annotations

# By encoder and language, what docs/benchmarks.md reports for the starter heads.
_STARTER_FIGURES = RESOURCES / "starters" / "arguments.json"
_NAME = "Percent with both arguments right"
_HOW_TO_READ = (
    "To test the model, it guessed the arguments of connectives that people had annotated in this project. A "
    "guess is right if both arguments have the same words as theirs, not counting the connective and "
    "punctuation. Brackets give the 95% interval. Such a figure assumes that the connective is right, and is "
    "too high if the annotators began from the model's guesses and accepted them too readily."
)
# Enough for an interval of six points either way, and few enough to encode quickly.
_MOST_TRIED = 300
# A retrain never learns from the test split, and seldom from dev.
_LIKELIEST_NEW = "test", "dev", "train"


class _Case(NamedTuple):
    """A connective whose arguments a person gave."""

    document_id: int
    relation: Relation


class GuessedArguments:
    def __init__(self, project: ProjectFile, request: ExportRequest) -> None:
        self._project = project
        self._request = request
        # By language, the relations with guessed arguments, and those of them that a file proposed.
        self._guessed: Counter[str] = Counter()
        self._imported: Counter[str] = Counter()

    def add(self, text: PublishedText) -> None:
        if guessed := _guessed_in(text):
            self._guessed[text.language] += len(guessed)
            self._imported[text.language] += _count_imported(self._project, text)

    def measured(self, progress: Progress) -> Iterator[Measured]:
        """Yields the paragraphs for each language that has guessed arguments."""
        project = self._project
        guesser = self._request.guesser
        if not (guesser and self._guessed):
            return
        for language in self._guessed:
            model = active_model(project, language, current_encoder(project))
            figure = _own_figure(project, guesser, self._request.gold, language, model, progress)
            yield Measured(about=self._about(language, model), figures=[figure])
            if not figure.is_known and (published := _starter_figures(model.encoder, language)):
                about = (
                    "The project has too few relations to test on, so here is the starter model's published "
                    "figure for explicit connectives in this language. It was measured on other texts, whose "
                    "annotators may draw arguments differently."
                )
                yield Measured(about=about, figures=published)
        yield Measured(about=_HOW_TO_READ)

    def _about(self, language: str, model: Model) -> str:
        guessed = counted(self._guessed[language], "relation")
        if imported := self._imported[language]:
            return (
                f"In {language}, {guessed} got guessed arguments. An imported file proposed {imported:,} of "
                f"these. The figure describes only those from {spoken_name(model.name)}."
            )
        return f"In {language}, {guessed} got the first guess of {spoken_name(model.name)}."


def _guessed_in(text: PublishedText) -> list[Relation]:
    return [published.relation for published in text.relations if published.relation.guessed_arguments]


def _count_imported(project: ProjectFile, text: PublishedText) -> int:
    """Counts the guesses that Talk takes from an imported suggestion, and not from the model in use."""
    with project.store.read() as connection:
        talk = load_talk(connection, project.store.annotator, text.id)
    signals = tuple(
        piece for item in talk.imported if all(item.relation.arguments) for piece in item.relation.signal
    )
    return sum(overlaps(relation.signal, signals) for relation in _guessed_in(text))


def _own_figure(
    project: ProjectFile,
    guesser: ArgumentGuesser,
    gold: GoldPolicy,
    language: str,
    model: Model,
    progress: Progress,
) -> Figure:
    """Returns how often the model is right about people's relations in sentences that it has not learned."""
    connectives = _connectives(project, gold, language)
    sample = _sample(project, language, connectives)
    tried = defaultdict(list)
    for case in _unlearned(project, guesser, language, model, sample, progress):
        tried[case.document_id].append(case.relation)
    right = 0
    for done, (document_id, relations) in enumerate(tried.items()):
        progress("Testing the guesses", done, len(tried))
        talk = _without_arguments(project, document_id, connectives[document_id])
        guesses = guesser.first_guesses(talk, (), list(map(_bare, relations)))
        for relation, guess in zip(relations, guesses, strict=True):
            right += _words(guess, talk.text) == _words(relation, talk.text)
    share = Share(right, sum(map(len, tried.values())))
    low, high = share.interval
    sentences = f"{language} sentences of this project that the model has not learned from"
    return Figure(
        name=_NAME,
        value=None if share.value is None else share.value * 100,
        interval=(low * 100, high * 100),
        scope=Scope(cases=share.total, unit="relation", sentences=sentences),
    )


def _connectives(project: ProjectFile, gold: GoldPolicy, language: str) -> dict[int, list[Relation]]:
    """Returns people's connectives by document, without open disputes."""
    with project.store.read() as connection:
        ids = [heading.id for heading in documents.headings(connection, language, worked_on=True)]
        annotated = load_annotations(connection, ids)
    connectives = {}
    for annotations in annotated:
        versions = gold.labels(annotations) if gold.only else annotations.gold()[0]
        connectives[annotations.id] = [
            version.relation for version in versions if version.relation.is_connective
        ]
    return connectives


def _sample(project: ProjectFile, language: str, connectives: dict[int, list[Relation]]) -> list[_Case]:
    with project.store.read() as connection:
        splits = {heading.id: heading.split for heading in documents.headings(connection, language)}
    cases = [
        _Case(document_id, relation)
        for document_id, relations in connectives.items()
        for relation in relations
        if not (relation.lacks_arguments or relation.unsure)
    ]
    random.Random(0).shuffle(cases)
    cases.sort(key=lambda case: _LIKELIEST_NEW.index(splits[case.document_id]))
    return cases[:_MOST_TRIED]


def _unlearned(
    project: ProjectFile,
    guesser: ArgumentGuesser,
    language: str,
    model: Model,
    cases: Sequence[_Case],
    progress: Progress,
) -> list[_Case]:
    if not cases:
        return []
    with project.store.read() as connection:
        outlines = {id_: load_outline(connection, id_) for id_ in {case.document_id for case in cases}}
    examples = []
    for case in cases:
        outline = outlines[case.document_id]
        sentence = outline.sentences[outline.sentence_index(case.relation.anchor[0])]
        examples.append(Example(sentence.words(outline.text), language, ()))
    answers = guesser.runner.run(Examine(model, Dataset(examples)), Priority.RETRAIN, progress)
    return [case for case, is_seen in zip(cases, answers.seen, strict=True) if not is_seen]


def _without_arguments(project: ProjectFile, document_id: int, connectives: Sequence[Relation]) -> Talk:
    """Returns the talk with nothing but bare connectives, so that no guess can use an answer."""
    with project.store.read() as connection:
        talk = load_talk(connection, project.store.annotator, document_id)
    items = (
        Item(_bare(relation), State.ACCEPTED, CURATOR, id=number)
        for number, relation in enumerate(sorted(connectives, key=lambda relation: relation.anchor), start=1)
    )
    return replace(talk, relations=tuple(items), imported=(), disputes=())


def _bare(relation: Relation) -> Relation:
    return Relation(relation.type, relation.signal, relation.senses)


def _words(relation: Relation, text: str) -> list[str]:
    """Returns the letters and digits of each argument, without the connective's."""
    arguments = (without(argument, relation.signal) for argument in (relation.arg1, relation.arg2))
    return ["".join(filter(str.isalnum, span_text(argument, text))) for argument in arguments]


def _starter_figures(encoder: str, language: str) -> list[Figure]:
    published = json.loads(_STARTER_FIGURES.read_text(encoding="utf-8"))
    return [
        Figure(
            name=_NAME,
            value=row["both_right"],
            decimals=0,
            scope=Scope(cases=row["relations"], unit="relation", sentences=row["corpus"]),
        )
        for row in published.get(encoder, {}).get(base_language(language), ())
    ]
