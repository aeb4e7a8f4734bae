"""A fresh project from the sample talk. Its suggestions come from the models, as in any other."""

from pathlib import Path

from discotool.corpus.bundled import SAMPLE_DATA
from discotool.corpus.errors import DiscotoolError, Remedy
from discotool.project.file.opening import creating, proposed_project, set_setting
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest

# The setting that holds which hint is next in each workspace. It is None once the hints are ended.
TOUR = "tour"


def create_demo(path: Path | None = None) -> Path:
    """Creates a demo and returns its path, by default an unused one among the user's projects."""
    path = path or proposed_project("demo")
    if path.exists():
        raise DiscotoolError(f"{path} exists already.", Remedy.OPEN)
    with creating(path) as project:
        for languages in (("en", "tr"), ("en", "zh")):
            paths = [SAMPLE_DATA / f"talk.{language}.txt" for language in languages]
            import_paths(project, ImportRequest(paths=paths, languages=languages, split="train"))
        set_setting(project, TOUR, {})
    return path
