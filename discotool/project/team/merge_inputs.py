"""Reads the projects and PDTB folders that are to be merged."""

import os
import shutil
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from discotool.corpus.disk.paths import temporary_folder
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.relations.documents import Document
from discotool.corpus.text.notes import Note
from discotool.formats import pdtb
from discotool.formats.release.restoring import Releases
from discotool.project.file import annotators
from discotool.project.file.opening import ProjectFile, languages, open_project
from discotool.project.file.schemes import project_scheme
from discotool.store.core.sense_spellings import load_spellings
from discotool.store.merge.arriving import Arrival, read_arrival
from discotool.store.merge.next_cycle import Contents, read_contents


@dataclass(frozen=True)
class OtherProject:
    path: Path
    arrival: Arrival
    # Read only if both it and this project are hand-outs.
    contents: Contents | None = None


@dataclass(frozen=True, kw_only=True)
class Folder:
    """One annotator's PDTB folder."""

    path: Path
    annotator: str
    is_named_by_user: bool
    talks: list[Document]


class Inputs:
    """Everything that one merge takes in, read whole before the project is touched."""

    def __init__(self, project: ProjectFile, annotator: str | None, encoding: str) -> None:
        self._project = project
        self._annotator = annotator and annotators.tidy_name(annotator)
        self._encoding = encoding
        self._scheme = project_scheme(project)
        with project.store.read() as connection:
            self._spellings = load_spellings(connection)
        self.warnings: list[str] = []
        self._releases = Releases(self.warnings)

    def read(self, paths: Sequence[Path], progress: Progress) -> list[OtherProject | Folder]:
        found: list[OtherProject | Folder] = []
        for done, path in enumerate(paths):
            progress("Reading", done, len(paths))
            if path.resolve() == self._project.path.resolve():
                raise DiscotoolError(f"{path} is this project itself.")
            if path.is_dir():
                annotators.require_sighted(self._project)
                found += self._read_folder(path)
            else:
                found.append(self._read_project(path))
        names = _distinct_names([item for item in found if isinstance(item, Folder)])
        for index, item in enumerate(found):
            if isinstance(item, Folder) and item.path.resolve() in names:
                found[index] = replace(item, annotator=names[item.path.resolve()])
        return found

    def _read_project(self, path: Path) -> OtherProject:
        if not path.is_file():
            raise DiscotoolError(f"There is no project or folder at {path}.")
        is_hand_out = annotators.is_hand_out(self._project)
        # It reads a copy, since opening may migrate the file, which belongs to somebody else.
        with temporary_folder() as folder:
            copy = folder / path.name
            shutil.copyfile(path, copy)
            if (journal := path.with_name(f"{path.name}-journal")).is_file():
                shutil.copy(journal, folder)
            try:
                with closing(open_project(copy)) as other, other.store.read() as connection:
                    arrival = read_arrival(connection)
                    contents = read_contents(connection) if is_hand_out else None
            except DiscotoolError as error:
                raise DiscotoolError(str(error).replace(str(copy), str(path))) from error
        arrival.spell_senses(self._spellings)
        self.warnings += self._scheme.unknown(sorted(arrival.senses), path.name)
        if not self._annotator:
            return OtherProject(path, arrival, contents)
        authors = [person for person in arrival.authors if person.has_worked]
        if len(authors) > 1:
            raise DiscotoolError(
                f"{path} holds the work of several annotators, so it cannot be merged under one name. Merge "
                "it without giving an annotator."
            )
        renamed = [replace(person, name=self._annotator, uuid=None) for person in authors]
        return OtherProject(path, replace(arrival, annotators=renamed))

    def _read_folder(self, path: Path) -> list[Folder]:
        """Reads a PDTB folder. If its subfolders mostly annotate the same files, each is one annotator's."""
        if not (roots := pdtb.find_roots(path)):
            raise DiscotoolError(f"{path} is not a PDTB folder: it needs raw/ beside ann/.")
        language = next(iter(languages(self._project)), "en")
        subfolders: dict[Path, list[Document]] = defaultdict(list)
        for root in roots:
            subfolders[path.joinpath(*root.relative_to(path).parts[:1])] += [
                self._read_talk(entry, language) for entry in pdtb.list_entries(root)
            ]
        copies: Counter[tuple[str, str]] = Counter()
        for talks in subfolders.values():
            copies.update({(talk.source, talk.text) for talk in talks if talk.relations})
        if 2 * sum(count > 1 for count in copies.values()) <= len(copies):
            subfolders = {path: [talk for talks in subfolders.values() for talk in talks]}
        elif self._annotator:
            raise DiscotoolError(
                f"The folders in {path} annotate the same texts, so they seem to be the work of several "
                "people. Merge each folder separately, with its annotator's name."
            )
        return [
            Folder(
                path=subfolder,
                annotator=self._annotator or annotators.tidy_name(subfolder.resolve().name),
                is_named_by_user=bool(self._annotator),
                talks=talks,
            )
            for subfolder, talks in subfolders.items()
        ]

    def _read_talk(self, entry: pdtb.Entry, language: str) -> Document:
        talk = pdtb.read(entry, language, self._scheme, self.warnings, encoding=self._encoding)
        talk = self._spellings.in_document(self._releases.restored(talk, entry.raw))
        if guessed := sum(relation.guessed_arguments for relation in talk.relations):
            about = f"In {guessed:,} of the records of {talk.name}, a model's arguments were left out."
            self.warnings.append(Note(about, "guessed arguments", talk.name))
        if talk.suggestions:
            about = (
                f"{len(talk.suggestions):,} of the records of {talk.name} are a model's, and were left out. "
                "To have them as suggestions, import the folder."
            )
            self.warnings.append(Note(about, "by a model", talk.name))
        return talk.with_guesses_apart()


def _distinct_names(folders: Sequence[Folder]) -> dict[Path, str]:
    """Names like-named folders after their parents: anna/corpus and ben/corpus become anna and ben."""
    namesakes = defaultdict(list)
    for folder in folders:
        if not folder.is_named_by_user:
            namesakes[folder.annotator].append(folder.path.resolve())
    names = {}
    for paths in namesakes.values():
        # Paths on different drives have no common parent.
        if len(paths) < 2 or len({path.anchor for path in paths}) > 1:
            continue
        common = os.path.commonpath(list(map(str, paths)))
        for path in paths:
            if path.parent.is_relative_to(common):
                parents = path.parent.relative_to(common).parts
                names[path] = annotators.tidy_name(" ".join(parents) or path.name)
    return names
