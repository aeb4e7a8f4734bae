"""Finds damage in the models that are on this computer, and discards it so that they can be fetched again."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.models.encoder.cache import forget_vectors
from discotool.models.encoder.catalog import (
    ENCODERS,
    FILES,
    WEIGHTS,
    EncoderInfo,
    encoder_in,
    hub_folder,
    is_compact,
    locate,
    set_picked_folder,
    snapshots,
)
from discotool.models.encoder.checksums import is_checksum, noted_checksum, still_matches


class Discarded(DiscotoolError):
    """A downloaded encoder was damaged, and has to be downloaded again."""


def checked_folder(info: EncoderInfo, progress: Progress) -> Path | None:
    """Returns the encoder's folder once its files are known to be whole, or None if there is none.

    Raises if they are damaged. `locate` does not find that folder afterwards, unless it is the installer's.
    """
    folder = locate(info)
    if folder is None:
        return None
    if folder == info.bundled:
        _check_bundled(info, progress)
    elif folder in snapshots(info.repository):
        if discard_damaged(info.repository, folder, FILES, progress):
            raise Discarded(f"The download of {info.title} was damaged, and has to be fetched again.")
        _delete_second_copies(info, folder)
    elif damaged := _damaged_in_picked(info, folder, progress):
        set_picked_folder(info, None)
        forget_vectors(info.fingerprint)
        raise _copy_again(info, damaged)
    return folder


def adopt_folder(folder: Path, progress: Progress) -> EncoderInfo:
    """Remembers `folder` as the place of the encoder that it holds, if that is whole."""
    for info in ENCODERS.values():
        if folder.resolve() == info.bundled.resolve():
            _check_bundled(info, progress)
            set_picked_folder(info, None)
            return info
    info = encoder_in(folder)
    if damaged := _damaged_in_picked(info, folder.resolve(), progress):
        raise _copy_again(info, damaged)
    set_picked_folder(info, folder)
    return info


def discard_damaged(repository: str, snapshot: Path, names: Iterable[str], progress: Progress) -> bool:
    """Checks those of the files that a folder of the hub's cache has. Returns whether any was damaged."""
    paths = [snapshot / name for name in names if (snapshot / name).is_file()]
    damaged = [path for path in paths if not _is_whole(path, _cached_checksum(repository, path), progress)]
    for path in damaged:
        discard(repository, path)
    return bool(damaged)


def discard(repository: str, path: Path) -> None:
    """Deletes a damaged file from the hub's cache, with the word vectors that it may have given."""
    if info := _encoder_of(repository):
        forget_vectors(info.fingerprint)
    with _explained(f"{path} is damaged, and cannot be deleted"):
        if path.is_symlink():
            (hub_folder(repository) / "blobs" / path.readlink().name).unlink(missing_ok=True)
        path.unlink(missing_ok=True)


def is_linked(repository: str, blob: Path) -> bool:
    """Returns whether any revision in the hub's cache is a link to that file."""
    files = hub_folder(repository).glob("snapshots/**/*")
    return any(path.is_symlink() and path.readlink().name == blob.name for path in files)


def _cached_checksum(repository: str, path: Path) -> str | None:
    info = _encoder_of(repository)
    if info and path.parent.name == info.revision and path.name in info.checksums:
        return info.checksums[path.name]
    # The hub's cache names a file by its checksum, where the system has links.
    if path.is_symlink() and is_checksum(path.readlink().name):
        return path.readlink().name
    return noted_checksum(path) or (_checksum_by_size(info, path) if info else None)


def _checksum_by_size(info: EncoderInfo, path: Path) -> str | None:
    """Returns the pinned checksum if the size fits. Another size may be the same model, saved anew."""
    size = path.stat().st_size
    pinned = filter(None, (*info.files, info.compact))
    return next((file.sha256 for file in pinned if (file.name, file.size) == (path.name, size)), None)


def _check_bundled(info: EncoderInfo, progress: Progress) -> None:
    """Raises unless the installer's copy has the pinned files. Nothing in its folder is changed."""
    for path in (info.bundled / name for name in FILES):
        checksum = _checksum_by_size(info, path) if path.is_file() else None
        if not (checksum and _is_whole(path, checksum, progress)):
            forget_vectors(info.fingerprint)
            raise DiscotoolError(
                f"The copy of {info.title} that came with discotool is damaged ({path}). Install discotool "
                "again, which keeps your projects and settings."
            )


def _damaged_in_picked(info: EncoderInfo, folder: Path, progress: Progress) -> Path | None:
    # Nobody saves a compact copy anew, so only the pinned one is whole.
    if is_compact(folder) and not _checksum_by_size(info, folder / WEIGHTS):
        return folder / WEIGHTS
    paths = (folder / name for name in FILES)
    return next(
        (path for path in paths if not _is_whole(path, _checksum_by_size(info, path), progress)), None
    )


def _copy_again(info: EncoderInfo, path: Path) -> DiscotoolError:
    return DiscotoolError(f"{path} is damaged. Copy it again and pick its folder, or download {info.title}.")


def _is_whole(path: Path, checksum: str | None, progress: Progress) -> bool:
    """Returns whether the file has its checksum, or without one, whether it can be parsed."""
    from safetensors import SafetensorError, safe_open

    with _explained(f"{path} cannot be read"):
        if checksum:
            return still_matches(path, checksum, progress)
        try:
            if path.suffix == ".json":
                json.loads(path.read_bytes())
            elif path.suffix == ".safetensors":
                with safe_open(path, framework="numpy") as weights:
                    weights.keys()
        except (ValueError, SafetensorError):
            return False
    return True


def _delete_second_copies(info: EncoderInfo, folder: Path) -> None:
    """Frees the room of the copy that earlier releases left in `blobs` on systems without links."""
    for file in info.files:
        blob = hub_folder(info.repository) / "blobs" / file.sha256
        if not (folder / file.name).is_symlink() and blob.is_file() and not is_linked(info.repository, blob):
            with suppress(OSError):
                blob.unlink()


def _encoder_of(repository: str) -> EncoderInfo | None:
    return next((info for info in ENCODERS.values() if info.repository == repository), None)


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DiscotoolError(f"{failure}: {error.strerror or error}.") from error
