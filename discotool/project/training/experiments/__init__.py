"""Experiments: models trained on chosen data with several seeds, scored, and thrown away."""

from pathlib import Path

from discotool.corpus.progress import Progress, silent
from discotool.corpus.training.results import Results
from discotool.formats.atomic_write import require_free
from discotool.formats.tables import results_writer
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report
from discotool.project.runners import Runner
from discotool.project.training.experiments.mixes import mixes_table
from discotool.project.training.experiments.senses import senses_table
from discotool.project.training.experiments.trials import MIXES, SOURCES, Experiment

__all__ = ["MIXES", "SOURCES", "Experiment", "run", "save"]

save = results_writer.write


def run(project: ProjectFile, runner: Runner, experiment: Experiment, progress: Progress = silent) -> Results:
    return (senses_table if experiment.senses else mixes_table)(project, runner, experiment, progress)


def report(
    project: ProjectFile,
    runner: Runner,
    experiment: Experiment,
    outputs: list[Path],
    progress: Progress = silent,
    *,
    overwrite: bool = False,
) -> Report:
    for path in outputs:
        results_writer.check_name(path)
    require_free(outputs, overwrite=overwrite)
    results = run(project, runner, experiment, progress)
    for path in outputs:
        save(path, results)
    figures = {"rows": results.records, "caption": results.caption, "files": list(map(str, outputs))}
    return Report(results_writer.markdown(results).rstrip(), figures)
