"""Compiling, caching and loading machine code."""

import ctypes
import random

import pytest

from cardproof.models import InternalError
from cardproof.solvers.native import load_ir, words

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


@pytest.mark.parametrize("primitive", [words.count, words.lowest, words.scramble])
def test_a_primitive_means_the_same_compiled(primitive):
    library, chance = load_ir("primitives", lambda: words.PRIMITIVES_IR), random.Random(1)
    compiled = ONE_TO_ONE(library.address(f"kernel.{primitive.__name__}"))
    for value in [0, 1, 2**63 - 1, *(chance.getrandbits(63) << shift & 2**63 - 1 for shift in range(60))]:
        assert compiled(value) == primitive(value)
