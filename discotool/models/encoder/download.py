"""Fetches models from the Hugging Face hub, or a mirror of it, into the hub's own cache."""

import os
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from discotool.corpus.disk import sync_files
from discotool.corpus.errors import EncoderMissing, Remedy
from discotool.corpus.progress import Progress
from discotool.models.encoder import checksums, hub
from discotool.models.encoder.catalog import EncoderInfo, hub_folder, other_encoder
from discotool.models.encoder.checksums import MEGABYTE, SHA256_LENGTH
from discotool.models.encoder.copies import discard, is_linked
from discotool.models.encoder.hub import Absent, HubFile, Interrupted, NotFetched
from discotool.models.encoder.mirror import source

# A download is given up after this many tries in a row that got no further.
_MOST_TRIES = 6
_PAUSE_SECONDS = 2.0


class _OtherFile(NotFetched):
    def __init__(self, name: str) -> None:
        super().__init__(f"its {name} is not the one that discotool was made for")


def download(info: EncoderInfo, progress: Progress) -> None:
    pinned = info.checksums
    try:
        try:
            fetch(info.repository, info.title, list(pinned), progress, revision=info.revision, pinned=pinned)
        except Absent:
            # A mirror may have the newest revision alone.
            fetch(info.repository, info.title, list(pinned), progress, pinned=pinned)
    except NotFetched as error:
        other = other_encoder(info)
        raise EncoderMissing(
            f"{info.title} ({info.size_text}) could not be downloaded from {source()}: {error}. "
            f"The other encoder is {other.title} ({other.size_text}).",
            Remedy.OTHER_ENCODER,
            value=other.name,
        ) from error


def fetch(
    repository: str,
    title: str,
    names: Sequence[str],
    progress: Progress,
    *,
    optional: Collection[str] = (),
    revision: str = "main",
    pinned: Mapping[str, str] | None = None,
) -> Path:
    """Returns the folder that holds the files, each checked against its `pinned` SHA-256 or the hub's."""
    stage, pinned = f"Downloading {title}", pinned or {}
    files: list[HubFile] = []
    for name in names:
        progress(stage, 0, 0)
        try:
            # All files come from one commit, even if the revision moves meanwhile.
            files.append(hub.describe(repository, files[0].commit if files else revision, name))
        except Absent:
            if name not in optional:
                raise
    folder = hub_folder(repository) / "snapshots" / files[0].commit
    size = sum(file.size for file in files)
    finished = 0

    def report(received: int) -> None:
        progress(f"{stage} ({size / 1e9:.1f} GB)", (finished + received) // MEGABYTE, size // MEGABYTE)

    try:
        for file in files:
            _fetch_file(file, pinned.get(file.name), folder / file.name, report, progress)
            finished += file.size
    except OSError as error:
        raise NotFetched(f"it cannot be saved in {hub_folder(repository)} ({error.strerror})") from error
    return folder


def _fetch_file(
    file: HubFile, pinned: str | None, path: Path, report: Callable[[int], None], progress: Progress
) -> None:
    """Puts the file at `path`, whole or not at all."""
    checksum = pinned or file.checksum
    if file.checksum and len(file.checksum) == SHA256_LENGTH and file.checksum != checksum:
        raise _OtherFile(file.name)

    def is_right(copy: Path) -> bool:
        if copy.stat().st_size != file.size:
            return False
        if checksum is None or checksums.matches(copy, checksum, progress):
            return True
        if file.checksum and file.checksum != checksum and checksums.matches(copy, file.checksum, progress):
            raise _OtherFile(file.name)
        return False

    unnamed = sha256(f"{file.commit}/{file.name}".encode()).hexdigest()[:16]
    blob = hub_folder(file.repository) / "blobs" / (file.checksum or checksum or unnamed)
    part = blob.with_suffix(".discotool-part")
    blob.parent.mkdir(parents=True, exist_ok=True)
    with _locked(blob.with_suffix(".lock"), lambda: report(0)):
        if path.is_file() and not is_right(path):
            discard(file.repository, path)
        if not path.is_file():
            if not (blob.is_file() and is_right(blob)):
                _receive(file, part, report)
                if not is_right(part):
                    part.unlink()
                    raise NotFetched(f"{file.name} arrived damaged, and was discarded")
                sync_files([part])
                part.replace(blob)
            _put_in_place(file.repository, blob, path)
        if checksum:
            checksums.note_match(path, checksum)


def _receive(file: HubFile, part: Path, report: Callable[[int], None]) -> None:
    """Adds to `part` until it has the file's size, and connects again whenever the link drops."""
    with part.open("ab") as saved:
        furthest, tries = saved.tell(), 0
        while saved.tell() < file.size:
            failure = Interrupted("the connection broke off")
            try:
                with closing(hub.pieces(file, saved.tell())) as pieces:
                    for offset, piece in pieces:
                        if offset != saved.tell():
                            saved.truncate(saved.seek(offset))
                        saved.write(piece)
                        if saved.tell() > file.size:
                            return
                        report(saved.tell())
            except Interrupted as error:
                failure = error
            tries = 0 if saved.tell() > furthest else tries + 1
            furthest = max(furthest, saved.tell())
            if tries == _MOST_TRIES:
                raise failure
            if tries:
                _pause(lambda: report(saved.tell()))


def _pause(waiting: Callable[[], None]) -> None:
    """Waits before the next try. `waiting` may raise, to cancel."""
    end = time.monotonic() + _PAUSE_SECONDS
    while time.monotonic() < end:
        waiting()
        time.sleep(0.1)


def _put_in_place(repository: str, blob: Path, path: Path) -> None:
    """Links to the blob, as the hub's client does. Without links, as on Windows, the blob is moved."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # A link to a blob that is gone may be in the way.
    path.unlink(missing_ok=True)
    try:
        path.symlink_to(Path("..", "..", "blobs", blob.name))
    except OSError:
        if is_linked(repository, blob):
            os.link(blob, path)
        else:
            blob.replace(path)


@contextmanager
def _locked(path: Path, waiting: Callable[[], None]) -> Iterator[None]:
    """Waits for another program that is fetching the same file. `waiting` may raise, to cancel."""
    lock = FileLock(path, timeout=0.5)
    while not lock.is_locked:
        with suppress(Timeout):
            lock.acquire()
        if not lock.is_locked:
            waiting()
    try:
        yield
    finally:
        lock.release()
