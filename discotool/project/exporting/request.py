"""What to export, and what the exports share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from discotool.corpus.documents import Status
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.languages import pick_language
from discotool.corpus.recipes import METHODS, Recipe
from discotool.project.building import Build
from discotool.project.opening import ProjectFile, languages
from discotool.project.reports import counted

SUBSETS: dict[str, tuple[Status, ...]] = {
    "curated": (Status.REVIEWED, Status.BULK_ACCEPTED),
    "suggested": (Status.REVIEWED, Status.BULK_ACCEPTED, Status.UNSEEN),
}
SUBSETS |= dict.fromkeys(METHODS, SUBSETS["suggested"])


@dataclass(frozen=True)
class ExportRequest:
    output: Path
    format: str = "disrpt"
    language: str | None = None
    # By default the curated sentences, but every pair.
    subset: str | None = None
    dialect: str = "2025"
    altlex: bool = True
    # By default all.
    split: str | None = None
    # For the subsets ag and pj: how to build them, or the build if it is made already.
    recipe: Recipe = field(default_factory=Recipe)
    built: Build | None = None


def one_language(db: ProjectFile, request: ExportRequest) -> str:
    present = languages(db)
    if request.language is None and len(present) != 1:
        held = ", ".join(present) or "no text yet"
        raise DiscotoolError(f"Name the language to export (--lang). The project holds: {held}.")
    return pick_language(request.language or present[0], present)


def losses(tally: Mapping[str, int], wording: Mapping[str, tuple[str, str]]) -> list[str]:
    """`wording` gives each key of `tally` a noun, and a sentence with a place for the count."""
    return [text.format(counted(tally[key], noun)) for key, (noun, text) in wording.items() if tally[key]]
