"""Gives connectives that lack arguments the first guess that Talk shows. Nothing is stored."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from discotool.corpus.pairs.pair import Mark
from discotool.corpus.progress import Progress
from discotool.corpus.relations.arguments import with_guessed_arguments
from discotool.corpus.relations.relation import Relation
from discotool.corpus.talks.proposals import propose
from discotool.corpus.talks.talk import Talk
from discotool.corpus.team.layers import GoldPolicy
from discotool.project.file.annotators import require_sighted
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.models.encoders import current_encoder, prepare_encoder
from discotool.project.pairs import suggesting
from discotool.project.pairs.answers import Answers
from discotool.project.pairs.reranking import Rerankers
from discotool.project.runners import InProcess, Runner
from discotool.project.talks.talk_views import TalkSide
from discotool.store.talks.annotated import with_gold
from discotool.store.talks.loading import load_talk
from discotool.store.talks.marks import TalkMarks
from discotool.store.team.layers import load_annotations

# Small, so that Stop is heard soon, and the text on screen never waits long for the models.
_BATCH = 32


class ArgumentGuesser:
    """Guesses for one export. It asks the model once about each connective, however many files have it."""

    def __init__(self, project: ProjectFile, runner: Runner | None, progress: Progress) -> None:
        """Without a `runner`, the models run in this process, and their encoder is fetched if necessary."""
        require_sighted(project)
        self._project = project
        self._given_runner = runner
        self._progress = progress
        self._last_report = "Exporting", 0, 0
        self._answers = Answers()
        self._rerankers = Rerankers(project)
        # By a document's id, and the annotator whose layer is exported or None for the gold.
        self._known: dict[tuple[int, str | None], dict[Relation, Relation]] = defaultdict(dict)

    @cached_property
    def runner(self) -> Runner:
        if self._given_runner:
            return self._given_runner
        prepare_encoder(None, current_encoder(self._project).name, self._progress)
        return InProcess()

    def progress(self, stage: str, done: int, total: int) -> None:
        """Passes on the export's progress. It is repeated between batches, since that is how a job stops."""
        self._last_report = stage, done, total
        self._progress(stage, done, total)

    def completed(
        self, document_id: int, gold: GoldPolicy, relations: Iterable[Relation]
    ) -> Mapping[Relation, Relation]:
        """Returns what becomes of those `relations` that lack arguments. Some may stay as they are."""
        known = self._known[document_id, gold.only]
        new = [relation for relation in relations if relation.lacks_arguments and relation not in known]
        if not new:
            return known
        annotator = self._project.store.annotator
        with self._project.store.read() as connection:
            (annotations,) = load_annotations(connection, [document_id])
            talk = with_gold(load_talk(connection, annotator, document_id), annotations, gold)
            marks = TalkMarks(connection, annotator, [document_id]).marks(document_id)
        for relation, guess in zip(new, self.first_guesses(talk, marks, new), strict=True):
            known[relation] = relation
            if guess.arg1 and guess.arg2:
                known[relation] = replace(
                    relation, arg1=guess.arg1, arg2=guess.arg2, rels_row=(), guessed_arguments=True
                )
        return known

    def first_guesses(
        self, talk: Talk, marks: Sequence[Mark], relations: Sequence[Relation]
    ) -> list[Relation]:
        """Returns the relations as Talk shows them, once the model has answered."""
        learned = self._answers.learned(talk.id)
        by_rules = self._as_shown(talk, marks, relations)
        unasked = [relation for relation in by_rules if relation.place not in learned]
        for start in range(0, len(unasked), _BATCH):
            batch = unasked[start : start + _BATCH]
            runner = self.runner
            self._progress(*self._last_report)
            guesses = suggesting.relate(self._project, runner, talk.outline, batch)
            places = (relation.place for relation in batch)
            self._answers.add_learned(talk.id, dict(zip(places, guesses, strict=True)))
        return self._as_shown(talk, marks, relations)

    def _as_shown(self, talk: Talk, marks: Sequence[Mark], relations: Sequence[Relation]) -> list[Relation]:
        learned = self._answers.learned(talk.id)
        inside = project_scheme(self._project).is_connective_inside(talk.language)
        reranker = self._rerankers.for_talk(talk)
        proposals = propose(talk, marks, carried=(), learned=learned, inside=inside, reranker=reranker)
        items = sorted([*talk.relations, *proposals.items], key=lambda item: item.relation.anchor)
        side = TalkSide(talk, items, proposals.completions, {})
        accepted = {item.relation: item for item in talk.relations}
        proposed = {item.place: item for item in proposals.items}

        def shown(relation: Relation) -> Relation:
            if item := accepted.get(relation) or proposed.get(relation.place):
                return side.shown(item)
            # A synthetic corpus can have projections of its own.
            candidates = reranker.ranked(relation.signal, learned.get(relation.place))
            guess = with_guessed_arguments(relation, talk.outline, inside=inside, learned=candidates)
            return side.edges.tidied(guess)

        return list(map(shown, relations))
