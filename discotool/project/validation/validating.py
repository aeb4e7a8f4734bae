"""Checks a project's annotations against the rules."""

import threading
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from queue import SimpleQueue

from discotool.corpus.changes import Cause, Changes, Kind
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.talks.talk import Talk
from discotool.corpus.team.layers import GoldPolicy
from discotool.corpus.validation.contexts import Contexts, CuratedWords
from discotool.corpus.validation.documents import checked_relations, document_problems
from discotool.corpus.validation.doubts import still_doubted
from discotool.corpus.validation.problems import Problem, Validation, sorted_out
from discotool.corpus.validation.senses import SenseCounts, Use, connective_uses
from discotool.corpus.validation.translations import counterpart_problems
from discotool.project.file.opening import ProjectFile
from discotool.project.runners import Runner
from discotool.project.talks.insertions import starter_counts
from discotool.project.validation.doubting import model_doubts
from discotool.store.core.settings import load_scheme
from discotool.store.documents.document_list import DocumentInfo, titles
from discotool.store.documents.documents import all_pairings
from discotool.store.lexicon.entries import load_lexicon
from discotool.store.talks.counterparts import Pairing, load_couples
from discotool.store.talks.dismissals import load_dismissals
from discotool.store.talks.layers import load_layer
from discotool.store.team.layers import worked_on


@dataclass(frozen=True, kw_only=True)
class _Read:
    """What is kept of one document: what it adds to its language's counts, and its own problems."""

    uses: list[Use]
    words: CuratedWords
    relation_ids: frozenset[int | None]
    disputes: int
    # None if it was read only to compare others with.
    problems: list[Problem] | None


class Validator:
    """Keeps what it has read, so that after an edit only the edited documents are read again.

    In each method, `annotator` names the layer to check, and None stands for the gold. A validator that is
    used more than once must be told of every change.
    """

    def __init__(self, project: ProjectFile) -> None:
        self._project = project
        self._news: SimpleQueue[Changes] = SimpleQueue()
        self._lock = threading.Lock()
        # Each of these is by layer, and then by document or pairing.
        self._read: dict[str | None, dict[int, _Read]] = defaultdict(dict)
        self._differing: dict[str | None, dict[Pairing, list[Problem]]] = defaultdict(dict)
        self._doubts: dict[str | None, dict[int, list[Problem]]] = defaultdict(dict)

    def notice(self, changes: Changes) -> None:
        """It may be called from any thread, and never waits."""
        self._news.put(Changes("", changes.kinds, changes.documents, cause=changes.cause))

    def validate(
        self,
        annotator: str | None = None,
        within: Collection[int] | None = None,
        progress: Progress = silent,
        *,
        shown: Talk | None = None,
    ) -> Validation:
        """Checks the documents `within`, or all. Each is compared with all others of its language.

        `shown` is a document that is loaded already, and is not read again.
        """
        with self._lock:
            self._forget_what_changed()
            with self._project.store.read() as connection:
                scheme = load_scheme(connection)
                annotated = {*worked_on(connection), *([shown.id] if shown else [])}
                known = {title.id: title for title in titles(connection) if title.id in annotated}
                dismissals = load_dismissals(connection)
            wanted = {id_ for id_ in known if within is None or id_ in within}
            languages = {known[id_].language for id_ in wanted}
            needed = [title for title in known.values() if title.language in languages]
            read = self._read[annotator]
            if shown:
                read.pop(shown.id, None)
            for done, title in enumerate(needed):
                progress("Looking for problems", done, len(needed))
                if title.id not in read or (title.id in wanted and read[title.id].problems is None):
                    talk = shown if shown and shown.id == title.id else self._load(title.id, annotator)
                    read[title.id] = self._digest(talk, annotator, scheme, is_wanted=title.id in wanted)
            found = [problem for id_ in wanted for problem in read[id_].problems or ()]
            for language in languages:
                in_language = {title.id: read[title.id] for title in needed if title.language == language}
                found += self._compared(language, in_language, wanted, scheme)
            found += self._counterparts(annotator, known, wanted, progress)
            counts = {
                "relations": sum(len(read[id_].relation_ids) for id_ in wanted),
                "disputes": sum(read[id_].disputes for id_ in wanted),
            }
            if shown:
                # It may be older than the last change, which was forgotten above.
                read.pop(shown.id, None)
        return sorted_out(found, dismissals, **counts)

    def validate_alone(self, talk: Talk, scheme: Scheme) -> Validation:
        """Checks one document quickly, without the rules that compare it with others."""
        with self._project.store.read() as connection:
            dismissals = load_dismissals(connection)
        found = document_problems(talk, scheme)
        return sorted_out(found, dismissals, relations=len(talk.relations), disputes=len(talk.disputes))

    def ask_the_model(
        self,
        runner: Runner,
        annotator: str | None,
        within: Collection[int] | None,
        progress: Progress = silent,
    ) -> None:
        """Has the model weigh the reviewed labels. Later validations list its doubts."""
        with self._project.store.read() as connection:
            ids = [id_ for id_ in worked_on(connection) if within is None or id_ in within]
        talks = []
        for done, id_ in enumerate(ids):
            progress("Collecting reviewed sentences", done, len(ids))
            talks.append(self._load(id_, annotator))
        doubts = model_doubts(self._project, runner, talks, progress)
        with self._lock:
            for id_ in ids:
                self._doubts[annotator][id_] = [doubt for doubt in doubts if doubt.document_id == id_]
                self._read[annotator].pop(id_, None)

    def _load(self, document_id: int, annotator: str | None) -> Talk:
        with self._project.store.read() as connection:
            return load_layer(connection, document_id, annotator)

    def _digest(self, talk: Talk, annotator: str | None, scheme: Scheme, *, is_wanted: bool) -> _Read:
        problems = None
        if is_wanted:
            doubts = still_doubted(talk, self._doubts[annotator].get(talk.id, ()))
            problems = [*document_problems(talk, scheme), *doubts]
        return _Read(
            uses=connective_uses(talk),
            words=CuratedWords(talk),
            relation_ids=frozenset(located.item.id for located in checked_relations(talk)),
            disputes=len(talk.disputes),
            problems=problems,
        )

    def _compared(
        self, language: str, documents: dict[int, _Read], wanted: Collection[int], scheme: Scheme
    ) -> Iterator[Problem]:
        with self._project.store.read() as connection:
            lexicon = load_lexicon(connection, language)
        uses = (use for read in documents.values() for use in read.uses)
        senses = SenseCounts(uses, starter_counts(language), lexicon, scheme)
        contexts = Contexts(read.words for read in documents.values())
        for id_, read in documents.items():
            if id_ in wanted:
                yield from senses.problems(read.uses)
                yield from contexts.problems(read.words)

    def _counterparts(
        self,
        annotator: str | None,
        known: dict[int, DocumentInfo],
        wanted: Collection[int],
        progress: Progress,
    ) -> Iterator[Problem]:
        with self._project.store.read() as connection:
            pairings = [both for both in all_pairings(connection) if both[0] in known and both[1] in wanted]
        differing = self._differing[annotator]
        for done, (source, target) in enumerate(pairings):
            progress("Comparing the translations", done, len(pairings))
            if (source, target) not in differing:
                with self._project.store.read() as connection:
                    couples = load_couples(connection, (source, target), GoldPolicy(only=annotator))
                differing[source, target] = list(counterpart_problems(couples, target, known[source].name))
            checked = self._read[annotator][target].relation_ids
            yield from (problem for problem in differing[source, target] if problem.relation_id in checked)

    def _forget_what_changed(self) -> None:
        while not self._news.empty():
            changes = self._news.get()
            if (
                changes.touches(Kind.SCHEME, Kind.ANNOTATORS, Kind.DOCUMENTS)
                or changes.cause == Cause.ELSEWHERE
            ):
                self._read.clear()
                self._differing.clear()
            # Word links arrive with the suggestions.
            if changes.touches(Kind.SUGGESTIONS):
                self._differing.clear()
            for read in self._read.values():
                for id_ in changes.documents:
                    read.pop(id_, None)
            for differing in self._differing.values():
                for pairing in [both for both in differing if not changes.documents.isdisjoint(both)]:
                    del differing[pairing]
