"""Expanding stored states."""

from ..native.words import Words, half, invoke, kernel, offset, peek, pointer, prefetch, set_half
from .env import (
    AT_REST,
    CURSOR,
    FIRST_ID,
    FLAGS,
    FUEL,
    INDEX_BITS,
    KEY_WORDS,
    KEYS,
    RESUME,
    ROOM,
    SHARD_WORDS,
    SLOT_COUNT,
    SLOTS,
    STOP,
    SUCCESSORS,
)
from .store import hash_of, home_of, insert, locate, shard_of

# A job's words. It expands the keys of shard SOURCE from NEXT up to END, by way of the buffer at BATCH.
SHARDS, SHARD_COUNT, SOURCE, NEXT, END, BATCH, POSITIONS, EDGES, OUT, OUT_ROOM, OUT_COUNT = range(11)
# The addresses of a state's flags and of where its edges start, by id.
NODE_FLAGS, EDGE_STARTS = 11, 12
BUCKET_COUNTS, MOST_SHARDS, JOB_WORDS = 16, 16, 64
BATCH_KEYS = 256


@kernel
def expand_next(env: Words, job: Words) -> int:
    """Puts some successors of the job's next state in its batch, and moves on once it has made them all.

    Out of fuel, it skips the rest of the job.
    """
    keys = pointer(pointer(job[SHARDS])[job[SOURCE] * SHARD_WORDS + KEYS])
    env[CURSOR], env[ROOM] = job[SOURCE] << INDEX_BITS | job[NEXT], BATCH_KEYS
    made = invoke(env[SUCCESSORS], env, offset(keys, job[NEXT] * env[KEY_WORDS]), job[BATCH])
    env[FUEL] |= peek(env, STOP)
    if env[FUEL] < 0:
        job[NEXT] = job[END]
        return 0
    if env[RESUME] == 0:
        job[NEXT] += 1
    return made


@kernel
def expand_all(env: Words, job: Words, width: int) -> None:
    batch, out, room, shards = pointer(job[BATCH]), pointer(job[OUT]), job[OUT_ROOM], job[SHARD_COUNT]
    counts, fullest = offset(job, BUCKET_COUNTS), 0
    for shard in range(shards):
        counts[shard] = 0
    while job[NEXT] < job[END] and fullest + BATCH_KEYS <= room:
        made = expand_next(env, job)
        job[EDGES] += made
        for index in range(made):
            shard = shard_of(hash_of(offset(batch, index * width), width), shards)
            for word in range(width):
                out[(shard * room + counts[shard]) * width + word] = batch[index * width + word]
            counts[shard] += 1
            fullest = max(fullest, counts[shard])
        job[POSITIONS] += 1 if env[RESUME] == 0 and env[FLAGS] & AT_REST and env[FUEL] >= 0 else 0


@kernel
def expand(env: Words, job: Words) -> int:
    """Sorts successors into a bucket for each shard, until one is nearly full."""
    if env[KEY_WORDS] == 1:
        expand_all(env, job, 1)
    else:
        expand_all(env, job, env[KEY_WORDS])
    return 0


@kernel
def incoming(jobs: Words, shard: int) -> int:
    """How many keys wait in all jobs' buckets for a shard."""
    waiting = 0
    for source in range(jobs[SHARD_COUNT]):
        waiting += jobs[source * JOB_WORDS + BUCKET_COUNTS + shard]
    return waiting


@kernel
def absorb(jobs: Words, shard: int, width: int) -> int:
    """Inserts those keys. The shard must have room for them all."""
    for source in range(jobs[SHARD_COUNT]):
        job = offset(jobs, source * JOB_WORDS)
        bucket = offset(pointer(job[OUT]), shard * job[OUT_ROOM] * width)
        insert(offset(pointer(job[SHARDS]), shard * SHARD_WORDS), bucket, job[BUCKET_COUNTS + shard], width)
    return 0


@kernel
def admit(jobs: Words, key: Words, width: int) -> int:
    """Puts the first key of a search in its bucket."""
    shard = shard_of(hash_of(key, width), jobs[SHARD_COUNT])
    for word in range(width):
        pointer(jobs[OUT])[shard * jobs[OUT_ROOM] * width + word] = key[word]
    jobs[BUCKET_COUNTS + shard] = 1
    return 0


@kernel
def find_parent(env: Words, job: Words, child: Words) -> int:
    """The index of the first of the job's states that has that successor, or -1."""
    batch, width = pointer(job[BATCH]), env[KEY_WORDS]
    while job[NEXT] < job[END]:
        parent = job[NEXT]
        for index in range(expand_next(env, job)):
            different = 0
            for word in range(width):
                different |= batch[index * width + word] ^ child[word]
            if different == 0:
                env[RESUME] = 0
                return parent
    return -1


@kernel
def link(env: Words, job: Words) -> int:
    """Lists each state's flags and the ids of its successors, which go to `OUT` from `OUT_COUNT` on."""
    batch, width, shards = pointer(job[BATCH]), env[KEY_WORDS], pointer(job[SHARDS])
    while job[NEXT] < job[END]:
        node = shards[job[SOURCE] * SHARD_WORDS + FIRST_ID] + job[NEXT]
        if env[RESUME] == 0:
            pointer(job[EDGE_STARTS])[node] = job[OUT_COUNT]
        made = expand_next(env, job)
        for index in range(made):
            mixed = hash_of(offset(batch, index * width), width)
            shard = offset(shards, shard_of(mixed, job[SHARD_COUNT]) * SHARD_WORDS)
            prefetch(pointer(shard[SLOTS]), home_of(mixed, shard[SLOT_COUNT]) >> 1)
        for index in range(made):
            key = offset(batch, index * width)
            mixed = hash_of(key, width)
            shard = offset(shards, shard_of(mixed, job[SHARD_COUNT]) * SHARD_WORDS)
            set_half(pointer(job[OUT]), job[OUT_COUNT] + index, shard[FIRST_ID] + locate(shard, key, width, mixed))
        job[OUT_COUNT] += made
        flags = pointer(job[NODE_FLAGS])
        set_half(flags, node, half(flags, node) | env[FLAGS])
    return 0
