"""Compiling, caching and loading machine code."""

import ctypes
import itertools
import os
import weakref
from typing import Annotated

import pytest

from cardproof.models import InternalError
from cardproof.solvers import native
from cardproof.solvers.native.compiler import compile_kernels
from cardproof.solvers.native.kernel import count, kernel, lanes, lowest, offset, peek, scramble, view
from cardproof.solvers.native.loader import Kernels, load_ir
from cardproof.solvers.native.structs import Array, Half, Halves, Struct, Words, allocate, struct

IR = "define i64 @double(i64 %x) {\n %y = add i64 %x, %x\n ret i64 %y\n}"
ONE_TO_ONE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)


@pytest.fixture(autouse=True)
def cache(monkeypatch, tmp_path):
    monkeypatch.setenv("CARDPROOF_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def compiles(key="double"):
    """Loads and runs the function, and says whether it had to be compiled."""
    calls = []
    library = load_ir(key, lambda: IR, lambda: calls.append(key))
    assert ONE_TO_ONE(library.address("double"))(21) == 42
    return bool(calls)


def test_code_is_compiled_once_for_each_key(cache):
    assert [compiles(), compiles(), compiles("other"), compiles()] == [True, False, True, False]
    assert len(list(cache.iterdir())) == 2


@pytest.mark.parametrize("damage", [lambda _: b"", lambda code: code[:-9], lambda code: code[:-1] + b"?"])
def test_damaged_code_is_rebuilt(cache, damage):
    compiles()
    (path,) = cache.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_a_cache_that_cannot_be_written_only_costs_time(cache):
    cache.write_text("a file, where the folder should be")
    assert [compiles(), compiles()] == [True, True]


def test_a_missing_function_is_an_error_and_not_a_crash():
    with pytest.raises(InternalError, match="triple"):
        load_ir("double", lambda: IR).address("triple")
    with pytest.raises(InternalError, match="elsewhere"):
        load_ir("calls", lambda: "declare void @elsewhere()\ndefine void @f() {\n call void @elsewhere()\n ret void\n}")


def test_the_cache_keeps_what_was_used_last(cache, monkeypatch):
    compiles("old"), compiles("unused")
    for age, path in enumerate(sorted(cache.iterdir())):
        os.utime(path, (age, age))
    monkeypatch.setattr(native.cache, "MOST_BYTES", sum(path.stat().st_size for path in cache.iterdir()))
    (cache / "notes.code").write_text("not ours")
    assert [compiles("old"), compiles("new"), compiles("old"), compiles("unused")] == [False, True, False, True]
    assert (cache / "notes.code").exists()


def test_an_edit_to_any_source_file_makes_new_keys(tmp_path, monkeypatch):
    (edited := tmp_path / "models" / "interpreter" / "machine.py").parent.mkdir(parents=True)
    monkeypatch.setattr(native.cache, "__file__", str(tmp_path / "solvers" / "native" / "cache.py"))
    monkeypatch.setattr(native.cache, "source_digest", native.cache.source_digest.__wrapped__)
    for steps in 1000, 2000:
        edited.write_text(f"MOST_FORCED_STEPS = {steps}")
        assert [compiles(), compiles()] == [True, False]


LIMIT = 7


@kernel
def operators(a: int, b: int) -> int:
    total = a // (b or 3) + 3 * (a % (b or -5)) + (a >> 2) - (~b << 1) + (a & b ^ 9 | 4) + (a and b) + (not a)
    total += min(a, b, LIMIT) * max(a, -b) + (a < b <= LIMIT) + 2 * (a in (1, b, -2)) + (a if a != b else -1)
    return total


@kernel
def loops(a: int, b: int) -> int:
    total = index = 0
    for index in range(a, b, 2 if a < b else -3):
        if index % 4 == 0:
            continue
        elif index > LIMIT:
            break
        total += index
    for each in (a, 5, b):
        total, a = total * 3 + each, total
    while b > 0 and total:
        b -= 1
        total += loops(0, b // 4)
    return total + a + index


@kernel
def primitives(a: int, b: int) -> int:
    return scramble(a & 255 << 4) ^ count(b & 1023) ^ lowest(a & 60)


@pytest.mark.parametrize("function", [operators, loops, primitives])
def test_a_kernel_means_the_same_compiled(function):
    kernels, pairs = Kernels(function), list(itertools.product(range(-11, 12), repeat=2))
    assert [kernels.run(function, *pair) for pair in pairs] == [function(*pair) for pair in pairs]


@struct
class Pair(Struct):
    left: int
    right: int


@struct
class Record(Pair):
    one: Pair
    pairs: Annotated[Array[Pair], 3]
    words: Words
    halves: Halves
    unset: Words


@kernel
def second_pair(words: Words) -> Pair:
    return view(Pair, offset(words, 2))


@kernel
def stir(record: Record, number: int) -> int:
    record.left, record.one.right = number, peek(record.right) + 1
    for index in range(3):
        record.pairs[index] = record.one
        record.one.left += index + 1
        record.halves[index] = (1 << 32) - 1 - index
    second_pair(record.words).right = record.halves[2] + 5
    record.words = offset(record.words, 1)
    return 0 if record.unset else record.words[2] + record.pairs[2].left


def test_a_kernel_treats_structs_and_arrays_as_python_does():
    def outcome(run):
        words, halves = allocate(int, 5), allocate(Half, 4)
        record = Record(right=4, words=words, halves=halves)
        return run(record, 9), bytes(record)[: Record.words.offset], words[:], halves[:]

    assert outcome(lambda *args: Kernels(stir).run(stir, *args)) == outcome(stir)
    assert outcome(stir)[0] == (1 << 32) + 5


def test_a_struct_keeps_alive_all_that_it_points_to():
    @struct
    class Base(Struct):
        first: Words

    @struct
    class Derived(Base):
        second: Words

    owner = Derived()
    owner.first, owner.second = (first := allocate(int, 1)), allocate(int, 1)
    alive = weakref.ref(first)
    del first
    assert alive() is not None


@kernel
def halved(a: int) -> int:
    return a / 2


def test_what_a_kernel_cannot_use_is_named_at_its_line():
    with pytest.raises(InternalError, match=rf"test_native.py:{halved.__code__.co_firstlineno + 2}: .* `a / 2`"):
        compile_kernels([halved])


@kernel
def square_each(items: Halves, length: int) -> None:
    for lane in lanes(length):
        items[lane] *= items[lane]


@pytest.mark.parametrize("length", [0, 3, 37])
def test_a_loop_over_lanes_covers_just_its_range(length):
    items = (ctypes.c_uint32 * 40)(*range(40))
    Kernels(square_each).run(square_each, items, length)
    assert items[:] == [item * item if item < length else item for item in range(40)]
