"""Picks the audits and the estimate that describe a release, for its data card."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from discotool.corpus.figures import Figure
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.pairs.recipes import method_of
from discotool.corpus.publishing import Provenance
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import token_range
from discotool.formats.release.card import Measured
from discotool.project.exporting.request import ExportRequest
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import auditing, browsing, checking, goals
from discotool.project.pairs.auditing import Audit
from discotool.project.pairs.checking import Findings
from discotool.project.reports import counted
from discotool.store.core.rows import annotator_names
from discotool.store.documents.documents import sentence_extents
from discotool.store.pairs.audits import sentences_of_pairs

# The share by which a release may differ from what a sample was drawn from. Checking the sample itself moves
# a few sentences in or out.
_LEEWAY = 0.05
_BULK = "bulk-accepted"

# A document's id, and the offset at which the sentence starts.
_Sentence = tuple[int, int]
# By the id of each released document, one for each of its sentences.
Provenances = Mapping[int, Sequence[Provenance]]


@dataclass(frozen=True, kw_only=True)
class _Released:
    """A release's sentences in one language."""

    # All the project's sentences in that language, by the id of each pair that has them.
    of_pairs: dict[int, _Sentence]
    labelled: set[_Sentence]
    bulk_accepted: set[_Sentence]

    def uncovered(self, drawn_from: Collection[int], sampled: Collection[int], *, bulk: bool) -> int | None:
        """Counts the released sentences that a sample could not have drawn, or of those the `bulk`-accepted.

        Returns None if the sample was drawn from other sentences than these.
        """
        population = {self.of_pairs[id_] for id_ in drawn_from if id_ in self.of_pairs}
        described = self.bulk_accepted if bulk else self.labelled
        uncovered = len(described - population)
        unreleased = sum(
            self.of_pairs.get(id_) not in self.labelled for id_ in drawn_from if id_ not in sampled
        )
        if uncovered > _LEEWAY * len(described) or unreleased > _LEEWAY * len(drawn_from):
            return None
        return uncovered


def measured_quality(
    project: ProjectFile, request: ExportRequest, provenances: Provenances, languages: Collection[str]
) -> Iterator[Measured]:
    """Yields what was measured on each language of the release, or that nothing was."""
    every_audit = list(reversed(auditing.all_audits(project)))
    for language in languages:
        audits = [audit for audit in every_audit if audit.drawn.language == language]
        quoted: list[Measured] = []
        estimate = None
        if audits or goals.current_goal(project):
            released = _released(project, provenances, language)
            quoted = [found for audit in audits if (found := _of_audit(project, request, audit, released))]
            estimate = _of_goal(project, request, language, released)
        yield from quoted
        if estimate:
            yield estimate
        notes = []
        if not (quoted or estimate):
            notes.append(f"Not measured for {language}: no random sample of these labels has been checked.")
        elif not request.altlex:
            notes.append(f"The figures for {language} also count AltLex, which this release leaves out.")
        if others := len(audits) - len(quoted):
            notes.append(
                f"Not quoted: {counted(others, 'audit')} of {language}. An audit is quoted only if it is "
                "finished, and was drawn from these sentences with their present labels."
            )
        if notes:
            yield Measured(about=" ".join(notes))


def _released(project: ProjectFile, provenances: Provenances, language: str) -> _Released:
    with project.store.read() as connection:
        of_pairs = sentences_of_pairs(connection, language)
    by_document = defaultdict(list)
    for sentence in of_pairs.values():
        by_document[sentence[0]].append(sentence)
    released = _Released(of_pairs=of_pairs, labelled=set(), bulk_accepted=set())
    for id_ in by_document.keys() & provenances.keys():
        with project.store.read() as connection:
            extents = sentence_extents(connection, [id_])[id_]
        for sentence in by_document[id_]:
            _, start = sentence
            for provenance in provenances[id_][slice(*token_range((start, start + 1), extents))]:
                if provenance.is_labelled:
                    released.labelled.add(sentence)
                if provenance == Provenance.BULK_ACCEPTED:
                    released.bulk_accepted.add(sentence)
    return released


def _has_its_labels(project: ProjectFile, request: ExportRequest, subset: str, annotator: int | None) -> bool:
    """Whether the release labels its sentences as this subset or list does, in this annotator's layer."""
    if request.gold.only:
        with project.store.read() as connection:
            if annotator is None or annotator_names(connection).get(annotator) != request.gold.only:
                return False
    if request.built:
        return method_of(subset) == request.built.method
    if request.subset == "suggested":
        return subset == "suggested"
    return subset in ("curated", _BULK)


def _of_audit(
    project: ProjectFile, request: ExportRequest, audit: Audit, released: _Released
) -> Measured | None:
    drawn = audit.drawn
    # An unfinished audit is no random sample, since the queue lists it in the order of the text.
    if audit.findings.to_check or not audit.checked or audit.is_current is False:
        return None
    if not _has_its_labels(project, request, drawn.subset, drawn.annotator):
        return None
    bulk = drawn.subset == _BULK
    if drawn.drawn_from is None:
        # An earlier release noted only how many sentences it drew from.
        size = len(released.bulk_accepted) + audit.checked if bulk else len(released.labelled)
        is_alike = abs(size - drawn.population) <= _LEEWAY * size + audit.findings.discarded
        uncovered = 0 if is_alike else None
    else:
        uncovered = released.uncovered(drawn.drawn_from, {check.pair_id for check in drawn.sample}, bulk=bulk)
    if uncovered is None:
        return None
    about = [
        f"{audit.name}, {drawn.language}: a person checked a random sample, and the figures compare its "
        "labels before and after that check. The release has the corrected labels.",
        *audit.caveats,
    ]
    if bulk:
        about.append("It says nothing about the sentences that were reviewed one by one.")
    return Measured(about=" ".join([*about, *_not_covered(uncovered)]), figures=_published(audit.findings))


def _of_goal(
    project: ProjectFile, request: ExportRequest, language: str, released: _Released
) -> Measured | None:
    goal = goals.current_goal(project)
    if goal is None or goal.language != language or (goal.picked and not checking.is_build(goal.picked)):
        return None
    if not _has_its_labels(project, request, goal.picked or "suggested", project.store.annotator):
        return None
    now = goals.standing(project, draws=False)
    if now is None or not now.unread or not now.quality.checks:
        return None
    statuses = Status.UNSEEN, Status.BULK_ACCEPTED, Status.REVIEWED
    listed = released.of_pairs.keys() & browsing.pair_ids(
        project, QueueFilter(statuses=statuses, picked=goal.picked)
    )
    uncovered = released.uncovered(listed, (), bulk=False)
    if uncovered is None:
        return None
    about = (
        f"Random checks, {language}: a person reviewed sentences that were drawn at random from the unread "
        "ones, which have the status “model” or “bulk-accepted”. The F1 is an estimate for the words of all "
        "the connectives, and assumes that the reviewed sentences are right. The other figures compare each "
        "check with the labels that it would have had unread."
    )
    figures = [now.estimate, *_published(now.findings)]
    return Measured(about=" ".join([about, *_not_covered(uncovered)]), figures=figures)


def _published(findings: Findings) -> list[Figure]:
    """Returns the figures, but none for arguments that were guessed on screen, as those are not released."""
    figures = findings.figures
    if findings.has_guessed_arguments:
        del figures["arguments"]
    return list(figures.values())


def _not_covered(count: int) -> list[str]:
    if not count:
        return []
    return [f"The figures do not cover {counted(count, 'sentence')} that joined after the draw."]
