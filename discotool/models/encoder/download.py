"""Fetches models from the Hugging Face hub, or a mirror of it, into the hub's own cache."""

import io
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import file_digest
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from discotool.corpus.errors import Cancelled, EncoderMissing
from discotool.corpus.progress import Progress
from discotool.models.encoder.catalog import FILES, EncoderInfo, hub_folder, locate, other_encoder
from discotool.models.encoder.mirror import mirror, source

# In bytes. A larger file goes on where a broken download stopped.
_RESUMED_FROM = 2**20
_SHA256_LENGTH = 64


class NotFetched(Exception):
    """Its message is the cause, worded to follow a colon."""


class _Absent(NotFetched):
    pass


def download(info: EncoderInfo, progress: Progress) -> None:
    try:
        try:
            folder = fetch(info.repository, info.title, FILES, progress, revision=info.revision)
        except _Absent:
            # A mirror may have the newest revision alone.
            folder = fetch(info.repository, info.title, FILES, progress)
        if not locate(info):
            raise NotFetched(f"the weights in {folder} are damaged, or not those that discotool was made for")
    except NotFetched as error:
        other = other_encoder(info)
        raise EncoderMissing(
            f"{info.title} ({info.size_text}) could not be downloaded from {source()}: {error}.",
            f"Try again, name a mirror (HF_ENDPOINT), try {other.title} ({other.size_text}; --encoder "
            f"{other.name}), or pick a folder that holds a copy (--encoder FOLDER). Everything but "
            "suggestions works without it.",
        ) from error


def fetch(
    repository: str,
    title: str,
    names: Sequence[str],
    progress: Progress,
    optional: Collection[str] = (),
    revision: str | None = None,
) -> Path:
    """Returns the folder that holds the files."""
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError
    from huggingface_hub.utils import build_hf_headers

    stage, found = f"Downloading {title}", {}
    endpoint = mirror() or None
    # The user's token for the hub must not be sent to a mirror.
    token = False if endpoint else None
    # Xet reports from threads of its own, where a cancel could not stop it.
    constants.HF_HUB_DISABLE_XET = True
    try:
        for name in names:
            progress(stage, 0, 0)
            try:
                # Fails at once with no network, where a download would go on retrying.
                url = hf_hub_url(repository, name, revision=revision, endpoint=endpoint)
                found[name] = get_hf_file_metadata(url, token=token, endpoint=endpoint)
            except HfHubHTTPError as error:
                if error.response.status_code not in (401, 403, 404):
                    raise
                if name not in optional:
                    raise _Absent(f"it does not give the file {name}") from error
        revision, size = found[names[0]].commit_hash, sum(about.size or 0 for about in found.values())

        def report(received: int) -> None:
            progress(f"{stage} ({size / 1e9:.1f} GB)", min(received, size) // 10**6, size // 10**6)

        blobs = hub_folder(repository) / "blobs"
        for name, about in found.items():
            is_there = (blobs.parent / "snapshots" / str(revision) / name).is_file()
            if (about.size or 0) > _RESUMED_FROM and (about.etag or "").isalnum() and not is_there:
                _fetch_large(
                    hf_hub_url(repository, name, revision=revision, endpoint=endpoint),
                    build_hf_headers(token=token),
                    blobs / str(about.etag),
                    about.size or 0,
                    report,
                )
        no_bar = _reporter(lambda _: None)
        paths = [
            hf_hub_download(
                repository, name, revision=revision, endpoint=endpoint, token=token, tqdm_class=no_bar
            )
            for name in found
        ]
    except (Cancelled, NotFetched):
        raise
    # The hub client raises the errors of whichever HTTP library it has, which share no base class.
    except Exception as error:
        raise NotFetched(_cause(error)) from error
    return Path(paths[0]).parent


def _fetch_large(
    url: str, headers: dict[str, str], blob: Path, size: int, report: Callable[[int], None]
) -> None:
    """Downloads into the hub client's cache, and can resume. The client itself starts from zero."""
    from huggingface_hub.file_download import http_get

    part = blob.with_suffix(".discotool-part")
    part.parent.mkdir(parents=True, exist_ok=True)
    with _locked(part.with_suffix(".lock"), lambda: report(0)):
        if blob.exists():
            return
        with part.open("ab") as file:
            if file.tell() > size:
                file.truncate(file.seek(0))
            start = file.tell()
            meter = _reporter(lambda _: report(file.tell()))
            http_get(url, file, resume_size=start, headers=headers, expected_size=size, tqdm_class=meter)
        with part.open("rb") as read:
            fits = (
                not start
                or len(blob.name) != _SHA256_LENGTH
                or file_digest(read, "sha256").hexdigest() == blob.name
            )
        if not fits:
            part.unlink()
            raise NotFetched("the part from an earlier try was damaged, and is deleted now")
        part.replace(blob)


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


def _reporter(tell: Callable[[object], None]) -> Any:
    from tqdm import tqdm

    class Reporter(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(file=io.StringIO(), total=options.get("total"))

        def update(self, n: float | None = 1) -> None:
            tell(n)

    return Reporter


def _cause(error: Exception) -> str:
    from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled

    if isinstance(error, OfflineModeIsEnabled):
        return "offline mode is on (HF_HUB_OFFLINE)"
    if isinstance(error, HfHubHTTPError):
        code = error.response.status_code
        return (
            "it has had too many requests, so wait some minutes"
            if code == 429
            else f"it answers with error {code}"
        )
    if "proxy" in f"{type(error).__name__} {error}".lower():
        return "the proxy that is set on this computer cannot be used"
    return (
        error.strerror
        if isinstance(error, OSError) and error.strerror
        else "it was not reached. Check the connection"
    )
