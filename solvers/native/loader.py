"""From LLVM IR to callable addresses, by way of the cache."""

from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from ...models.errors import InternalError
from . import cache


@dataclass(frozen=True)
class Library:
    """Loaded machine code. Its addresses are valid for as long as this object lives."""

    _engine: Any

    def address(self, function: str) -> int:
        """The address of an exported function, for `ctypes.CFUNCTYPE`."""
        if address := self._engine.get_function_address(function):
            return int(address)
        raise InternalError(f"the compiled code has no function {function!r}")


def load_kernels(package: ModuleType, on_compile: Callable[[], None] | None = None) -> Library:
    """The kernels that `package.__all__` names, as C functions of the same names."""

    def build() -> str:
        from .compiler import compile_kernels

        return compile_kernels(getattr(package, name) for name in package.__all__)

    return load_ir(package.__name__, build, on_compile)


def load_ir(key: str, build: Callable[[], str], on_compile: Callable[[], None] | None = None) -> Library:
    """Load the code of the IR that `build` returns, optimised for this processor.

    `key` must tell that IR from any other that the same cardproof can build. `on_compile` and then `build` are called
    only when the cache has no sound copy. The IR may call only its own functions and LLVM's intrinsics.
    """
    import llvmlite
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, cpu = llvm.get_process_triple(), llvm.get_host_cpu_name()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM can't list them on every platform
        features = ""
    machine = llvm.Target.from_triple(triple).create_target_machine(cpu=cpu, features=features, opt=3, jit=True)

    key = "\n".join([key, llvmlite.__version__, triple, cpu, features, cache.source_digest()])
    code = cache.read(key)
    if code is None:
        if on_compile:
            on_compile()
        code = _compile(build(), machine)
        cache.write(key, code)

    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return Library(engine)


def _compile(ir: str, machine: Any) -> bytes:
    import llvmlite.binding as llvm

    module = llvm.parse_assembly(ir)
    module.triple = machine.triple
    module.data_layout = str(machine.target_data)
    module.verify()
    # Loops over a few cards lose time, and take long to compile, when they are vectorised or unrolled.
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_unrolling = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    # An unresolved call would crash the process when the code is loaded or run.
    if outside := [f.name for f in module.functions if f.is_declaration and not f.name.startswith("llvm.")]:
        raise InternalError(f"the compiled code calls functions that it does not define: {', '.join(outside)}")
    return bytes(machine.emit_object(module))
