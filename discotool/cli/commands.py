"""Maps each command's parsed arguments to the function that does the work."""

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from pathlib import Path

from discotool.cli import document_commands, model_commands, review_commands, safety_commands, team_commands
from discotool.cli.search_command import search
from discotool.cli.validate_command import validate
from discotool.corpus.pairs.recipes import Recipe
from discotool.corpus.progress import Progress
from discotool.corpus.team.layers import GoldPolicy
from discotool.corpus.text.languages import pick_language
from discotool.project import commands, exporting
from discotool.project.exporting.request import one_language
from discotool.project.file.opening import creating, languages, open_project
from discotool.project.importing import importing
from discotool.project.importing.inputs import ImportRequest
from discotool.project.pairs import auditing, connective_lists, queue_report
from discotool.project.reports import Report
from discotool.project.runners import InProcess
from discotool.project.statistics import overview
from discotool.project.team import merging
from discotool.project.training import tagging


def _import(a: Namespace, progress: Progress) -> Report:
    request = ImportRequest(
        paths=a.paths,
        languages=a.lang.split(","),
        format=a.format,
        split=a.split,
        annotator=a.annotator,
        encoding=a.encoding,
        tokenized=a.tokenized,
        as_suggestions=a.as_suggestions,
        align_sentences=a.align_sentences,
        links=a.links,
        links_base=a.links_base,
        documents=a.documents,
        columns=a.columns,
        force=a.force,
        take=merging.read_take(a.take) if a.take else None,
        as_new=a.as_new,
    )
    with creating(a.project, a.annotator) as project:
        return importing.import_paths(project, request, progress)


def _pair(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        return commands.pair(project, a.documents, progress)


def _scheme(a: Namespace, progress: Progress) -> Report:
    with creating(a.project) if a.choice else closing(open_project(a.project)) as project:
        return commands.scheme(project, a.choice)


def _suggest(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        return commands.suggest(project, a.encoder, a.links, progress)


def _export(a: Namespace, progress: Progress) -> Report:
    recipe = Recipe(
        threshold=a.threshold,
        need_candidate=not a.keep_without_candidate,
        drop_share=a.drop_share,
        seed=a.seed,
        paper=a.preset == "paper",
        as_listed=a.as_listed,
    )
    request = exporting.ExportRequest(
        output=a.out,
        format=a.format,
        language=a.lang,
        subset=a.subset,
        dialect=a.dialect,
        altlex=a.altlex,
        split=a.split,
        recipe=recipe,
        overwrite=a.overwrite,
        before_deleting=_name_deletions,
        gold=GoldPolicy(prefer=a.prefer, only=a.annotator),
        notes=a.notes,
        guess_arguments=a.guess_arguments,
    )
    with closing(open_project(a.project)) as project:
        return exporting.export(project, request, progress)


def _name_deletions(paths: Sequence[Path]) -> None:
    lines = ["Deleting these files of an earlier export:", *(f"  {path}" for path in paths)]
    print("\n".join(lines), file=sys.stderr, flush=True)


def _connectives(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        language = pick_language(a.lang, languages(project))
        if a.set:
            connective_lists.set_connective_list(project, language, connective_lists.read_list(a.set))
        entries = connective_lists.connective_list(project, language)
    return Report("\n".join(entries), {"connectives": entries})


def _audit(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        if a.draw is not None:
            auditing.draw(project, a.subset, one_language(project, a.lang), a.draw, a.seed, progress)
        return auditing.report(project)


def _tag(a: Namespace, progress: Progress) -> Report:
    request = tagging.TagRequest(
        input=a.input,
        output=a.output,
        language=a.lang,
        altlex=a.altlex,
        encoder=a.encoder,
        heads=a.heads,
        dialect=a.dialect,
        encoding=a.encoding,
        tokenized=a.tokenized,
        overwrite=a.overwrite,
    )
    with closing(open_project(a.project)) if a.project else nullcontext() as project:
        return tagging.tag(project, InProcess(), request, progress)


def _score(a: Namespace, progress: Progress) -> Report:
    return tagging.score(a.gold, a.predicted)


def _queue(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        return queue_report.report(
            project, a.order, progress, lacking_arguments=a.lacking_arguments, curate=a.curate
        )


def _stats(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        return overview.stats(project, team_commands.narrowing(a), a.by, progress)


COMMANDS: dict[str, Callable[[Namespace, Progress], Report]] = {
    "import": _import,
    "pair": _pair,
    **document_commands.COMMANDS,
    "scheme": _scheme,
    "suggest": _suggest,
    "export": _export,
    "connectives": _connectives,
    "audit": _audit,
    "train": model_commands.train,
    "model": model_commands.model,
    "experiment": model_commands.experiment,
    "tag": _tag,
    "score": _score,
    "stats": _stats,
    "queue": _queue,
    "search": search,
    "validate": validate,
    **review_commands.COMMANDS,
    **team_commands.COMMANDS,
    **safety_commands.COMMANDS,
}
