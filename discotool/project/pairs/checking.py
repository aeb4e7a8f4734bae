"""Scores random checks, whether an audit drew them at once or a goal draws them along the way."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Any

from discotool.corpus.figures import Figure, Scope
from discotool.corpus.lexicon.entries import Lexicon
from discotool.corpus.pairs.checks import Outcome, Reviewed, note, outcomes, side_number
from discotool.corpus.pairs.pair import Pair
from discotool.corpus.pairs.quality import WIDEST_INTERVAL
from discotool.corpus.pairs.recipes import method_of
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import Span
from discotool.corpus.training.scoring import Share
from discotool.project.file.opening import ProjectFile
from discotool.project.models.encoders import STARTER, current_encoder, link_method
from discotool.project.pairs import browsing
from discotool.project.reports import counted
from discotool.store.lexicon.entries import load_lexicons
from discotool.store.pairs import audits, bulk_steps, checks, queue
from discotool.store.pairs.checks import Basis, Drawn
from discotool.store.pairs.loading import load_as_unread
from discotool.store.training import versions

MEASURES = "precision", "recall", "senses", "arguments"


@dataclass(frozen=True, kw_only=True)
class Findings:
    """What the checked sentences of a sample say about the sentences that it was drawn from."""

    # Those sentences, as a phrase such as “the unread tr sentences”.
    drawn_from: str
    outcomes: Sequence[Outcome] = ()
    # Sentences that were discarded, removed or cut anew, and so say nothing.
    discarded: int = 0
    # The pairs that have yet to be checked, in the order of the draw.
    to_check: tuple[int, ...] = ()

    @property
    def checked(self) -> int:
        return len(self.outcomes)

    @property
    def shares(self) -> dict[str, Share]:
        kept = sum(outcome.kept for outcome in self.outcomes)
        senses = [is_kept for outcome in self.outcomes for is_kept in outcome.senses]
        arguments = [is_kept for outcome in self.outcomes for is_kept in outcome.arguments]
        return {
            "precision": Share(kept, sum(outcome.labelled for outcome in self.outcomes)),
            "recall": Share(kept, sum(outcome.true for outcome in self.outcomes)),
            "senses": Share(sum(senses), len(senses)),
            "arguments": Share(sum(arguments), len(arguments)),
        }

    @property
    def has_guessed_arguments(self) -> bool:
        return any(outcome.has_guessed_arguments for outcome in self.outcomes)

    @property
    def figures(self) -> dict[str, Figure]:
        """The figures by measure. There is one for arguments only if some were on screen."""
        sentences = f"{counted(self.checked, 'sentence')} drawn at random from {self.drawn_from}"
        return {
            measure: Figure(
                name=measure.capitalize(),
                value=None if share.value is None else share.value * 100,
                interval=(share.interval[0] * 100, share.interval[1] * 100),
                scope=Scope(cases=share.total, unit="connective", sentences=sentences),
                widest_interval=WIDEST_INTERVAL * 100,
            )
            for measure, share in self.shares.items()
            if self.checked and (share.total or measure != "arguments")
        }

    def as_dict(self) -> dict[str, Any]:
        return {
            measure: {"value": share.value, "interval": share.interval, "n": share.total}
            for measure, share in self.shares.items()
        }


def is_build(subset: str) -> bool:
    """Whether the subset or the list of this name is a synthetic corpus, which has other labels."""
    return bool(method_of(subset))


def present_basis(project: ProjectFile, language: str, pair_ids: Collection[int], *, is_read: bool) -> Basis:
    """Returns what the labels of these pairs rest on at present."""
    links = link_method(project)
    with project.store.read() as connection:
        tags = {language}.union(*(both for both in queue.language_pairs(connection) if language in both))
    models = _models_in_use(project, tags)
    with project.store.read() as connection:
        return Basis(
            models=models,
            is_read=is_read,
            rules={tag: _digest(lexicon) for tag, lexicon in load_lexicons(connection, tags).items()},
            links=links,
            bulk_step=bulk_steps.last_bulk_step(connection, language, pair_ids),
            latest_step=bulk_steps.latest_step(connection),
        )


def _models_in_use(project: ProjectFile, languages: Iterable[str]) -> dict[str, str]:
    encoder = current_encoder(project).name
    with project.store.read() as connection:
        in_use = {tag: versions.active_version(connection, tag, encoder) for tag in languages}
    return {tag: version.name if version else f"{STARTER} {encoder}" for tag, version in in_use.items()}


def to_tag_again(project: ProjectFile) -> list[int]:
    """Returns the pairs of the checks that can score the models in use, once these have read them."""
    with project.store.read() as connection:
        bases = {check.pair_id: check.basis for check in checks.stale_withheld(connection) if check.basis}
    if not bases:
        return []
    models = _models_in_use(project, {tag for basis in bases.values() for tag in basis.models})
    return [id_ for id_, basis in bases.items() if basis.can_score(models)]


def still_valid(project: ProjectFile, drawn: Sequence[Drawn], now: Basis, *, built: bool) -> list[Drawn]:
    """Returns the checks that are still a sample of the present labels.

    A new model can be scored on them only if its training left them out. A bulk edit cannot, since it passed
    over them or was made with their answers in view. A new rule can, except in a build, where it also
    changes which sentences belong.
    """
    with project.store.read() as connection:
        standing = bulk_steps.standing_steps(connection, {c.basis.bulk_step for c in drawn if c.basis})
        forgotten = bulk_steps.forgotten_through(connection)

    def is_valid(then: Basis) -> bool:
        if then.bulk_step < now.bulk_step or then.bulk_step not in (0, *standing):
            return False
        if then.latest_step is not None and then.latest_step < forgotten:
            return False
        if built and (then.rules, then.links) != (now.rules, now.links):
            return False
        if not then.can_score(now.models):
            return False
        # An earlier release noted no rules, and the model of one language alone.
        if then.rules is None:
            return True
        return then.models.keys() == now.models.keys() and then.is_read == now.is_read

    return [check for check in drawn if check.basis and is_valid(check.basis)]


def noted(
    pairs: Sequence[Pair], language: str, basis: Basis, *, method: str, population: int = 0
) -> list[Drawn]:
    """Returns the checks for newly drawn pairs."""
    return [
        Drawn(pair_id=pair.id, noted=note(pair, number, method=method), basis=basis, population=population)
        for pair in pairs
        if (number := side_number(pair, language)) is not None
    ]


def score(
    project: ProjectFile,
    drawn: Sequence[Drawn],
    language: str,
    *,
    drawn_from: str,
    now: Basis | None,
    built: bool,
    confirmed: Collection[int] = (),
) -> Findings:
    """Compares the checks that have been reviewed with their labels as drawn, or as they would be `now`.

    A sentence that was reviewed before the draw counts only if it is among `confirmed`.
    """
    pairs = {pair.id: pair for pair in browsing.pairs(project, [check.pair_id for check in drawn])}
    with project.store.read() as connection:
        unread = {pair.id: pair for pair in load_as_unread(connection, list(pairs.values()))}
    reviewed = []
    to_check = []
    discarded = 0
    for check in drawn:
        pair = pairs.get(check.pair_id)
        number = side_number(pair, language) if pair else None
        if pair is None or number is None or _is_discarded(pair, number, built=built):
            discarded += 1
            continue
        side = pair.sides[number]
        then = check.basis
        has_other_model = bool(now and then and then.models[language] != now.models[language])
        if side.status != Status.REVIEWED:
            to_check.append(pair.id)
        elif check.noted.size not in (None, len(side.tokens)) or (has_other_model and pair.stale):
            discarded += 1
        elif check.noted.status == Status.REVIEWED and pair.id not in confirmed:
            to_check.append(pair.id)
        else:
            reviewed.append(
                Reviewed(
                    noted=check.noted,
                    pair=pair,
                    unread=unread[pair.id],
                    side=number,
                    has_other_rules=bool(now and then and then.rules != now.rules),
                    has_other_model=has_other_model,
                    is_built=built,
                )
            )
    return Findings(
        drawn_from=drawn_from,
        outcomes=list(outcomes(reviewed)),
        discarded=discarded,
        to_check=tuple(to_check),
    )


def _is_discarded(pair: Pair, number: int, *, built: bool) -> bool:
    """Whether a check is lost. One whose translation was discarded is so only where it cannot be read."""
    status = pair.sides[number].status
    if built or status == Status.DISCARDED:
        return pair.status == Status.DISCARDED
    return status != Status.REVIEWED and pair.queue_status == Status.DISCARDED


def note_shown_arguments(
    project: ProjectFile, pair: Pair, shown: Mapping[tuple[int, Span], tuple[Span, Span]]
) -> None:
    """Notes which arguments are on screen, by side and connective, if the pair is waiting to be checked."""

    def with_shown(check: Drawn, language: str) -> Drawn:
        number = side_number(pair, language)
        if check.pair_id != pair.id or number is None:
            return check
        on_side = {span: both for (side, span), both in shown.items() if side == number}
        return replace(check, noted=check.noted.with_shown(pair.sides[number], on_side))

    unread = {side.language for side in pair.sides if side.status != Status.REVIEWED}
    with project.store.read() as connection:
        of_goals = checks.of_pair(connection, project.store.annotator, pair.id)
        of_audits = audits.waiting_for(connection, pair.id)
    changed_checks = {
        id_: changed
        for id_, (language, check) in of_goals.items()
        if language in unread and (changed := with_shown(check, language)) != check
    }
    changed_samples = {
        number: sample
        for number, (language, before) in of_audits.items()
        if (sample := [with_shown(check, language) for check in before]) != before
    }
    if changed_checks or changed_samples:
        with project.store.write() as connection:
            for id_, check in changed_checks.items():
                checks.update(connection, id_, check)
            for number, sample in changed_samples.items():
                audits.update_sample(connection, number, sample)


def _digest(lexicon: Lexicon) -> str:
    heads = {key: lexicon.head(entry.text) for key, entry in lexicon.entries.items()}
    rules = sorted(
        (key, head.never, head.default_sense or "") for key, head in heads.items() if head.has_rule
    )
    return blake2b(repr(rules).encode(), digest_size=8).hexdigest()
