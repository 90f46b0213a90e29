"""A cache of machine code in the user's cache folder. It only ever saves time: any fault in it means a rebuild."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

_DIGEST_SIZE = hashlib.sha256().digest_size


def folder() -> Path:
    """Where compiled code is kept; `CARDPROOF_CACHE` overrides the platform's choice."""
    return Path(os.environ.get("CARDPROOF_CACHE") or user_cache_path("cardproof", appauthor=False))


def read(key: str) -> bytes | None:
    """The code stored under `key`, unless it is missing or damaged."""
    try:
        stored = _path(key).read_bytes()
    except OSError:
        return None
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
    finally:
        with suppress(OSError):
            draft.unlink()


def _path(key: str) -> Path:
    return folder() / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.code"


def _digest(key: str, code: bytes) -> bytes:
    return hashlib.sha256(key.encode() + code).digest()
