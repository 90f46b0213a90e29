"""A chunk's file: a row for each deal that is kept, and the counts of all its deals in the metadata."""

import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from ...models.formats.locations import Location
from .counts import Census
from .job import Job
from .records import census_from, census_record
from .results import VERDICTS, Scores, Verdicts

RARE = 100
"""For the goal par, an outcome is exceptional if at most so many deals of its chunk have it."""
_NOTE, _CHECKSUM = b"cardproof", b"cardproof.sha256"


def encode(job: Job, counts: Census, results: Scores | Verdicts) -> bytes:
    columns = _par_columns(job, results) if isinstance(results, Scores) else _win_columns(job, results)
    note = json.dumps({"settings": job.settings, "counts": census_record(counts)}).encode()
    sink = pa.BufferOutputStream()
    pq.write_table(
        pa.table(columns, metadata={_NOTE: note, _CHECKSUM: hashlib.sha256(note).hexdigest()}),
        sink,
        compression="zstd",
        use_dictionary=list(columns)[1:],
        column_encoding={"deal": "DELTA_BINARY_PACKED"},
        write_page_checksum=True,
    )
    return bytes(sink.getvalue())


def _par_columns(job: Job, scores: Scores) -> dict[str, Any]:
    draws, bounds, losing = scores.draws, scores.bounds, scores.losing_draws
    kept = np.arange(len(draws))
    if job.keep == "exceptional":
        settled = draws == bounds
        kept = np.flatnonzero(~settled | (np.bincount(draws[settled], minlength=losing + 1) <= RARE)[draws])
    draws, bounds = draws[kept], bounds[kept]
    return {
        **_verdict_columns(scores, kept),
        "par": pa.array(draws, pa.int8(), mask=(draws == losing) | (draws != bounds)),
        "bound": pa.array(bounds, pa.int8(), mask=bounds == losing),
        "draws": pa.array(draws, pa.int8(), mask=draws == losing),
    }


def _win_columns(job: Job, verdicts: Verdicts) -> dict[str, Any]:
    codes = verdicts.codes
    return _verdict_columns(verdicts, np.flatnonzero(codes) if job.keep == "exceptional" else np.arange(len(codes)))


def _verdict_columns(results: Scores | Verdicts, kept: NDArray[np.intp]) -> dict[str, Any]:
    return {
        "deal": kept.astype(np.int64) + results.numbers.start,
        "verdict": pa.DictionaryArray.from_arrays(results.codes[kept].astype(np.int8), VERDICTS),
    }


def read_counts(path: Path, job: Job, numbers: range) -> Census | None:
    """The counts in the file of the chunk `numbers`. None if it is damaged; an error if it is another chunk's."""
    place = Location(str(path))
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            metadata = file.read(use_threads=False).schema.metadata or {}
    except (pa.ArrowException, OSError, UnicodeDecodeError):
        return None
    note = metadata.get(_NOTE, b"")
    if hashlib.sha256(note).hexdigest().encode() != metadata.get(_CHECKSUM):
        return None
    noted = json.loads(note)
    counts = census_from(noted["counts"], place)
    if noted["settings"] != job.settings or (counts.first, counts.last) != (numbers[0], numbers[-1]):
        raise place.error("this file belongs to another census or another chunk; move it out of the folder")
    return counts
