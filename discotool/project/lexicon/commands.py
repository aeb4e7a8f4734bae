"""The `lexicon` command, for the command line and the Python API."""

from dataclasses import dataclass
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.project.exporting.request import one_language
from discotool.project.file.opening import ProjectFile
from discotool.project.lexicon import editing, usage
from discotool.project.reports import Report


@dataclass(frozen=True, kw_only=True)
class LexiconRequest:
    """The options of the `lexicon` command. At most one may be set; with none, the lexicon is listed."""

    never: str | None = None
    # Words and a sense.
    default: tuple[str, str] | None = None
    lift: str | None = None
    # A variant and the connective that it joins.
    join: tuple[str, str] | None = None
    part: str | None = None
    read: Path | None = None
    write: Path | None = None


def lexicon(
    project: ProjectFile, code: str | None, request: LexiconRequest, progress: Progress, *, overwrite: bool
) -> Report:
    language = one_language(project, code)
    if len(given := [name for name, value in vars(request).items() if value is not None]) > 1:
        raise DiscotoolError(f"The options {' and '.join(given)} cannot be combined. Give one at a time.")
    if request.default:
        return editing.set_rule(project, language, request.default[0], sense=request.default[1] or " ")
    if request.never is not None or request.lift is not None:
        return editing.set_rule(
            project, language, request.never or request.lift or "", never=request.lift is None
        )
    if request.join:
        return editing.join(project, language, *request.join)
    if request.part is not None:
        return editing.part(project, language, request.part)
    if request.read:
        return editing.read_file(project, language, request.read)
    if request.write:
        return editing.write_file(project, language, request.write, progress, overwrite=overwrite)
    return usage.describe(project, language, progress)
