"""Which encoder and which heads a project uses, and getting the encoder onto this computer."""

import re
from functools import cache, lru_cache
from pathlib import Path

from discotool.corpus.changes import Kind, of_models
from discotool.corpus.disk.sharing import explained
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.corpus.training.report import CONNECTIVES, SENSES
from discotool.models.encoder.catalog import (
    ENCODERS,
    EncoderInfo,
    encoder_info,
    is_compact,
    locate,
    other_encoder,
)
from discotool.models.encoder.copies import Discarded, adopt_folder, checked_folder
from discotool.models.encoder.download import download
from discotool.models.encoder.mirror import mirror, set_mirror, source
from discotool.models.jobs import LINK_METHODS, NEIGHBOURS, Model
from discotool.project.file.opening import ProjectFile, get_setting
from discotool.store.core.announcing import announce
from discotool.store.core.backups import beside
from discotool.store.core.settings import read_setting, write_setting
from discotool.store.merge.models import FROM_LEAD
from discotool.store.pairs import queue
from discotool.store.training import versions
from discotool.store.training.versions import ModelVersion

__all__ = [
    "ENCODERS",
    "LINK_METHODS",
    "EncoderInfo",
    "locate",
    "mirror",
    "other_encoder",
    "set_mirror",
    "source",
]

STARTER = "starter"
_LINKS = "links"
# The setting that names the encoder whose compact copy has made suggestions in this project.
COMPACT_USED = "compact copy used"


def current_encoder(project: ProjectFile | None) -> EncoderInfo:
    """Returns the project's encoder. Until it has one, that is the best on this computer, or the default."""
    if project and (chosen := get_setting(project, "encoder")):
        return encoder_info(chosen)
    return next((info for info in ENCODERS.values() if locate(info)), next(iter(ENCODERS.values())))


def runs_compact(encoder: EncoderInfo) -> bool:
    """Returns whether the copy that this computer would run is the compact one."""
    folder = locate(encoder)
    return folder is not None and is_compact(folder)


def has_used_compact(project: ProjectFile, encoder: EncoderInfo) -> bool:
    """Returns whether the compact copy has made suggestions in the project, on whatever computer."""
    return get_setting(project, COMPACT_USED) == encoder.name


def prepare_encoder(
    project: ProjectFile | None, choice: str | None = None, progress: Progress = silent
) -> EncoderInfo:
    """Makes the encoder the project's, after downloading it if it is missing or damaged.

    `choice` is a name or a folder.
    """
    if choice is None:
        info = current_encoder(project)
    elif choice not in ENCODERS and Path(choice).is_dir():
        info = adopt_folder(Path(choice), progress)
    else:
        info = encoder_info(choice)
    try:
        if not checked_folder(info, progress):
            download(info, progress)
    except Discarded:
        download(info, lambda stage, done, total: progress(f"Replacing a damaged copy. {stage}", done, total))
    if project:
        with project.store.write() as connection:
            if read_setting(connection, "encoder") != info.name:
                write_setting(connection, "encoder", info.name)
                queue.make_stale(connection)
    return info


def starter_model(encoder: EncoderInfo, heads: Path | None = None) -> Model:
    """Returns the heads that ship with discotool, or those in the file `heads`."""
    try:
        return Model(heads.name, encoder.name, heads.read_bytes()) if heads else _shipped(encoder)
    except OSError as error:
        raise explained(error, f"{heads or encoder.starter} cannot be read") from error


@cache
def _shipped(encoder: EncoderInfo) -> Model:
    return Model(f"{STARTER} {encoder.name}", encoder.name, encoder.starter.read_bytes())


def spoken_name(model_name: str) -> str:
    """Returns a model's name as it stands in a sentence."""
    return "the starter model" if model_name.startswith(f"{STARTER} ") else model_name


def active_model(
    project: ProjectFile, language: str, encoder: EncoderInfo, heads: Path | None = None
) -> Model:
    with project.store.read() as connection:
        version = versions.active_version(connection, language, encoder.name)
    return stored_model(project, version) if version else starter_model(encoder, heads)


def stored_model(project: ProjectFile, version: ModelVersion) -> Model:
    parts = {learns: models_folder(project, name) for learns, name in version.parts.items()}
    if missing := [folder for folder in parts.values() if not folder.is_dir()]:
        if version.report.imported == FROM_LEAD:
            # A hand-out must work even if it was sent without its folder.
            data = _weights(project, version.id, version.made)
            return Model(f"{version.name} without its fine-tuned part", version.encoder, data)
        raise DiscotoolError(
            f"{version.name} is fine-tuned, and its folder {missing[0]} is missing. Copy that along with the "
            "project, or put another version in use."
        )
    data = _weights(project, version.id, version.made)
    return Model(version.name, version.encoder, data, tagger=parts.get(CONNECTIVES), senses=parts.get(SENSES))


@lru_cache(maxsize=4)
def _weights(project: ProjectFile, version_id: int, made: float) -> bytes:
    """Returns a version's weights, from a cache, since every batch asks for them.

    `made` tells apart two versions that a restored backup gave one id.
    """
    with project.store.read() as connection:
        return versions.weights(connection, version_id)


def models_folder(project: ProjectFile, name: str) -> Path:
    """Returns a place in NAME.models, beside the project, for what is too large to lie within it."""
    return folder_beside(project.path, name)


def folder_beside(project: Path, name: str) -> Path:
    """Is `models_folder` for a project that is not open."""
    # The name comes from the project file, and must not lead elsewhere.
    return beside(project, "models") / (re.sub(r"\W", "", name) or "unnamed")


def link_method(project: ProjectFile) -> str:
    return get_setting(project, _LINKS) or NEIGHBOURS


def set_link_method(project: ProjectFile, method: str) -> None:
    """Chooses how words are linked. The pairs that are still unseen are then linked anew."""
    if method not in LINK_METHODS:
        raise DiscotoolError(f"“{method}” is not a way to link words. Choose from {', '.join(LINK_METHODS)}.")
    if method != link_method(project):
        with project.store.write() as connection:
            write_setting(connection, _LINKS, method)
            queue.forget_unseen_links(connection)
            announce(connection, of_models(Kind.MODELS))
