"""Validates what a release holds, for the question before it, its warning and its card."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import NamedTuple

from discotool.corpus.errors import Advised, DiscotoolError, Remedy
from discotool.corpus.progress import Progress
from discotool.corpus.publishing import PublishedText, SentenceStatuses
from discotool.corpus.talks.talk import Talk
from discotool.corpus.validation.contexts import Contexts, CuratedWords
from discotool.corpus.validation.documents import checked_relations, document_problems
from discotool.corpus.validation.problems import Dismissal, Problem, sorted_out
from discotool.corpus.validation.rules import Level, Rule
from discotool.corpus.validation.senses import SenseCounts, Use, connective_uses
from discotool.corpus.validation.translations import counterpart_problems
from discotool.project.exporting.request import ExportRequest
from discotool.project.exporting.spool import Spool
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import counted
from discotool.project.talks.insertions import starter_counts
from discotool.store.core.settings import load_scheme
from discotool.store.documents.document_list import titles
from discotool.store.documents.documents import all_pairings
from discotool.store.lexicon.entries import load_lexicon
from discotool.store.talks.annotated import GoldDocument
from discotool.store.talks.counterparts import PairedDocuments, Pairing, load_couples
from discotool.store.talks.dismissals import load_dismissals
from discotool.store.talks.layers import load_layer, refused_places
from discotool.store.team.layers import worked_on


class HasErrors(DiscotoolError):
    """A release was stopped so that the user can be asked. The window shows the `errors`."""

    def __init__(self, errors: Sequence[Problem]) -> None:
        super().__init__(f"Nothing was released, since the annotations have {counted(len(errors), 'error')}.")
        self.errors = errors


class _Compared(NamedTuple):
    """What the rules that compare a document with all the others need of it."""

    uses: list[Use]
    words: CuratedWords
    # None for a document that is not released, and is only compared with.
    statuses: SentenceStatuses | None


class _Language(NamedTuple):
    senses: SenseCounts
    contexts: Contexts
    documents: Spool[_Compared]


class ReleaseProblems:
    """Counts what `validate` finds in the released sentences. It is given the documents as they are read."""

    def __init__(self, project: ProjectFile, request: ExportRequest, stack: ExitStack) -> None:
        self._project = project
        self._request = request
        self._stack = stack
        with project.store.read() as connection:
            self._scheme = load_scheme(connection)
            self._titles = {title.id: title for title in titles(connection)}
            self._unread = set(worked_on(connection))
            pairings = all_pairings(connection)
            dismissals = load_dismissals(connection)
        self._sources: dict[int, list[int]] = defaultdict(list)
        for source, target in pairings:
            if source in self._unread:
                self._sources[target].append(source)
        # By document. Those under None turn a rule off.
        self._dismissals: dict[int | None, list[Dismissal]] = defaultdict(list)
        for dismissal in dismissals:
            self._dismissals[dismissal.document_id].append(dismissal)
        self._rules_off = sorted_out((), dismissals, relations=0, disputes=0).rules_off
        self._languages: dict[str, _Language] = {}
        self._found: Counter[Rule] = Counter()
        self._dismissed: Counter[Rule] = Counter()
        self._to_show: list[Problem] = []

    def add(
        self, document: GoldDocument, text: PublishedText, paired: Mapping[Pairing, PairedDocuments]
    ) -> None:
        """`paired` has those of the document's pairings that are read already."""
        if text.id not in self._unread:
            return
        talk = replace(document.talk, refused=refused_places(document.annotations, self._request.gold))
        self._count([*document_problems(talk, self._scheme), *self._differing(talk, paired)], text.statuses)
        self._keep(talk, text.statuses)

    def finish(self, progress: Progress) -> None:
        """Compares each document with all others of its language. Raises `HasErrors` if asked to."""
        others = sorted(id_ for id_ in self._unread if self._titles[id_].language in self._languages)
        for done, id_ in enumerate(others):
            progress("Looking for problems", done, len(others))
            with self._project.store.read() as connection:
                talk = load_layer(connection, id_, self._request.gold.only)
            self._keep(talk, None)
        for senses, contexts, documents in self._languages.values():
            for done, compared in enumerate(documents):
                progress("Looking for problems", done, 2 * len(documents))
                contexts.count_unmarked(compared.words)
            for done, (uses, words, statuses) in enumerate(documents, start=len(documents)):
                progress("Looking for problems", done, 2 * len(documents))
                if statuses:
                    self._count([*senses.problems(uses), *contexts.problems(words)], statuses)
        if self._to_show:
            raise HasErrors(sorted(self._to_show, key=lambda error: (error.document_id, error.start)))

    def warnings(self) -> Iterator[str]:
        if errors := self._errors:
            kinds = ", ".join(f"{count:,} {rule}" for rule, count in errors.items())
            reason = f"The release has {counted(errors.total(), 'error')} ({kinds}), and its card says so."
            yield Advised(reason, Remedy.VALIDATE)

    def card_text(self) -> list[str]:
        errors = self._errors.total()
        text = (
            "The accepted labels were checked against discotool's rules, which found "
            f"{counted(errors, 'error')} and {counted(self._found.total() - errors, 'warning')}. An error is "
            "what no scheme allows. A warning has legitimate exceptions."
        )
        if self._dismissed:
            text += f" Warnings that a person dismissed are counted apart: {self._dismissed.total():,}."
        if off := [rule for rule in self._rules_off if rule != Rule.DOUBTED]:
            text += f" These rules were turned off: {', '.join(off)}."
        return [text]

    def card_table(self) -> list[list[str]]:
        """Returns the counts by rule under a header, or no rows if no rule found anything."""
        rows = [
            [rule.value, rule.level.value, rule.about, f"{self._found[rule]:,}", f"{self._dismissed[rule]:,}"]
            for rule in Rule
            if self._found[rule] or self._dismissed[rule]
        ]
        return [["Rule", "Level", "Finds", "Cases", "Dismissed"], *rows] if rows else []

    @property
    def _errors(self) -> Counter[Rule]:
        found = self._found
        return Counter({rule: found[rule] for rule in Rule if found[rule] and rule.level == Level.ERROR})

    def _differing(self, talk: Talk, paired: Mapping[Pairing, PairedDocuments]) -> Iterator[Problem]:
        """Yields the problems of a translation whose senses differ from its source's."""
        sources = self._sources.get(talk.id, ())
        checked = {located.item.id for located in checked_relations(talk)} if sources else set()
        for source in sources if checked else ():
            if known := paired.get((source, talk.id)):
                couples = known.couples()
            else:
                with self._project.store.read() as connection:
                    couples = load_couples(connection, (source, talk.id), self._request.gold)
            problems = counterpart_problems(couples, talk.id, self._titles[source].name)
            yield from (problem for problem in problems if problem.relation_id in checked)

    def _keep(self, talk: Talk, statuses: SentenceStatuses | None) -> None:
        self._unread.remove(talk.id)
        if talk.language not in self._languages:
            with self._project.store.read() as connection:
                lexicon = load_lexicon(connection, talk.language)
            senses = SenseCounts((), starter_counts(talk.language), lexicon, self._scheme)
            self._languages[talk.language] = _Language(senses, Contexts(), Spool(self._stack))
        language = self._languages[talk.language]
        compared = _Compared(connective_uses(talk), CuratedWords(talk), statuses)
        language.senses.add(compared.uses)
        language.contexts.count_marked(compared.words)
        language.documents.append(compared)

    def _count(self, problems: Iterable[Problem], statuses: SentenceStatuses) -> None:
        """Counts those of one document's problems that are in released sentences."""
        released = [problem for problem in problems if self._is_released(problem, statuses)]
        if not released:
            return
        dismissals = [*self._dismissals[None], *self._dismissals[released[0].document_id]]
        validation = sorted_out(released, dismissals, relations=0, disputes=0)
        self._found.update(problem.rule for problem in validation.problems)
        self._dismissed.update(problem.rule for problem in validation.dismissed)
        if self._request.stop_at_errors:
            self._to_show += validation.errors

    def _is_released(self, problem: Problem, statuses: SentenceStatuses) -> bool:
        if problem.item and problem.item.relation.is_altlex and not self._request.altlex:
            return False
        return not statuses.is_left_out(problem.item.relation.anchor if problem.item else problem.span[0])
