"""Runs Triton's real pipeline on one kernel, up to its lowering to LLVM, and keeps each step."""

import ctypes
import functools
import inspect
import os
import signal
import tempfile
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

import triton.backends.compiler
from triton._C.libtriton import amd, ir, nvidia, passes
from triton.compiler.compiler import make_backend

from . import Refusal
from .dumps import NO_BARRIERS_YET, split_log, without_locations
from .generic import errors_into, new_context, to_generic, with_attributes

# Triton inserts barriers within its lowering, so no log has a name for that step.
MEMBAR = "membar"
_PTX_VERSION = 84


@dataclass
class Form:
    """The kernel as one pass leaves it."""

    name: str
    text: str
    generic: str


@dataclass
class Compilation:
    # The first is the front end's. Each other differs from the one before.
    forms: list[Form] = field(default_factory=list)
    # The pass in which the compiler stopped, how, and what it said.
    failure: dict[str, str] | None = None
    shared_bytes: int = 0
    # Those that are not the backend's defaults.
    options: dict[str, Any] = field(default_factory=dict)


def call(function: Any, **available: Any) -> Any:
    """Releases differ in which of these they take."""
    wanted = inspect.signature(function).parameters
    return function(**{name: value for name, value in available.items() if name in wanted})


def run_manager(manager: Any, module: Any) -> None:
    takes_tag = "str" in manager.run.__doc__.splitlines()[0]
    manager.run(module, *["memproof"] * takes_tag)


def insert_barriers(module: Any) -> None:
    """Python can do that only for the allocation that no backend has tuned, so the offsets have
    to be those of that one."""
    manager = ir.pass_manager(module.context)
    passes.ttgpuir.add_allocate_shared_memory(manager)
    run_manager(manager, module)
    allocation = passes.analysis.allocation(module)
    passes.analysis.membar(allocation).run()


def parse_options(backend: Any, given: dict[str, Any]) -> Any:
    # Or Triton asks the assembler for it, which need not be there.
    if backend.target.backend == "cuda" and not given.get("ptx_version"):
        given = {**given, "ptx_version": _PTX_VERSION}
    return backend.parse_options(given)


def stages_of(backend: Any, options: Any, language: Any = None) -> dict[str, Any]:
    stages: dict[str, Any] = {}
    if language is None and hasattr(triton.backends.compiler, "Language"):
        language = triton.backends.compiler.Language.TRITON
    call(backend.add_stages, stages=stages, options=options, language=language)
    return stages


def _run_stages(module: Any, stages: dict[str, Any], metadata: dict[str, Any]) -> NoReturn:
    """Ends the process. The last two dumps go to standard error."""
    context = module.context

    def dump(name: str) -> None:
        header = f"// -----// IR Dump Before {name} ({name}) //----- //"
        with open(2, "w", encoding="utf-8", closefd=False) as log:
            print(header, module.str(), sep="\n", file=log)

    def stop(manager: Any, *_: Any) -> None:
        run_manager(manager, module)
        dump(MEMBAR)
        insert_barriers(module)
        dump("end")
        # C's exit flushes Triton's log, and runs nothing of the script's.
        ctypes.CDLL(None).exit(0)

    for backend in (nvidia, amd):
        backend.passes.ttgpuir.add_to_llvmir = stop
    try:
        for stage in stages.values():
            module = stage(module, metadata)
            module.context = context
    except BaseException as error:
        os.write(2, "".join(traceback.format_exception_only(type(error), error)).encode())
    os._exit(1)


def log_of(work: Callable[[], NoReturn], is_buffered: bool) -> tuple[int, str]:
    """Runs `work` in a fork, since a pass may crash. Gives its status and its dumps."""
    with tempfile.TemporaryDirectory() as folder:
        dumps, errors = Path(folder, "dumps"), Path(folder, "errors")
        dumps.touch()
        with errors_into(errors):
            child = os.fork()
            if child == 0:
                os.environ["MLIR_ENABLE_DUMP"] = "1"
                os.environ["MLIR_DUMP_PATH"] = str(dumps) if is_buffered else ""
                work()
        status = os.waitpid(child, 0)[1]
        return status, "".join(path.read_text("utf-8", "replace") for path in (dumps, errors))


def _describe_failure(status: int, log: str) -> dict[str, str]:
    lines = log.rpartition("// -----// IR Dump Before")[2].splitlines()
    said = [line for line in lines if "rror" in line or "Assertion" in line]
    if os.WIFSIGNALED(status):
        said.append(f"the compiler died: {signal.strsignal(os.WTERMSIG(status))}")
    kind = "crash" if os.WIFSIGNALED(status) else "failure"
    return {"kind": kind, "message": "\n".join(said) or "the compiler gave up"}


def compile_kernel(source: Any, target: Any, given: dict[str, Any]) -> Compilation:
    """An error of the front end is raised, as the script may expect it."""
    backend = make_backend(target)
    options = parse_options(backend, given)
    context = new_context()
    module = call(
        source.make_ir,
        target=target,
        options=options,
        codegen_fns=call(backend.get_codegen_implementation, options=options),
        module_map=backend.get_module_map(),
        context=context,
    )
    module.context = context
    stages = stages_of(backend, options, getattr(source, "language", None))

    work = functools.partial(_run_stages, module, stages, {"target": target, **vars(options)})
    status, log = log_of(work, is_buffered=True)
    # A buffer is much faster, but a failure loses the end of it.
    if status != 0:
        status, log = log_of(work, is_buffered=False)

    usual = vars(parse_options(backend, {}))
    result = Compilation(options={
        name: value for name, value in vars(options).items()
        if isinstance(value, (int, str)) and value != usual[name]
    })
    name, previous = "", None
    for dump in split_log(log):
        bare = without_locations(dump.text).strip()
        # Barriers that are missing matter from here on, even if none was inserted.
        if bare != previous or (name == MEMBAR and "allocation.offset" in bare):
            try:
                generic = to_generic(dump.text, f"<after {name}>", context)
            except Refusal as refusal:
                result.failure = {"pass": name, "kind": "unreadable", "message": str(refusal)}
                return result
            barriers = "memproof.barriers = true" if name == MEMBAR else NO_BARRIERS_YET
            result.forms.append(Form(name, dump.text, with_attributes(generic, barriers)))
        name, previous = dump.name, bare
    if status != 0:
        is_in_pass = os.WIFSIGNALED(status) or "PassManager::run failed" in log
        result.failure = {"pass": name if is_in_pass else "(between passes)",
                          **_describe_failure(status, log)}
    elif previous and "ttg.shared = " in previous:
        result.shared_bytes = int(previous.partition("ttg.shared = ")[2].split()[0])
    return result
