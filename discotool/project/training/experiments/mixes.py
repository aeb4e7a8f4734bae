"""Connective detection after training on gold, curated and synthetic data and their unions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.figures import Scope
from discotool.corpus.pairs import corpus_labels
from discotool.corpus.pairs.recipes import METHODS, Recipe
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.progress import Progress
from discotool.corpus.relations.connective_lists import ConnectiveList
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.languages import pick_language
from discotool.corpus.text.sentences import Sentence, Words
from discotool.corpus.text.spans import Piece
from discotool.corpus.training.examples import Example, counted_pieces, sentence_hashes, sentence_labels
from discotool.corpus.training.results import Cell, Measure, Results
from discotool.corpus.training.scoring import Score, compare, total
from discotool.models.jobs import Answers, Dataset, Examine
from discotool.project.file.annotators import gold_policy
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.pairs import browsing, building
from discotool.project.pairs.connective_lists import connective_list
from discotool.project.reports import counted
from discotool.project.runners import Priority, Runner
from discotool.project.training.experiments.trials import MIXES, SOURCES, Experiment, Trials, leak_note
from discotool.project.training.leaks import Tested
from discotool.project.training.reviewed import Reviewed, reviewed_documents
from discotool.store.core.rows import Place
from discotool.store.documents import documents

_COLUMNS = {
    "train": "Training data",
    "share": "Share",
    "sentences": "Sentences",
    "precision": "Precision",
    "recall": "Recall",
    "f_score": "F1",
    "connectives": "Connectives tested",
}
_Placed = list[tuple[Place, Example]]


def mixes_table(project: ProjectFile, runner: Runner, experiment: Experiment, progress: Progress) -> Results:
    if len(experiment.test) != 1:
        raise DiscotoolError("Training mixes are compared in one language at a time.")
    language = pick_language(experiment.test[0], languages(project))
    parallel = any(len(both) == 2 and language in both for both in browsing.language_pairs(project))
    mixes = [
        tuple(map(str.strip, mix.lower().split("+")))
        for mix in experiment.train or (MIXES if parallel else MIXES[:1])
    ]
    if unknown := sorted({name for mix in mixes for name in mix} - set(SOURCES)):
        raise DiscotoolError(f"“{unknown[0]}” is not one of {', '.join(SOURCES)}. Join them with +.")
    tested_on, tested, sources = _reviewed(project, language, experiment.prefer, progress)
    for method in (method for method in METHODS if any(method in mix for mix in mixes)):
        sources[method] = list(
            _synthetic(project, building.build(project, runner, method, language, Recipe(), progress))
        )
    trials = Trials(project, runner, experiment, len(mixes), progress)
    test = Dataset([example for _, example in tested])
    whole = {name: Dataset([example for _, example in sources[name]]) for mix in mixes for name in mix}
    in_test = Tested(project, [test])
    apart = {name: in_test.removed_from(dataset) for name, dataset in whole.items()}

    starter_score = None
    if experiment.from_starter:
        answers = runner.run(Examine(trials.starter, test), Priority.BACKLOG, progress)
        new = [n for n, seen in enumerate(answers.seen) if not seen]
        if not new:
            raise DiscotoolError(
                "The starter heads were trained on every test sentence, so they cannot be tested fairly. "
                "Run the experiment without starting from them."
            )
        of_sentences = _scores(test, answers)
        starter_score = total(of_sentences[n] for n in new)
        test = Dataset([test.examples[n] for n in new])
    scope = Scope(
        cases=sum(len(counted_pieces(example, example.labels)) for example in test.examples),
        unit="connective",
        sentences=counted(len(test.examples), f"{tested_on} sentence"),
    )
    word_list = _word_list(connective_list(project, language), test.examples)
    rows: list[list[Cell]] = [["Word list", "", 0, *_measures([word_list], scope)]]
    if starter_score:
        rows.append(["Starter heads", "", 0, *_measures([starter_score], scope)])
    for mix in mixes:
        # A sentence that two sources have counts once, with the labels of the more trusted.
        once = {
            example.words: example
            for name in reversed(SOURCES)
            if name in mix
            for example in apart[name].examples
        }
        if not once:
            continue
        for share in experiment.shares:
            used, (seeds,) = trials.run(Dataset(list(once.values())), share, [test])
            figures = _measures([total(_scores(test, seed_answers)) for seed_answers in seeds], scope)
            rows.append([_title(mix), f"{share:.0%}", len(used.examples), *figures])
    empty = "".join(
        f" There is no {_title([name])} data." for name, dataset in apart.items() if not dataset.examples
    )
    caption = f"Connectives in {language}, tested on {scope}. {experiment.method}{empty}"
    dropped = sum(len(whole[name].examples) - len(apart[name].examples) for name in whole)
    return Results(caption + leak_note(dropped), _COLUMNS, rows)


def _reviewed(
    project: ProjectFile, language: str, prefer: str | None, progress: Progress
) -> tuple[str, _Placed, dict[str, _Placed]]:
    """Returns the name of the test set, its sentences, and the gold and curated ones to train on."""
    with project.store.read() as connection:
        in_the_queue = documents.translated_without_annotations(connection)
    found: list[tuple[str, Reviewed]] = [
        (document.heading.split, sentence)
        for document in reviewed_documents(project, language, gold_policy(project, prefer), progress)
        for sentence in document.sentences((Status.REVIEWED, Status.BULK_ACCEPTED))
    ]

    def is_tested(split: str, sentence: Reviewed, name: str) -> bool:
        there = split == name or (name == "held-out" and _is_held_out(sentence.example.words))
        return there and sentence.status == Status.REVIEWED

    for name in ("test", "dev", "held-out"):
        tested = [
            (sentence.place, sentence.example)
            for split, sentence in found
            if is_tested(split, sentence, name)
        ]
        if any(example.labels for _, example in tested):
            break
    else:
        raise DiscotoolError(
            f"An experiment needs reviewed {language} sentences with connectives to test on."
        )
    sources: dict[str, _Placed] = defaultdict(list)
    for split, sentence in found:
        if split not in ("test", name) and not is_tested(split, sentence, name):
            curated = sentence.document_id in in_the_queue or sentence.status == Status.BULK_ACCEPTED
            sources["curated" if curated else "gold"].append((sentence.place, sentence.example))
    return name, tested, sources


def _is_held_out(words: Words) -> bool:
    return sentence_hashes(words)[0] % 1000 < 200


def _synthetic(project: ProjectFile, built: building.Build) -> Iterator[tuple[Place, Example]]:
    with project.store.read() as connection:
        tested = {heading.id for heading in documents.headings(connection, built.language, "test")}
    for kept in (kept for kept in built.kept if kept.document_id not in tested):
        (pair,) = browsing.pairs(project, [kept.pair_id])
        number = [side.document_id for side in pair.sides].index(kept.document_id)
        side = pair.sides[number]
        marks = corpus_labels.labels(built.method, match_pair(pair.as_tagged()), number)
        relations = [Relation(m.type, m.span, (m.sense,) if m.sense else ()) for m in marks]
        labels = sentence_labels(side.text, Sentence(*side.extent, side.tokens), relations)
        yield (kept.document_id, *kept.extent), Example(side.words, built.language, labels)


def _word_list(entries: Sequence[str], examples: Sequence[Example]) -> Score:
    """Tags every entry of the list wherever it stands, the longest first."""
    known, scores = ConnectiveList(entries), []
    for example in examples:
        found: list[Piece] = []
        for piece in sorted(known.candidates(example.words), key=lambda piece: (piece[0], -piece[1])):
            if not found or found[-1][1] <= piece[0]:
                found.append(piece)
        scores.append(compare(counted_pieces(example, example.labels), found))
    return total(scores)


def _scores(test: Dataset, answers: Answers) -> list[Score]:
    both = zip(test.examples, answers.predictions, strict=True)
    return [
        compare(counted_pieces(example, example.labels), counted_pieces(example, found))
        for example, found in both
    ]


def _measures(scores: Sequence[Score], scope: Scope) -> list[Cell]:
    """Returns the cells for precision, recall and F1 over the seeds, and for the number of cases."""
    names = "precision", "recall", "f_score"
    return [*(Measure.of([getattr(score, name) for score in scores], scope) for name in names), scope.cases]


def _title(mix: Sequence[str]) -> str:
    return " + ".join(name.upper() if name in METHODS else name for name in mix)
