"""The user's cache folder, for machine code and results. It only ever saves time: any fault in it means a rebuild."""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_DIGEST_SIZE = hashlib.sha256().digest_size
MOST_BYTES = 200 << 20


def folder() -> Path:
    """Where compiled code is kept; `CARDPROOF_CACHE` overrides the platform's choice."""
    return Path(os.environ.get("CARDPROOF_CACHE") or user_cache_path("cardproof", appauthor=False))


@cache
def source_digest() -> str:
    """A digest of all the source that can have a say in what is compiled, so that no edit leaves stale code in use."""
    digest, root = hashlib.sha256(), Path(__file__).parents[2]
    for package in "models", "solvers":
        for path in sorted((root / package).rglob("*.py")):
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def read(key: str) -> bytes | None:
    """The code stored under `key`, unless it is missing or damaged."""
    try:
        stored = _path(key).read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(_path(key))
    digest, code = stored[:_DIGEST_SIZE], stored[_DIGEST_SIZE:]
    return code if digest == _digest(key, code) else None


def write(key: str, code: bytes) -> None:
    """Store `code` if the folder can be written. Readers see all of it or none."""
    path = _path(key)
    draft = path.with_suffix(f".{os.urandom(8).hex()}.part")
    try:
        with suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft.write_bytes(_digest(key, code) + code)
            draft.replace(path)
            _prune()
    finally:
        with suppress(OSError):
            draft.unlink()


def _prune() -> None:
    """Keeps the entries that were used last, up to `MOST_BYTES`."""
    entries = [(path.stat(), path) for path in folder().glob("[0-9a-f]" * 32 + ".code")]
    total = 0
    for stat, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
        total += stat.st_size
        if total > MOST_BYTES:
            path.unlink(missing_ok=True)


def _path(key: str) -> Path:
    return folder() / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.code"


def _digest(key: str, code: bytes) -> bytes:
    return hashlib.sha256(key.encode() + code).digest()
