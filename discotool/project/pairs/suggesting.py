"""Runs the models to tag and align pairs, and stores the results."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from discotool.corpus.errors import ModelFailure
from discotool.corpus.pairs.pair import Side
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.origins import IMPORT
from discotool.corpus.relations.passages import Excerpt, GapGuess, Learned
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.senses import Ranking
from discotool.corpus.text.affixes import NO_AFFIXES
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.sentences import Words
from discotool.corpus.text.spans import Span, overlaps, token_range
from discotool.corpus.training.examples import Prediction
from discotool.models.jobs import Batch, RankSenses, Read, Relate
from discotool.project.file.annotators import require_sighted
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.file.schemes import project_scheme
from discotool.project.models.encoders import (
    COMPACT_USED,
    active_model,
    current_encoder,
    link_method,
    runs_compact,
)
from discotool.project.pairs import checking, connective_lists
from discotool.project.reports import Report, counted
from discotool.project.runners import Priority, Runner
from discotool.store.core.settings import load_scheme, read_setting, write_setting
from discotool.store.journal import journal
from discotool.store.pairs import model_output, queue
from discotool.store.pairs.loading import load_pairs
from discotool.store.training import versions


def suggest(
    project: ProjectFile,
    runner: Runner,
    progress: Progress = silent,
    *,
    batch_size: int = 128,
    position: Callable[[], int] = lambda: 0,
) -> Report:
    """Runs the models on every waiting pair, starting at `position`. Each batch is saved as it finishes."""
    require_sighted(project)
    done = 0
    skipped: list[int] = []
    while True:
        # These come first, so that the estimate is whole as soon as no unread row is waiting.
        if checks := checking.to_tag_again(project):
            _read_or_skip(project, runner, checks[:batch_size], Priority.BACKLOG, skipped)
            continue
        with project.store.read() as connection:
            left = queue.waiting_count(connection)
            ids = queue.waiting_from(connection, position(), batch_size) or queue.waiting_from(
                connection, 0, batch_size
            )
        if not ids:
            if done:
                for language in languages(project):
                    connective_lists.renew(project, language)
            summary = (
                f"Made suggestions for {counted(done, 'queue row')}."
                if done
                else "All suggestions are up to date."
            )
            return Report(
                summary,
                {"read": done},
                [f"The models failed on pair {id_}, so it was skipped." for id_ in skipped],
            )
        progress("Suggesting", done, done + left)
        _read_or_skip(project, runner, ids, Priority.BACKLOG, skipped)
        done += len(ids)


def suggest_now(project: ProjectFile, runner: Runner, ids: Sequence[int]) -> None:
    """Runs the models on those of `ids` that are waiting, ahead of any other job."""
    with project.store.read() as connection:
        waiting = queue.waiting_among(connection, ids)
    if waiting:
        _read_or_skip(project, runner, waiting, Priority.ON_SCREEN, [])


def keep_suggestions(project: ProjectFile, pair_id: int) -> None:
    """Leaves a pair with an earlier model's suggestions, even if the new model is reading it already."""
    with project.store.read() as connection:
        waiting = queue.waiting_among(connection, [pair_id])
    if waiting:
        with project.store.write() as connection:
            model_output.mark_fresh(connection, waiting)


def rank_senses(project: ProjectFile, runner: Runner, side: Side, spans: Sequence[Span]) -> list[Ranking]:
    """The likeliest senses of connectives that the tagger did not find itself."""
    batch = Batch(
        model=active_model(project, side.language, current_encoder(project)),
        language=side.language,
        sentences=[side.words],
    )
    ranges = [(0, _word_ranges(side, span)) for span in spans]
    return list(map(project_scheme(project).fit, runner.run(RankSenses(batch, ranges), Priority.ON_SCREEN)))


def relate(
    project: ProjectFile, runner: Runner, outline: Outline, relations: Sequence[Relation]
) -> list[Learned | None]:
    """Predicts the arguments of each relation that has a signal.

    For a relation without a signal, it predicts the type, the senses and a connective to insert.
    """
    excerpts = [Excerpt(relation, outline) for relation in relations]
    model, scheme = active_model(project, outline.language, current_encoder(project)), project_scheme(project)
    job = Relate(model, [excerpt.passage for excerpt in excerpts if excerpt.passage])
    answers, found = iter(runner.run(job, Priority.ON_SCREEN)), list[Learned | None]()
    for excerpt in excerpts:
        answer = next(answers) if excerpt.passage else None
        if isinstance(answer, GapGuess):
            found.append(replace(answer, senses=scheme.fit(answer.senses)))
        else:
            found.append(answer and excerpt.in_offsets(answer))
    return found


def _read_or_skip(
    project: ProjectFile, runner: Runner, ids: Sequence[int], priority: Priority, skipped: list[int]
) -> None:
    try:
        _read(project, runner, ids, priority)
        return
    except ModelFailure:
        if len(ids) > 1:
            for half in (ids[: len(ids) // 2], ids[len(ids) // 2 :]):
                _read_or_skip(project, runner, half, priority, skipped)
            return
    # If the models also fail on a plain word, the pair is not to blame, so let that error propagate.
    encoder, plain = current_encoder(project), ("so",)
    with project.store.read() as connection:
        sides = [side for pair in load_pairs(connection, project.store.annotator, ids) for side in pair.sides]
    batches = [
        Batch(model=active_model(project, side.language, encoder), language=side.language, sentences=[plain])
        for side in sides
    ]
    runner.run(Read(encoder=encoder.name, to_tag=batches, to_align=[(plain, plain)]), priority)
    skipped += ids
    with project.store.write() as connection:
        if len(sides) == 2:
            model_output.set_links(connection, [(ids[0], [], 0)], encoder.name, encoder.weak_below)
        model_output.mark_fresh(connection, ids)
        model_output.publish(connection, project.store.annotator, sides)


def _read(project: ProjectFile, runner: Runner, ids: Sequence[int], priority: Priority) -> None:
    encoder = current_encoder(project)
    with project.store.read() as connection:
        pairs = load_pairs(connection, project.store.annotator, ids)
        unaligned = set(queue.unaligned_among(connection, ids))
        models_before, recuts = versions.versions(connection), journal.recuts(connection)
    sentences: dict[str, list[Words]] = defaultdict(list)
    given: dict[str, dict[Words, set[Span]]] = defaultdict(lambda: defaultdict(set))
    sides = [side for pair in pairs for side in pair.sides]
    imported = {
        mark.suggestion_id: (side.language, side.words, ranges)
        for side in sides
        for mark in side.suggestions
        if mark.origin == IMPORT and mark.suggestion_id and (ranges := _word_ranges(side, mark.span))
    }
    for side in sides:
        sentences[side.language].append(side.words)
    for language, sentence, ranges in imported.values():
        given[language][sentence].add(ranges)
    batches = {
        tag: Batch(
            model=active_model(project, tag, encoder), language=tag, sentences=words, given=dict(given[tag])
        )
        for tag, words in sentences.items()
    }
    to_align = [pair for pair in pairs if pair.id in unaligned]
    words = [(pair.sides[0].words, pair.sides[1].words) for pair in to_align]
    job = Read(
        encoder=encoder.name, to_tag=list(batches.values()), to_align=words, links=link_method(project)
    )
    by_compact = runs_compact(encoder)
    readings = runner.run(job, priority)

    with project.store.write() as connection:
        # The text was re-segmented meanwhile. These pairs are still waiting, and will be read again.
        if journal.recuts(connection) != recuts:
            return
        scheme = load_scheme(connection)
        links = [
            (
                pair.id,
                [(pair.sides[0].tokens[i], pair.sides[1].tokens[j]) for i, j in alignment.links],
                alignment.score,
            )
            for pair, alignment in zip(to_align, readings.alignments, strict=True)
        ]
        model_output.set_links(connection, links, encoder.name, encoder.weak_below)
        if read_setting(connection, "encoder") is None:
            write_setting(connection, "encoder", encoder.name)
        if by_compact:
            write_setting(connection, COMPACT_USED, encoder.name)
        # If another model took over meanwhile, these pairs stay stale and are read again.
        if (
            read_setting(connection, "encoder") == encoder.name
            and versions.versions(connection) == models_before
        ):
            # The others were read meanwhile, or keep their suggestions as they are on screen.
            waiting = unaligned.union(queue.stale_among(connection, ids))

            def fitted(prediction: Prediction) -> Prediction:
                return replace(prediction, senses=scheme.fit(prediction.senses))

            in_use = (v for v in models_before if v.active and v.encoder == encoder.name)
            affixes = {version.language: version.report.affixes for version in in_use}
            found = [
                model_output.Tagged(
                    side=side,
                    model=batches[side.language].model.name,
                    predictions=list(map(fitted, readings.predictions[side.language, side.words])),
                    near_misses=list(map(fitted, readings.near_misses[side.language, side.words])),
                    chances=readings.chances[side.language, side.words],
                    affixes=affixes.get(side.language) or NO_AFFIXES,
                )
                for pair in pairs
                if pair.id in waiting
                for side in pair.sides
            ]
            model_output.replace_tags(connection, project.store.annotator, found)
            described = {id_: fitted(readings.described[key]) for id_, key in imported.items()}
            model_output.describe_imported(connection, described)
            model_output.mark_fresh(connection, ids)
        model_output.publish(connection, project.store.annotator, sides)


def _word_ranges(side: Side, span: Span) -> Span:
    return tuple(token_range(piece, side.tokens) for piece in span if overlaps((piece,), side.tokens))
