"""Print the LLVM IR of a package of kernels: `python -m cardproof.solvers.native.translate PACKAGE`.

Numba translates each kernel alone, with its callees as external C functions, and the pieces are then linked. So no
function is compiled twice, kernels may call each other in circles, and the result needs nothing of Numba to run.
"""

import gc
import re
import sys
from collections.abc import Callable
from importlib import import_module
from types import FunctionType
from typing import Any, get_type_hints

import llvmlite.binding as llvm

from .words import PRIMITIVES, PRIMITIVES_IR, Words

numba: Any = import_module("numba")
Kernel = Callable[..., Any]


def translate(entries: list[Kernel]) -> str:
    """One module that exports `entries` under their own names."""
    linked = llvm.parse_assembly(PRIMITIVES_IR)
    reached = list(entries)
    for function in reached:
        callees = _callees(function)
        reached += [callee for callee in callees.values() if callee not in reached and callee not in PRIMITIVES]
        linked.link_in(_translate_one(function, callees))

    exported = {_symbol(entry): entry.__name__ for entry in entries}
    for defined in linked.functions:
        if defined.name in exported:
            defined.name = exported[defined.name]
        elif not defined.is_declaration:
            defined.linkage = "internal"
    for variable in linked.global_variables:
        if not variable.is_declaration:
            variable.linkage = "internal"
    return str(linked)


def _translate_one(function: Kernel, callees: dict[str, Kernel]) -> Any:
    externals = {}
    for name, callee in callees.items():
        externals[name] = numba.types.ExternalFunction(_symbol(callee), _signature(callee))
        llvm.add_symbol(_symbol(callee), 1)  # Numba links what it compiles; this copy is never run
    alone = FunctionType(function.__code__, function.__globals__ | externals)
    compiled = numba.cfunc(_signature(function), error_model="numpy", _nrt=False)(alone)
    # Once a body is inlined into its C wrapper, LLVM sees that it never raises, and drops the calls into Python.
    ir = compiled.inspect_llvm().replace(" noinline", " alwaysinline")
    ir = re.sub(rf"^declare .*@{re.escape(_symbol(function))}\(.*$", "", ir, flags=re.MULTILINE)  # if it calls itself
    return llvm.parse_assembly(ir.replace(compiled.native_name, _symbol(function)))


def _callees(function: Kernel) -> dict[str, Kernel]:
    named: dict[str, Any] = {name: function.__globals__.get(name) for name in function.__code__.co_names}
    return {name: value for name, value in named.items() if hasattr(value, "is_kernel") or value in PRIMITIVES}


def _symbol(function: Kernel) -> str:
    return f"kernel.{function.__name__}"


def _signature(function: Kernel) -> Any:
    types = numba.types
    # Numba cannot branch on a boolean that an external function returns.
    native = {int: types.int64, bool: types.int64, Words: types.CPointer(types.int64), type(None): types.void}
    hints = get_type_hints(function)
    return native[hints.pop("return")](*(native[hint] for hint in hints.values()))


if __name__ == "__main__":
    gc.disable()  # a short-lived process, in which collecting takes a tenth of the time
    package = import_module(sys.argv[1])
    sys.stdout.buffer.write(translate([getattr(package, name) for name in package.__all__]).encode())
