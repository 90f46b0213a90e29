"""From LLVM IR to callable addresses, by way of the cache."""

import ctypes
import threading
from collections.abc import Callable
from dataclasses import dataclass
from inspect import get_annotations
from typing import Any, ParamSpec

from ...models.errors import InternalError
from . import cache
from .kernel import Kernel
from .structs import Struct, ctype_of

P = ParamSpec("P")
# LLVM's level, and its threshold for inlining. Kernels are as fast with the first, which compiles 40% sooner.
_QUICK, _THOROUGH = (2, 75), (3, 250)


@dataclass(frozen=True)
class Library:
    """Loaded machine code. Its addresses are valid for as long as this object lives."""

    _engine: Any

    def address(self, function: str) -> int:
        if address := self._engine.get_function_address(function):
            return int(address)
        raise InternalError(f"the compiled code has no function {function!r}")

    def function(self, kernel: Kernel) -> Callable[..., int]:
        """The exported function that has this one's name and parameters."""
        *kinds, _ = map(ctype_of, get_annotations(kernel).values())
        kinds = [ctypes.POINTER(kind) if issubclass(kind, Struct) else kind for kind in kinds]
        return ctypes.CFUNCTYPE(ctypes.c_int64, *kinds)(self.address(kernel.__name__))


class Kernels:
    """Kernels that Python calls. They are compiled together, once a machine, and loaded once a process."""

    def __init__(self, *entries: Kernel, thorough: bool = False) -> None:
        self._entries, self._thorough, self._lock = entries, thorough, threading.Lock()
        self._functions: dict[Kernel, Callable[..., int]] = {}

    def load(self, on_compile: Callable[[], None] | None = None) -> None:
        with self._lock:
            if not self._functions:
                key = " ".join(f"{entry.__module__}.{entry.__name__}" for entry in self._entries)
                self._library = load_ir(key, self._build, on_compile, thorough=self._thorough)
                self._functions = {entry: self._library.function(entry) for entry in self._entries}

    def _build(self) -> str:
        from .compiler import compile_kernels

        return compile_kernels(self._entries)

    def address(self, kernel: Kernel) -> int:
        """For native code to `invoke`."""
        self.load()
        return self._library.address(kernel.__name__)

    def run(self, kernel: Callable[P, int | None], *args: P.args, **_: P.kwargs) -> int:
        """Calls the native form of a kernel. Other threads run meanwhile."""
        if not self._functions:
            self.load()
        return self._functions[kernel](*args)


def load_ir(
    key: str, build: Callable[[], str], on_compile: Callable[[], None] | None = None, *, thorough: bool = False
) -> Library:
    """Load the code of the IR that `build` returns, optimised for this processor.

    `key` must tell that IR from any other that the same cardproof can build. `on_compile` and then `build` are called
    only when the cache has no sound copy. The IR may call only its own functions and LLVM's intrinsics.
    """
    import llvmlite
    import llvmlite.binding as llvm

    level, inlining = _THOROUGH if thorough else _QUICK
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, cpu = llvm.get_process_triple(), llvm.get_host_cpu_name()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM can't list them on every platform
        features = ""
    machine = llvm.Target.from_triple(triple).create_target_machine(cpu=cpu, features=features, opt=level, jit=True)

    key = "\n".join([key, llvmlite.__version__, triple, cpu, features, cache.source_digest()])
    code = cache.read(key)
    if code is None:
        if on_compile:
            on_compile()
        code = _compile(build(), machine, level, inlining)
        cache.write(key, code)

    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return Library(engine)


def _compile(ir: str, machine: Any, level: int, inlining: int) -> bytes:
    import llvmlite.binding as llvm

    module = llvm.parse_assembly(ir)
    module.triple = machine.triple
    module.data_layout = str(machine.target_data)
    module.verify()
    # Loops over a few cards lose time, and take long to compile, when they are vectorised or unrolled.
    tuning = llvm.create_pipeline_tuning_options(speed_level=level)
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_unrolling = False
    tuning.inlining_threshold = inlining
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    # An unresolved call would crash the process when the code is loaded or run.
    if outside := [f.name for f in module.functions if f.is_declaration and not f.name.startswith("llvm.")]:
        raise InternalError(f"the compiled code calls functions that it does not define: {', '.join(outside)}")
    return bytes(machine.emit_object(module))
