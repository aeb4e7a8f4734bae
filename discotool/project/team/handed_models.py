"""The models that go with hand-outs: the folders of fine-tuned ones, and what a model would give away."""

import shutil
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from discotool.corpus.disk.paths import in_order
from discotool.corpus.text.spans import token_indices
from discotool.corpus.training.examples import sentence_hashes
from discotool.formats.atomic_write import AtomicWriter
from discotool.models.heads.seen import seen_by
from discotool.project.file.layers import each_document
from discotool.project.file.opening import ProjectFile
from discotool.project.models import model_folders
from discotool.project.models.encoders import current_encoder, folder_beside, models_folder, stored_model
from discotool.store.documents.document_list import titles
from discotool.store.merge import models
from discotool.store.merge.models import HandedModel
from discotool.store.talks.loading import load_outline

# Only data travels: no pickle, and nothing that can be run.
_DATA = ".json", ".txt", ".model", ".safetensors"
# A shorter sentence, such as “Thank you.”, may have been learned from any other text.
_LEAST_WORDS = 5


def models_for(project: ProjectFile, documents: Collection[int]) -> list[HandedModel]:
    """Returns the versions in use for the languages of these documents."""
    encoder = current_encoder(project).name
    with project.store.read() as connection:
        languages = {title.id: title.language for title in titles(connection)}
        return models.in_use(connection, (languages[id_] for id_ in documents), encoder)


def given_away(
    project: ProjectFile, handed: Sequence[HandedModel], documents: Sequence[int], annotator: str
) -> dict[int, str]:
    """Returns the names, by id, of the documents where a model has learned from somebody else's labels."""
    seen = {model.version.language: seen_by(stored_model(project, model.version)) for model in handed}
    found = {}
    for document in each_document(project, documents if seen else []):
        others = [layer for name, layer in document.layers.items() if name != annotator]
        labelled = [(review.start, review.end) for layer in others for review in layer.reviews]
        labelled += [relation.anchor for layer in others for relation in layer.relations]
        if not (labelled and document.language in seen):
            continue
        with project.store.read() as connection:
            outline = load_outline(connection, document.id)
        for index in token_indices(tuple(labelled), outline.extents):
            words = outline.sentences[index].words(outline.text)
            if len(words) >= _LEAST_WORDS and not seen[document.language].isdisjoint(sentence_hashes(words)):
                found[document.id] = document.name
                break
    return found


def draft_folders(
    project: ProjectFile, handed: Sequence[HandedModel], files: AtomicWriter, hand_out: Path
) -> Path | None:
    """Puts the fine-tuned parts beside the hand-out, and returns their folder if there are any."""
    folder = None
    for part in _parts(handed):
        inner = folder_beside(hand_out, part)
        folder = hand_out.with_name(inner.parent.name)
        for source in _data_files(models_folder(project, part)):
            draft = files.draft(folder / inner.name / source.name)
            try:
                # Each is hundreds of megabytes, and never changes.
                draft.hardlink_to(source)
            except OSError:
                shutil.copyfile(source, draft)
    return folder


def received_parts(project: ProjectFile) -> set[str]:
    with project.store.read() as connection:
        return {part for version in models.received(connection) for part in version.parts.values()}


def take_folders(project: ProjectFile, hand_outs: Sequence[Path], before: Collection[str]) -> list[str]:
    """Fetches the fine-tuned parts that the merged hand-outs name, and returns warnings.

    Those of the parts `before` the merge that are not needed any more are deleted.
    """
    needed = received_parts(project)
    for part in set(before) - needed:
        shutil.rmtree(models_folder(project, part), ignore_errors=True)
    for part in needed:
        for hand_out in hand_outs:
            _fetch(folder_beside(hand_out, part), models_folder(project, part))
    if all(models_folder(project, part).is_dir() for part in needed.difference(before)):
        return []
    return [
        "The lead's model is fine-tuned, and its folder is missing or damaged. New suggestions come from its "
        "quick part alone. To have it whole, put the folder that ends in .models beside the hand-out, and "
        "merge again."
    ]


def _fetch(source: Path, target: Path) -> None:
    if target.is_dir() or not source.is_dir() or model_folders.is_damaged(source):
        return
    with AtomicWriter(target, overwrite=False) as files:
        for path in _data_files(source):
            shutil.copyfile(path, files.draft(target / path.name))


def _parts(handed: Sequence[HandedModel]) -> set[str]:
    return {part for model in handed for part in model.version.parts.values()}


def _data_files(folder: Path) -> Iterator[Path]:
    return (path for path in in_order(folder.glob("*")) if path.suffix in _DATA and path.is_file())
