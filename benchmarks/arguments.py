"""Exact matches of an explicit relation's arguments, for a curator who accepts a corpus's relations in order.

The signal and the sense are given. `--fit` finds the weights of `corpus/relations/reranking.py` instead.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import torch
from common import letters, parser

from discotool.corpus.relations.arguments import Candidates, argument_choices
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.habits import HabitClues, extents_of
from discotool.corpus.relations.origins import CURATOR, State
from discotool.corpus.relations.passages import ArgumentGuess, candidates_of
from discotool.corpus.relations.relation import EXPLICIT, Relation
from discotool.corpus.relations.reranking import NeighbourClues
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.talks.talk import Item
from discotool.corpus.text.spans import Piece, Span
from discotool.formats import pcc, pdtb
from discotool.project.documents.finding import titles
from discotool.project.file.opening import ProjectFile, creating
from discotool.project.models.encoders import prepare_encoder
from discotool.project.pairs import suggesting
from discotool.project.pairs.answers import Answers
from discotool.project.pairs.reranking import Rerankers
from discotool.project.runners import InProcess
from discotool.project.talks import annotating
from discotool.project.talks.talk_views import TalkView
from discotool.store.imports.imports import Import, ImportSettings

TED = {"ted-cdb": "zh", **{f"ted-mdb/{language}": language for language in ("en", "tr", "pt", "de", "ru")}}
CORPORA = {**TED, "gdtb": "en", "pcc": "de"}
# The starters have seen none of these. They have seen TED-MDB's dev talks.
FITTED_ON = {"ted-cdb": ["dev"], "gdtb": ["dev"], "pcc": ["train", "dev"]}
WAYS = "rules", "model", "in order"
MEASURES = "Arg1", "Arg2", "both", "in three", "edges", "edges in three"


@dataclass(frozen=True, kw_only=True)
class Case:
    """A gold relation, with the talk as it is just before the curator accepts it."""

    gold: Relation
    guess: ArgumentGuess
    view: TalkView
    project: ProjectFile

    @property
    def text(self) -> str:
        return self.view.outlines[0].text

    def edges(self, arguments: tuple[Piece, Piece]) -> list[set[int]]:
        """Returns what lies between each argument's outer edges, apart from the signal."""
        signal = letters(self.gold.signal, self.text)
        return [letters((argument,), self.text) - signal for argument in arguments]


def read(root: Path, language: str) -> list[Document]:
    if root.parent.name == "pcc":
        return [pcc.read(path, language, default_scheme(), []) for path in sorted(root.glob("*.xml"))]
    return [pdtb.read(entry, language, default_scheme(), []) for entry in pdtb.list_entries(root)]


def cases(documents: Sequence[Document], encoder: str) -> Iterator[Case]:
    """TED-MDB has several files for one talk. Each gets another project, so that none gives another away."""
    seen = Counter[str]()
    projects = defaultdict(list)
    for document in documents:
        projects[seen[document.text]].append(document)
        seen[document.text] += 1
    for different in projects.values():
        yield from cases_in_project(different, encoder)


def cases_in_project(documents: Sequence[Document], encoder: str) -> Iterator[Case]:
    """Accepts the relations one by one in a project of the bare texts, and yields those with a signal."""
    with TemporaryDirectory() as folder, creating(Path(folder, "p.discotool")) as project:
        prepare_encoder(project, encoder)
        settings = ImportSettings(name="Import", paths=[], languages=[documents[0].language], as_new=True)
        with Import(project.store, settings, []) as running:
            for document in documents:
                running.begin_file()
                running.add_document(
                    Document(document.name, document.language, document.text, document.sentences)
                )
        suggesting.suggest(project, InProcess())
        ids = sorted(title.id for title in titles(project))
        for document_id, document in zip(ids, documents, strict=True):
            yield from cases_in_talk(project, document_id, document)


def cases_in_talk(project: ProjectFile, document_id: int, document: Document) -> Iterator[Case]:
    answers = Answers()
    view = TalkView(project, [document_id], answers)
    talk = view.talk_side(0).talk
    whole = (relation for relation in document.relations if relation.arg1 and relation.arg2)
    relations = sorted(whole, key=lambda relation: relation.anchor)
    asked = [replace(relation, arg1=(), arg2=()) for relation in relations if relation.signal]
    guesses = iter(suggesting.relate(project, InProcess(), talk.outline, asked))
    for gold in relations:
        if gold.signal:
            guess = next(guesses)
            answers.add_learned(document_id, {gold.signal: guess})
            guess = guess if isinstance(guess, ArgumentGuess) else ArgumentGuess(())
            yield Case(gold=gold, guess=guess, view=view, project=project)
        changes = annotating.save(project, talk, Item(gold, State.SUGGESTED, CURATOR), gold, "Accept")
        view.read_relation(0, changes and changes.relation_id)


def offers(case: Case) -> dict[str, list[tuple[Span, Span]]]:
    """Returns what F steps through in Talk, and what it would without the reranker, or without a model."""
    view = case.view
    given = replace(case.gold, arg1=(), arg2=())
    outline = view.outlines[0]

    def unranked(learned: Candidates) -> list[tuple[Span, Span]]:
        inside = view.scheme.is_connective_inside(outline.language)
        choices = argument_choices(given, outline, inside=inside, learned=learned)
        tidied = (
            view.talk_side(0).edges.tidied(replace(given, arg1=a, arg2=b)) for a, b in choices if a and b
        )
        return [(relation.arg1, relation.arg2) for relation in tidied]

    found = unranked(()), unranked(candidates_of(case.guess)), view.argument_choices(0, given)
    return dict(zip(WAYS, found, strict=True))


def hits(case: Case, offered: Sequence[tuple[Span, Span]]) -> dict[str, bool]:
    """Compares the offers with the gold. Offers that differ only in punctuation count as one."""

    def exact(arguments: tuple[Span, Span]) -> tuple[frozenset[int], ...]:
        return tuple(frozenset(letters(span, case.text)) for span in arguments)

    three = list({exact(arguments): arguments for arguments in offered}.values())[:3]
    wanted = exact((case.gold.arg1, case.gold.arg2))
    first = exact(three[0] if three else ((), ()))
    edges = [case.edges(extents_of(replace(case.gold, arg1=arg1, arg2=arg2))) for arg1, arg2 in three]
    return {
        "Arg1": first[0] == wanted[0],
        "Arg2": first[1] == wanted[1],
        "both": first == wanted,
        "in three": wanted in map(exact, three),
        "edges": case.edges(extents_of(case.gold)) in edges[:1],
        "edges in three": case.edges(extents_of(case.gold)) in edges,
    }


def measure(documents: Sequence[Document], encoder: str) -> tuple[dict[tuple[str, str], float], int]:
    """Returns the shares by way and measure, and the number of explicit relations."""
    right = Counter[tuple[str, str]]()
    total = 0
    for case in cases(documents, encoder):
        if case.gold.type == EXPLICIT:
            total += 1
            for way, offered in offers(case).items():
                right.update({(way, name): int(hit) for name, hit in hits(case, offered).items()})
    return {key: count / total for key, count in right.items()}, total


def fit(corpora: Path, encoder: str) -> None:
    """Prints the weights that make the gold likeliest among the candidates. Each corpus counts the same."""
    sets = []
    for corpus, splits in FITTED_ON.items():
        documents = [talk for split in splits for talk in read(corpora / corpus / split, CORPORA[corpus])]
        rows = []
        right = []
        for case in cases(documents, encoder):
            edges = list(map(case.edges, case.guess.candidates))
            if (wanted := case.edges(extents_of(case.gold))) in edges:
                reranker = Rerankers(case.project).for_talk(case.view.talk_side(0).talk)
                clues = reranker.clues(case.gold.signal, case.guess.candidates)
                rows.append(torch.cat([torch.tensor(case.guess.scores)[:, None], torch.tensor(clues)], 1))
                right.append(edges.index(wanted))
        padded = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
        absent = torch.arange(padded.shape[1]) >= torch.tensor(list(map(len, rows)))[:, None]
        sets.append((padded, absent, torch.tensor(right)))
    names = *NeighbourClues._fields, *HabitClues._fields
    weights = torch.zeros(1 + len(names), requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        total = 1e-3 * weights.square().sum()
        for padded, absent, wanted in sets:
            total = total + torch.nn.functional.cross_entropy(padded @ weights - 1e3 * absent, wanted)
        total.backward()
        return total

    optimizer.step(loss)
    of_score, *of_clues = weights.tolist()
    for name, weight in zip(names, of_clues, strict=True):
        print(f"{name}={weight / of_score:.1f},")


def report(title: str, shares: dict[tuple[str, str], float], note: str = "") -> None:
    for way in WAYS:
        figures = ", ".join(f"{name} {shares[way, name]:.1%}" for name in MEASURES)
        print(f"{title:12}{way:10}{figures} {note}", flush=True)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", choices=("dev", "test"), default="test")
    arguments.add_argument("--encoder", default="labse")
    arguments.add_argument("--fit", action="store_true")
    options = arguments.parse_args()
    if options.fit:
        fit(options.corpora, options.encoder)
        return
    results = {}
    for corpus, language in CORPORA.items():
        shares, total = measure(read(options.corpora / corpus / options.split, language), options.encoder)
        results[corpus] = shares
        report(corpus, shares, f"of {total}")
    report("TED, mean", {key: mean(results[corpus][key] for corpus in TED) for key in results["ted-cdb"]})


if __name__ == "__main__":
    main()
