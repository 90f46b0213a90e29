"""A chunk's file: a row for each deal that is kept, and the counts of all its deals in the metadata."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ...models.formats.locations import Location
from .counts import Census
from .job import Job
from .records import census_from, census_record
from .worker import Scores

RARE = 100
"""An outcome is exceptional if at most so many deals of its chunk have it."""
_VERDICTS = ("winnable", "unwinnable", "unknown")
_NOTE, _CHECKSUM = b"cardproof", b"cardproof.sha256"


def encode(job: Job, counts: Census, scores: Scores) -> bytes:
    numbers = np.arange(scores.numbers.start, scores.numbers.stop, dtype=np.int64)
    draws, bounds = scores.draws, scores.bounds
    if job.keep == "exceptional":
        settled = draws == bounds
        kept = ~settled | (np.bincount(draws[settled], minlength=job.losing_draws + 1) <= RARE)[draws]
        numbers, draws, bounds = numbers[kept], draws[kept], bounds[kept]
    no_line, no_win = draws == job.losing_draws, bounds == job.losing_draws
    note = json.dumps({"settings": asdict(job), "counts": census_record(counts)}).encode()
    columns = {
        "deal": numbers,
        "verdict": pa.DictionaryArray.from_arrays(2 * no_line.astype(np.int8) - no_win, _VERDICTS),
        "par": pa.array(draws, pa.int8(), mask=no_line | (draws != bounds)),
        "bound": pa.array(bounds, pa.int8(), mask=no_win),
        "draws": pa.array(draws, pa.int8(), mask=no_line),
    }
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
    if noted["settings"] != asdict(job) or (counts.first, counts.last) != (numbers[0], numbers[-1]):
        raise place.error("this file belongs to another census or another chunk; move it out of the folder")
    return counts
