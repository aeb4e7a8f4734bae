"""What an import is asked to read, and how."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.languages import language_tag
from discotool.project.reports import counted
from discotool.store.imports.revising import Take

# IWSLT calls its test sets tst2010 and so on.
_IN_FILE_NAME = re.compile(r"(?<![a-z])(train|dev|test|tst(?=\d))(?![a-z])")
_IN_FOLDER_NAME = re.compile(r"(?<![a-z])(train|dev|test)(?:[ _-]?(?:set|data|split))?$")


@dataclass(frozen=True, kw_only=True)
class ImportRequest:
    paths: Sequence[Path]
    # Two for parallel text.
    languages: Sequence[str]
    format: str | None = None
    split: str | None = None
    annotator: str | None = None
    # One for all paths, or one for each, as in "utf-8,gb18030".
    encoding: str = "utf-8"
    tokenized: bool = False
    as_suggestions: bool = False
    align_sentences: bool = False
    # These four apply only to parallel text.
    links: Path | None = None
    links_base: int | None = None
    documents: Path | None = None
    columns: Sequence[int] = ()
    # Import even if the input seems not to match the language, encoding or layout given.
    force: bool = False
    # Where a file has other words than the document that it is a version of, which of the file's to take.
    # None if the user has not been asked.
    take: Take | None = None
    # Another version of a known text becomes a document of its own.
    as_new: bool = False

    @property
    def tags(self) -> list[str]:
        return [language_tag(code) for code in self.languages]

    @property
    def is_parallel(self) -> bool:
        return len(self.languages) > 1 or any(
            (self.format == "parallel", self.align_sentences, self.links, self.documents)
        )

    @property
    def encodings(self) -> list[str]:
        """The encoding of each path."""
        names = [name.strip() or "utf-8" for name in self.encoding.split(",")]
        if len(names) not in (1, len(self.paths)):
            raise DiscotoolError(
                f"{len(names)} encodings are named for {counted(len(self.paths), 'file')}. Give one "
                "encoding for all files, or one per file."
            )
        return names if names[1:] else names * len(self.paths)

    def index_of(self, file: Path) -> int | None:
        """Returns the index of the path that is `file`, contains it, or has the same stem beside it.

        The last case finds the .rels file that a file of tokens belongs to.
        """
        for fits in (
            file.__eq__,
            file.is_relative_to,
            lambda path: path.parent / path.stem == file.parent / file.stem,
        ):
            if found := [n for n, path in enumerate(self.paths) if fits(path)]:
                return found[0]
        return None

    def encoding_of(self, file: Path) -> str:
        index = self.index_of(file)
        return self.encodings[0 if index is None else index]

    def split_of(self, files: Sequence[Path], folder: Path | None = None) -> str:
        named = [_IN_FILE_NAME.findall(path.name.lower())[-1:] for path in files]
        named += [_IN_FOLDER_NAME.findall((folder or path.parent).resolve().name.lower()) for path in files]
        split = self.split or next((found[0] for found in named if found), "train")
        return "test" if split == "tst" else split
