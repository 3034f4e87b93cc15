"""Turns Triton's syntax into MLIR's generic form, which any MLIR can parse."""

import functools
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import triton
from triton._C.libtriton import amd, ir, nvidia

from . import Refusal

# Triton has no switch for the generic form, but MLIR uses it for IR that does not verify. A
# module attribute without a dialect is such a fault. It sorts last, and is cut from the text.
_SPOILER = "zzz"
_ALIAS = re.compile(r"^(#(?!loc\d*\b)\w+) = (.*)\n", re.MULTILINE)
_STRING_OR_ALIAS = re.compile(r'"(?:[^"\\]|\\.)*"|#[a-z][\w.]*')


def new_context() -> Any:
    context = ir.context()
    # The compiler runs in a fork, which has none of the threads. Later releases start none.
    if hasattr(context, "disable_multithreading"):
        context.disable_multithreading()
    for dialects in (ir, nvidia, amd):
        dialects.load_dialects(context)
    return context


@contextmanager
def errors_into(path: Path) -> Iterator[None]:
    """Redirects standard error, to which Triton's C++ prints."""
    saved = os.dup(2)
    with path.open("wb") as file:
        os.dup2(file.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


@functools.cache
def _scratch(purpose: str, process: int) -> Path:
    """A file without a name, which goes with the process. To make a new one each time would take
    a server longer than most passes do."""
    with tempfile.TemporaryFile() as file:
        return Path(f"/proc/self/fd/{os.dup(file.fileno())}")


@contextmanager
def captured_errors() -> Iterator[Callable[[], str]]:
    """Gives what reads them, until the next are captured."""
    path = _scratch("errors", os.getpid())
    with errors_into(path):
        yield lambda: path.read_text(errors="replace")


def _write_out_aliases(text: str) -> str:
    """Another MLIR does not resolve them inside the types that it does not know."""
    values: dict[str, str] = {}

    def expand(part: str) -> str:
        return _STRING_OR_ALIAS.sub(lambda match: values.get(match[0], match[0]), part)

    for name, value in _ALIAS.findall(text):
        values[name] = expand(value)
    return expand(_ALIAS.sub("", text))


def _parse(text: str, name: str, context: Any) -> Any:
    path = _scratch("module", os.getpid())
    path.write_text(text, encoding="utf-8")
    try:
        with captured_errors() as errors:
            module = ir.parse_mlir_module(str(path), context)
    except RuntimeError as error:
        complaint = errors().replace(str(path), name)
        raise Refusal(f"Triton cannot parse '{name}':\n{complaint.strip()}") from error
    module.context = context
    return module


def from_generic(generic: str, context: Any) -> Any:
    if triton.__version__.startswith(("3.3", "3.4", "3.5")):
        generic = re.sub(r'(["#])amdg(?=[.<])', r"\1amdgpu", generic)
    return _parse(generic, "<module>", context)


def _spoil(module: Any, context: Any, show: Callable[[], str]) -> str:
    module.set_attr(_SPOILER, ir.builder(context).get_unit_attr())
    with captured_errors():
        body, end, rest = show().rpartition("\n})")
    rest = rest.replace(f" {{{_SPOILER}}}", "", 1).replace(f", {_SPOILER}}}", "}", 1)
    # Before 3.6, Triton's dialect for AMD had the name of one of MLIR's.
    return re.sub(r'(["#])amdgpu(?=[.<])', r"\1amdg", _write_out_aliases(body + end + rest))


def print_generic(module: Any, context: Any) -> str:
    """Without locations, if this release can. The module is of no more use afterwards."""
    return _spoil(module, context, getattr(module, "str_nodebug", module.str))


def to_generic(text: str, name: str, context: Any) -> str:
    """An op that states no location gets its line in `text`, in a file called `name`."""
    module = _parse(text, name, context)
    quoted = "".join(f"\\{byte:02X}" for byte in os.fsencode(name))
    path = _scratch("module", os.getpid())
    return _spoil(module, context, module.str).replace(f'"{path}"', f'"{quoted}"')


def with_attributes(generic: str, attributes: str) -> str:
    """Adds to the attributes of the module."""
    body, end, rest = generic.rpartition("\n})")
    if rest.startswith(" {"):
        return f"{body}{end} {{{attributes}, {rest[2:]}"
    return f"{body}{end} {{{attributes}}}{rest}"
