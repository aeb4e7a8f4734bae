"""What an import has stored, as the JSON lines export gives it."""

import io
import json
import zipfile
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from fuzzing import empty_project

import discotool
from discotool.corpus.text.sentences import Sentence
from discotool.store.edits.recutting import Recut


@dataclass
class Stored:
    report: dict
    documents: list

    @property
    def notes(self):
        return "\n".join(self.report["warnings"])

    @property
    def names(self):
        return [one["name"] for one in self.documents]

    @property
    def sentences(self):
        return [one["text"][s["start"] : s["end"]] for one in self.documents for s in one["sentences"]]

    @property
    def words(self):
        return [one["text"][a:b] for one in self.documents for s in one["sentences"] for a, b in s["tokens"]]

    @property
    def pairs(self):
        texts = {one["id"]: one["text"] for one in self.documents}
        return [
            tuple(
                texts[p[f"{side}_id"]][p[f"{side}_start"] : p[f"{side}_end"]] for side in ("source", "target")
            )
            for one in self.documents
            for p in one["pairs"]
        ]


def stored_in(project, report=None):
    with TemporaryDirectory() as folder:
        project.export(Path(folder, "all.jsonl"), format="jsonl")
        lines = Path(folder, "all.jsonl").read_bytes().splitlines()
    return Stored(report, list(map(json.loads, lines[1:])))


def imported(*paths, lang="en", then=(), **options):
    """Into a new project. `then` has the paths and languages of further imports."""
    with TemporaryDirectory() as folder:
        Path(folder, "p").write_bytes(empty_project())
        with discotool.Project(Path(folder, "p")) as project:
            report = project.import_files(*paths, lang=lang, **options)
            for *more, language in then:
                report = project.import_files(*more, lang=language)
            return stored_in(project, report)


def refusal(*paths, **options):
    try:
        return f"Imported: {imported(*paths, **options).sentences}"
    except discotool.DiscotoolError as error:
        return str(error)


def srt(*cues, seconds=2):
    def time(at):
        return f"00:{at // 60:02}:{at % 60:02},000"

    return "".join(
        f"{n}\n{time(n * seconds)} --> {time((n + 1) * seconds)}\n{cue}\n\n"
        for n, cue in enumerate(cues, start=1)
    )


def vtt(*cues):
    """Its cues have no names."""
    blocks = (block.partition("\n")[2].replace(",000", ".000") for block in srt(*cues).split("\n\n"))
    return "WEBVTT\n\n" + "\n\n".join(blocks)


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def docx(body, **parts):
    def part(xml):
        return f'<w:document xmlns:w="urn:w" xmlns:mc="urn:mc"><w:body>{xml}</w:body></w:document>'

    return zipped({f"word/{name}.xml": part(xml) for name, xml in {"document": body, **parts}.items()})


def paragraph(text):
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def fuse(project, number):
    """Leaves a document as one sentence, as an earlier release might have."""
    (document,) = (one for one in stored_in(project).documents if one["id"] == number)
    tokens = tuple(tuple(token) for one in document["sentences"] for token in one["tokens"])
    with project._project.store.gesture() as connection:
        recut, place = Recut(connection, project._project.store.annotator), (number, 0, len(document["text"]))
        recut.replace_sentences(place, [Sentence(tokens[0][0], tokens[-1][1], tokens)])
        recut.record("Fuse", [place])
