"""Stops cutile-python's pipeline after any pass from the ordering of tokens on.

It cannot resume from its IR, so each step compiles the kernel again, without the later passes.
"""

import functools
import io
import linecache
import traceback
from collections.abc import Callable
from typing import Any

import cuda.tile as ct
from cuda.tile import _compile, compilation

from memproof_server import Failure

_FIRST = "token_order_pass"
_FILE = "before.py"
_EMPTY_KERNEL = """
import cuda.tile as ct
from cuda.tile import compilation

@ct.kernel
def kernel():
    pass

SIGNATURE = compilation.KernelSignature([], compilation.CallingConvention.cutile_python_v2())
"""


def _outline(block: Any) -> list[Any]:
    """Enough to tell whether a pass has added, removed or moved an op."""
    return [(type(op), [var.name for var in op.result_vars], *map(_outline, op.nested_blocks))
            for op in block]


class Compiler:
    def __init__(self) -> None:
        # Of the compilation that is under way: its last step, and the steps so far.
        self._last: int | None = None
        self._ran: list[str] = []
        self._changing: list[bool] = []
        # What the whole pipeline has made of the latest kernel.
        self._source = ""
        self._whole: bytes | Failure = b""
        self._changed: list[bool] = []
        for name, value in list(vars(_compile).items()):
            if getattr(value, "__module__", "").startswith("cuda.tile._passes."):
                if not isinstance(value, type) and not name.startswith("check_"):
                    setattr(_compile, name, functools.partial(self._watch, name, value))
        self._export(_EMPTY_KERNEL, None)
        if not self._ran:
            raise AttributeError(f"it has no {_FIRST}")
        self.steps = list(self._ran)

    def _watch(self, name: str, run: Callable[..., Any], *arguments: Any, **named: Any) -> Any:
        if not self._ran and name != _FIRST:
            return run(*arguments, **named)
        if self._last is not None:
            self._ran.append(name)
            return run(*arguments, **named) if len(self._ran) <= self._last + 1 else None
        self._ran.append(name)
        before = _outline(arguments[0])
        result = run(*arguments, **named)
        self._changing.append(_outline(arguments[0]) != before)
        return result

    def _export(self, source: str, last: int | None) -> bytes:
        self._last, self._ran, self._changing = last, [], []
        # The front end reads the source of a function back.
        linecache.cache[_FILE] = (len(source), None, source.splitlines(keepends=True), _FILE)
        names: dict[str, Any] = {}
        exec(compile(source, _FILE, "exec"), names)
        out = io.BytesIO()
        compilation.export_kernel(names["kernel"], [names["SIGNATURE"]], out,
                                  output_format="tileir_bytecode", bytecode_version="13.3")
        return out.getvalue()

    def _attempt(self, source: str, last: int | None) -> bytes | Failure:
        try:
            return self._export(source, last)
        except Exception as error:
            if isinstance(error, ct.TileError) and not isinstance(error, ct.TileInternalError):
                return Failure("refused", f"error: {error}")
            place = traceback.extract_tb(error.__traceback__)[-1].name
            return Failure("invalid", f"error: {type(error).__name__} in {place}\n{error}")

    def compile(self, source: str, step: int) -> bytes:
        if source != self._source:
            self._source, self._whole = source, self._attempt(source, None)
            self._changed = self._changing
        is_known = len(self._changed) == len(self.steps)
        if is_known and step != 0 and not self._changed[step]:
            return b""
        is_whole = is_known and not any(self._changed[step + 1:])
        result = self._whole if is_whole else self._attempt(source, step)
        if isinstance(result, Failure):
            raise result
        return result
