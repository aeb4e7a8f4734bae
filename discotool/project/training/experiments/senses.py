"""Sense classification, trained on one language or corpus and tested on another."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.figures import Scope
from discotool.corpus.progress import Progress
from discotool.corpus.relations.passages import GapGuess
from discotool.corpus.relations.relation import EXPLICIT, IMPLICIT
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import likeliest
from discotool.corpus.text.languages import pick_language
from discotool.corpus.training.results import Cell, Measure, Results, reaches, sense_figures
from discotool.models.jobs import Answers, Dataset, Examine
from discotool.project.file.annotators import gold_policy
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.runners import Priority, Runner
from discotool.project.training.experiments.trials import Experiment, Trials, leak_note
from discotool.project.training.leaks import Tested
from discotool.project.training.reviewed import ReviewedDocument, reviewed_documents
from discotool.store.documents import documents

_COLUMNS = {
    "train": "Trained on",
    "share": "Share",
    "test": "Tested on",
    "type": "Type",
    "relations": "Relations",
    "accuracy1": "Level 1 accuracy",
    "f_score1": "Level 1 macro F1",
    "accuracy2": "Level 2 accuracy",
    "f_score2": "Level 2 macro F1",
    "relations2": "Relations at level 2",
}
# Each relation's gold senses, and the predicted one at levels 1 and 2.
_Cases = list[tuple[Sequence[str], Sequence[str]]]


def senses_table(project: ProjectFile, runner: Runner, experiment: Experiment, progress: Progress) -> Results:
    @cache
    def of_language(language: str) -> list[ReviewedDocument]:
        return list(reviewed_documents(project, language, gold_policy(project, experiment.prefer), progress))

    def chosen(names: str) -> list[ReviewedDocument]:
        with project.store.read() as connection:
            origins = documents.origins(connection)
        found: dict[int, ReviewedDocument] = {}
        for code, _, corpus in (name.strip().partition(":") for name in names.split("+")):
            in_language = of_language(pick_language(code, languages(project)))
            found |= {
                document.heading.id: document
                for document in in_language
                if corpus.casefold() in origins[document.heading.id].casefold()
            }
        return list(found.values())

    tested = {
        name: [document for document in chosen(name) if document.heading.split == "test"]
        for name in experiment.test
    }
    trained = {
        name: [document for document in chosen(name) if document.heading.split != "test"]
        for name in experiment.train or experiment.test
    }
    tests = {
        name: _with_senses(documents_named, f"{name} in the test split")
        for name, documents_named in tested.items()
    }
    whole = {
        name: _with_senses(documents_named, f"{name} outside the test split")
        for name, documents_named in trained.items()
    }
    trials = Trials(project, runner, experiment, len(whole), progress)
    if experiment.from_starter:
        for name, test in tests.items():
            seen = runner.run(Examine(trials.starter, test), Priority.BACKLOG, progress).seen
            if any(seen[n] for n in _telling(test)):
                raise DiscotoolError(
                    f"The starter heads were trained on test sentences of {name}, so they cannot be tested "
                    "fairly. Run the experiment without starting from them."
                )

    rows: list[list[Cell]] = []
    dropped, in_test = 0, Tested(project)
    for name, dataset in whole.items():
        train = in_test.removed_from(dataset)
        dropped += len(set(dataset.sentences)) - len(set(train.sentences))
        if not train.sentences:
            raise DiscotoolError(
                f"Every sentence of {name} is in a test set too, or is a translation of one."
            )
        for test_name, test in tests.items():
            rows += _rows(f"Commonest sense in {name}", "", test_name, [_commonest(train, test)])
        for share in experiment.shares:
            answers = trials.run(train, share, list(tests.values()))[1]
            for (test_name, test), seeds in zip(tests.items(), answers, strict=True):
                rows += _rows(
                    name, f"{share:.0%}", test_name, [_cases(test, seed_answers) for seed_answers in seeds]
                )
    caption = f"Senses, given the gold connectives and the gold implicit arguments. {experiment.method}"
    return Results(caption + leak_note(dropped), _COLUMNS, rows)


def _with_senses(found: Sequence[ReviewedDocument], what: str) -> Dataset:
    dataset = sum((document.dataset(Status.REVIEWED) for document in found), Dataset())
    examples = [example for example in dataset.examples if any(label.senses for label in example.labels)]
    implicit = [
        example
        for example in dataset.relation_examples
        if example.type == IMPLICIT and example.as_annotated and not example.passage.signal
    ]
    if not examples and not implicit:
        raise DiscotoolError(f"There are no reviewed relations with senses for {what}.")
    return Dataset(examples, implicit)


def _telling(test: Dataset) -> list[int]:
    """Returns the indices of the longer sentences, since one such as “Thank you” may be in any corpus."""
    return [n for n, example in enumerate(test.examples) if len(example.words) > 12]


def _cases(test: Dataset, answers: Answers) -> dict[str, _Cases]:
    explicit = (
        (label.senses, ranking)
        for example, rankings in zip(test.examples, answers.senses, strict=True)
        for label, ranking in zip(example.labels, rankings, strict=True)
        if label.type == EXPLICIT and label.senses
    )
    both = zip(test.relation_examples, answers.relations, strict=True)
    implicit = ((example.senses, guess.senses) for example, guess in both if isinstance(guess, GapGuess))
    return {
        kind: [(gold, [likeliest(ranking, level)[0] for level in (1, 2)]) for gold, ranking in ranked]
        for kind, ranked in ((EXPLICIT, explicit), (IMPLICIT, implicit))
    }


def _commonest(train: Dataset, test: Dataset) -> dict[str, _Cases]:
    def senses(dataset: Dataset, kind: str) -> list[tuple[str, ...]]:
        if kind == IMPLICIT:
            return [example.senses for example in dataset.relation_examples]
        labels = (label for example in dataset.examples for label in example.labels)
        return [label.senses for label in labels if label.type == kind and label.senses]

    cases: dict[str, _Cases] = {}
    for kind in (EXPLICIT, IMPLICIT):
        if counts := tuple(Counter(gold[0] for gold in senses(train, kind)).items()):
            cases[kind] = [
                (gold, [likeliest(counts, level)[0] for level in (1, 2)]) for gold in senses(test, kind)
            ]
    return cases


def _rows(train: str, share: str, test: str, seeds: Sequence[dict[str, _Cases]]) -> list[list[Cell]]:
    """Returns a row for each type of relation that was tested."""
    rows = []
    for kind, cases in seeds[0].items():
        if not cases:
            continue
        row: list[Cell] = [train, share, test, kind, len(cases)]
        # A relation with a bare class as its sense does not count at level 2.
        scored = {n: sum(any(reaches(sense, n) for sense in gold) for gold, _ in cases) for n in (1, 2)}
        for level, count in scored.items():
            scope = Scope(cases=count, unit=f"{kind} relation", sentences=f"the test split of {test}")
            each = (
                sense_figures([(gold, found[level - 1]) for gold, found in seed[kind]], level)
                for seed in seeds
            )
            row += (Measure.of(values, scope) for values in zip(*each, strict=True))
        rows.append([*row, scored[2]])
    return rows
