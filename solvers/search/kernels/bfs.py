"""Breadth-first search over a hash table in shards.

A key's hash picks its shard. Threads first expand shards into buckets, and then each shard takes in its own buckets.
So there are no locks, and the result does not depend on the number of threads.
"""

from typing import Annotated

from ...codegen.interface import must_stop, unpack
from ...native.kernel import copy_words, inline_kernel, invoke, kernel, offset
from ...native.loader import Kernels
from ...native.structs import Array, Halves, Words, struct
from ..hash_table import HashTable, add_all, hash_of, index_at, prefetch_slot, slot_of
from .expansion import AT_REST, FOUND, Expansion

MOST_SHARDS, BATCH_KEYS = 16, 256
# A cursor has a state's shard above its index there.
INDEX_BITS = 26


@struct
class Shard(Expansion):
    """Some of the states, and the work of expanding those from `next` up to `end`."""

    number: int
    shard_count: int
    table: HashTable
    next: int
    end: int
    state: Words
    batch: Words
    buckets: Words  # `bucket_room` keys for each shard
    bucket_room: int
    bucket_counts: Annotated[Words, MOST_SHARDS]
    positions: int
    edges: int
    # In the graph, states and edges are numbered shard after shard.
    first_id: int
    next_edge: int


@kernel
def shard_of(shard: Shard, key: Words, width: int) -> int:
    return hash_of(key, width) & shard.shard_count - 1


@kernel
def expand_next(shard: Shard) -> int:
    """Puts some successors of the next state in the batch, and moves on once it has made them all.

    Out of fuel, it skips to the end.
    """
    shard.cursor, shard.room = shard.number << INDEX_BITS | shard.next, BATCH_KEYS
    unpack(shard, offset(shard.table.keys, shard.next * shard.key_words), shard.state)
    made = invoke(shard.functions.inlined_kernel, shard, shard.state, shard.batch)
    if must_stop(shard):
        shard.next = shard.end
        return 0
    shard.next += shard.resume == 0
    return made


@inline_kernel
def put_in_bucket(shard: Shard, key: Words, width: int) -> int:
    """Returns how many keys that bucket then has."""
    target = shard_of(shard, key, width)
    copy_words(key, offset(shard.buckets, (target * shard.bucket_room + shard.bucket_counts[target]) * width), width)
    shard.bucket_counts[target] += 1
    return shard.bucket_counts[target]


@inline_kernel
def expand_with(shard: Shard, width: int) -> None:
    fullest, batch = 0, shard.batch
    while shard.next < shard.end and fullest + BATCH_KEYS <= shard.bucket_room:
        made = expand_next(shard)
        shard.edges += made
        for index in range(made):
            fullest = max(fullest, put_in_bucket(shard, offset(batch, index * width), width))
        shard.positions += 1 if shard.flags & AT_REST and shard.fuel >= 0 else 0


@kernel
def expand(shard: Shard) -> None:
    """Expands states until one of the shard's buckets is nearly full."""
    if shard.key_words == 1:  # a constant lets the compiler drop the loops over a key's words
        expand_with(shard, 1)
    else:
        expand_with(shard, shard.key_words)


@kernel
def incoming(shards: Array[Shard], target: int) -> int:
    """How many keys wait in buckets for a shard."""
    waiting = 0
    for source in range(shards[0].shard_count):
        waiting += shards[source].bucket_counts[target]
    return waiting


@kernel
def absorb(shards: Array[Shard], target: int) -> None:
    """Adds those keys to the shard, which must have room for them all."""
    table, width = shards[target].table, shards[target].key_words
    for number in range(shards[0].shard_count):
        source = shards[number]
        bucket = offset(source.buckets, target * source.bucket_room * width)
        if width == 1:
            add_all(table, bucket, source.bucket_counts[target], 1)
        else:
            add_all(table, bucket, source.bucket_counts[target], width)
        source.bucket_counts[target] = 0


@kernel
def find_parent(shard: Shard) -> int:
    """The index of the first state, from `next` on, that has an edge to the `wanted` key; or -1."""
    while shard.next < shard.end:
        if expand_next(shard) == FOUND:
            return shard.next - 1
    return -1


@kernel
def link(shard: Shard, shards: Array[Shard], starts: Words, targets: Halves, flags: Halves) -> None:
    """Writes each state's flags and edges into the graph, which is in compressed sparse row form."""
    width = shard.key_words
    while shard.next < shard.end:
        node = shard.first_id + shard.next
        if shard.resume == 0:
            starts[node] = shard.next_edge
        made = expand_next(shard)
        for index in range(made):
            key = offset(shard.batch, index * width)
            prefetch_slot(shards[shard_of(shard, key, width)].table, key, width)
        for index in range(made):
            key = offset(shard.batch, index * width)
            home = shards[shard_of(shard, key, width)]
            at = slot_of(home.table, key, width, width, hash_of(key, width))
            targets[shard.next_edge + index] = home.first_id + index_at(home.table, at)
        shard.next_edge += made
        flags[node] |= shard.flags


KERNELS = Kernels(put_in_bucket, expand, incoming, absorb, find_parent, link)
