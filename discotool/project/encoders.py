"""Which encoder and which heads a project uses, and getting the encoder onto this computer."""

from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.models.catalog import ENCODERS, EncoderInfo, adopt_folder, encoder_info, locate, other_encoder
from discotool.models.download import download
from discotool.models.jobs import Model
from discotool.project.opening import ProjectFile, recall
from discotool.store import queue, versions
from discotool.store.database import set_setting, setting

__all__ = ["ENCODERS", "EncoderInfo", "locate", "other_encoder"]

STARTER = "starter"


def current_encoder(db: ProjectFile | None) -> EncoderInfo:
    """The project's choice; before it has one, the best that is on this computer, else the best."""
    if db and (chosen := recall(db, "encoder")):
        return encoder_info(chosen)
    return next((info for info in ENCODERS.values() if locate(info)), next(iter(ENCODERS.values())))


def prepare_encoder(
    db: ProjectFile | None, choice: str | None = None, progress: Progress = silent
) -> EncoderInfo:
    """Downloads the encoder if need be and makes it the project's. `choice` is a name or a folder."""
    if choice is None:
        info = current_encoder(db)
    elif choice not in ENCODERS and Path(choice).is_dir():
        info = adopt_folder(Path(choice))
    else:
        info = encoder_info(choice)
    if not locate(info):
        download(info, progress)
    if db:
        with db.write() as connection:
            if setting(connection, "encoder") != info.name:
                set_setting(connection, "encoder", info.name)
                queue.make_stale(connection)
    return info


def starter_model(encoder: EncoderInfo, heads: Path | None = None) -> Model:
    """The heads that ship with discotool, or those in the file `heads`."""
    path = heads or encoder.starter
    try:
        return Model(path.name if heads else f"{STARTER} {encoder.name}", encoder.name, path.read_bytes())
    except OSError as error:
        raise DiscotoolError(f"{path} cannot be read: {error.strerror}.") from error


def active_model(db: ProjectFile, language: str, encoder: EncoderInfo, heads: Path | None = None) -> Model:
    with db.read() as connection:
        if version := versions.active_version(connection, language, encoder.name):
            return Model(version.name, encoder.name, versions.weights(connection, version))
    return starter_model(encoder, heads)
