"""Triton's passes, by the names in its logs, as a server in the sense of `memproof --server`."""

import functools
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from triton._C.libtriton import amd, ir, nvidia, passes
from triton.backends.compiler import GPUTarget
from triton.compiler.compiler import make_backend

from . import Refusal
from .compilation import MEMBAR, insert_barriers, log_of, parse_options, run_manager, stages_of
from .dumps import NO_BARRIERS_YET, split_log, without_locations
from .generic import errors_into, from_generic, new_context, to_generic, with_attributes
from .installation import TARGETS

# Adds one pass, with its arguments, to a pass manager.
Adder = Callable[[Any], Any]
_EMPTY_KERNEL = "module { tt.func public @empty() { tt.return } }"
_NEXT = "\n// The next pass.\n"


class _Lowering(Exception):
    pass


def _record_pipeline(target: str, given: dict[str, Any], context: Any) -> list[Adder]:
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


def _run(add: Adder, module: Any) -> None:
    manager = ir.pass_manager(module.context)
    add(manager)
    run_manager(manager, module)


def _name_passes(adders: list[Adder], context: Any) -> dict[str, Adder]:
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

    named: dict[str, Adder] = {}
    for add, log in zip(adders, log_of(work, is_buffered=False)[1].split(_NEXT)[1:]):
        for dump in split_log(log)[:1]:
            named.setdefault(dump.name, add)
    return named


class Passes:
    def __init__(self, names: list[str], target: str, options: dict[str, Any]) -> None:
        self.context = new_context()
        known: dict[str, Callable[[Any], None]] = {
            name: functools.partial(_run, add)
            for name, add in _name_passes(
                _record_pipeline(target, options, self.context), self.context
            ).items()
        }
        known[MEMBAR] = insert_barriers
        for name in names:
            if name not in known:
                listed = ", ".join(known)
                raise Refusal(f"for {target}, Triton has no pass '{name}'; it has {listed}")
        self.steps = [known[name] for name in names]
        self.inserts_barriers = MEMBAR in names

    def apply(self, generic: str) -> str:
        """Gives Triton's syntax."""
        module = from_generic(generic, self.context)
        with tempfile.TemporaryDirectory() as folder:
            errors = Path(folder, "errors")
            try:
                with errors_into(errors):
                    for step in self.steps:
                        step(module)
            except RuntimeError as error:
                raise Refusal(errors.read_text(errors="replace") or str(error)) from error
        return without_locations(module.str())

    def reply(self, request: str) -> str:
        generic = to_generic(self.apply(request), "<module>", self.context)
        generic = without_locations(generic)
        if not self.inserts_barriers:
            return generic
        stated = "memproof.barriers = true"
        if NO_BARRIERS_YET in generic or stated in generic:
            return generic.replace(NO_BARRIERS_YET, stated)
        return with_attributes(generic, stated)


def serve(passes: Passes) -> None:
    def send(word: str, text: str = "") -> None:
        data = text.encode()
        sys.stdout.buffer.write(f"{word} {len(data)}\n".encode() + data)
        sys.stdout.buffer.flush()

    send("ready")
    while header := sys.stdin.buffer.readline():
        request = sys.stdin.buffer.read(int(header.split()[1])).decode()
        try:
            send("module", passes.reply(request))
        except Refusal as refusal:
            send("refused", str(refusal))


def in_own_syntax(generic: str) -> str:
    return without_locations(from_generic(generic, new_context()).str())
