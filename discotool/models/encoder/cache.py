"""Word vectors on disk, so that a retrain need not run the encoder. Safe to delete."""

import logging
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from hashlib import blake2b
from zlib import crc32

from discotool.corpus.text.sentences import Words
from discotool.corpus.text.spelling import composed
from discotool.models.encoder.catalog import user_folder

_CAP_BYTES = 4 * 10**9
# The bytes of an entry's checksum. An entry that fails it is computed again.
_CHECK = 4
_log = logging.getLogger(__name__)


class VectorCache:
    """Drops the oldest entries when over its cap. A cache that fails is only slow, never an error."""

    def __init__(self, name: str) -> None:
        self._path = user_folder("cache") / f"vectors-{name}.sqlite"
        self._db: sqlite3.Connection | None = None

    def get(self, sentences: Sequence[Words]) -> dict[Words, bytes]:
        found = {}
        with self._forgiving():
            db = self._open()
            for words in sentences:
                key = _key(words)
                row = db.execute("SELECT data FROM vectors WHERE key = ?", [key]).fetchone()
                if row and isinstance(row[0], bytes) and row[0][-_CHECK:] == _checksum(key, row[0][:-_CHECK]):
                    found[words] = row[0][:-_CHECK]
        return found

    def put(self, vectors: Mapping[Words, bytes]) -> None:
        with self._forgiving(), self._open() as db:
            keyed = ((_key(words), data) for words, data in vectors.items())
            rows = ((key, data + _checksum(key, data)) for key, data in keyed)
            db.executemany("INSERT OR REPLACE INTO vectors (key, data) VALUES (?, ?)", rows)
            used = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, "
            while db.execute(used + "pragma_freelist_count, pragma_page_size").fetchone()[0] > _CAP_BYTES:
                db.execute("DELETE FROM vectors WHERE id < (SELECT min(id) + 200 FROM vectors)")

    def clear(self) -> None:
        # Not by deleting the file, which another process may have open.
        with self._forgiving(), self._open() as db:
            db.execute("DELETE FROM vectors")
        self._close()

    def _open(self) -> sqlite3.Connection:
        if self._db is None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self._path, timeout=30, check_same_thread=False)
            self._db.executescript(
                "PRAGMA page_size = 16384; PRAGMA synchronous = OFF;"
                "CREATE TABLE IF NOT EXISTS vectors (id INTEGER PRIMARY KEY, key BLOB UNIQUE, data BLOB)"
            )
        return self._db

    def _close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            _log.info("The vector cache is not available: %s", error)
            self._close()
        except sqlite3.DatabaseError:
            self._close()
            with suppress(OSError):
                self._path.unlink()


def forget_vectors(fingerprint: str) -> None:
    """Empties the caches of an encoder, for every copy and precision."""
    for path in user_folder("cache").glob(f"vectors-{fingerprint}-*.sqlite"):
        VectorCache(path.stem.removeprefix("vectors-")).clear()


def _key(words: Words) -> bytes:
    return blake2b(composed("\0".join(words)).encode(), digest_size=16).digest()


def _checksum(key: bytes, data: bytes) -> bytes:
    return crc32(data, crc32(key)).to_bytes(_CHECK)
