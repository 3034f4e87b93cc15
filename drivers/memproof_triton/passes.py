"""The passes that the installed backend runs, and their names in its logs."""

import functools
import os
import re
from collections.abc import Callable
from typing import Any, NoReturn

from triton._C.libtriton import amd, ir, nvidia, passes
from triton.backends.compiler import GPUTarget
from triton.compiler.compiler import make_backend

from memproof_server import Failure

from .compilation import log_of, parse_options, run_manager, stages_of
from .dumps import split_log
from .generic import captured_errors, from_generic
from .installation import TARGETS

# Adds one pass, with its arguments, to a pass manager.
Adder = Callable[[Any], Any]
_EMPTY_KERNEL = "module { tt.func public @empty() { tt.return } }"
_TELLING = re.compile("error: |Assertion|UNREACHABLE|LLVM ERROR")
_PLACE = re.compile(r"^/proc/self/fd/\d+")
_NEXT = "\n// The next pass.\n"


class _Lowering(Exception):
    pass


def record_pipeline(target: str, given: dict[str, Any], context: Any) -> list[Adder]:
    """The passes that the installed backend runs before it lowers to LLVM."""
    adders: list[Adder] = []

    def record(add: Any, manager: Any, *arguments: Any) -> None:
        if add.__name__ == "add_to_llvmir":
            raise _Lowering
        adders.append(lambda other: add(other, *arguments))
        add(manager, *arguments)

    originals = [
        (group, name, add)
        for package in (passes, nvidia.passes, amd.passes)
        for group in vars(package).values()
        for name, add in getattr(group, "__dict__", {}).items()
        if name.startswith("add_")
    ]
    backend = make_backend(GPUTarget(*TARGETS[target][:3]))
    options = parse_options(backend, given)
    module = from_generic(_EMPTY_KERNEL, context)
    try:
        for group, name, add in originals:
            setattr(group, name, functools.partial(record, add))
        for stage in stages_of(backend, options).values():
            stage(module, {"target": backend.target, **vars(options)})
    except _Lowering:
        pass
    finally:
        for group, name, add in originals:
            setattr(group, name, add)
    return adders


def run_pass(add: Adder, module: Any) -> None:
    manager = ir.pass_manager(module.context)
    add(manager)
    run_manager(manager, module)


def name_passes(adders: list[Adder], context: Any) -> list[str]:
    """Only a log tells what a pass is called."""

    def work() -> NoReturn:
        try:
            module = from_generic(_EMPTY_KERNEL, context)
            for add in adders:
                os.write(2, _NEXT.encode())
                manager = ir.pass_manager(context)
                manager.enable_debug()
                add(manager)
                run_manager(manager, module)
        finally:
            os._exit(0)

    logs = log_of(work, is_buffered=False)[1].split(_NEXT)[1:]
    return [next((dump.name for dump in split_log(log)), "(unnamed)") for log in logs]


def run_passes(steps: list[Callable[[Any], None]], module: Any) -> None:
    try:
        with captured_errors() as errors:
            for step in steps:
                step(module)
    except RuntimeError as error:
        # Triton catches a signal as it does a failure, and then prints the whole module.
        said = "\n".join(
            _PLACE.sub("<module>", line) for line in errors().splitlines()
            if _TELLING.search(line) and "Failures have been detected" not in line
        )
        if "error: " not in said or "Assertion" in said:
            raise Failure("crash", said or "it failed without a diagnostic") from error
        with captured_errors():
            is_valid = module.verify()
        raise Failure("refused" if is_valid else "invalid", said) from error
