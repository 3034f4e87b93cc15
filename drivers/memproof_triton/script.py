"""Runs the user's script, with kernels that record their launches and compute nothing."""

import functools
import json
import multiprocessing.context
import os
import runpy
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import triton

from .compilation import compile_kernel
from .generic import with_attributes
from .installation import TARGETS
from .launch import Launch, Unsupported
from .stale import Staleness, written_arguments
from .standins import keep_tensors_on_cpu, stand_in_for_gpu

Emit = Callable[[dict[str, Any]], None]
_MOST_BYTES_IN_STEPS = 4096
_MOST_CUDA_ROWS = 65535
_PACKAGE = str(Path(__file__).parent)


class Recorder:
    def __init__(self, emit: Emit, staleness: Staleness) -> None:
        self.emit = emit
        self.staleness = staleness
        self.seen: set[Any] = set()

    def record(self, kernel: "Kernel", grid: Sequence[int], values: Sequence[Any]) -> None:
        # Triton starts no empty grid.
        if min(grid) <= 0:
            return
        if kernel.is_for_cuda and max(grid[1:]) > _MOST_CUDA_ROWS:
            raise RuntimeError(f"CUDA starts no grid whose y or z is above {_MOST_CUDA_ROWS}")
        record: dict[str, Any] = {"kernel": kernel.name, "grid": [int(size) for size in grid]}
        try:
            launch = Launch.of(grid, kernel.signature, values)
        except Unsupported as reason:
            if self._is_new(kernel, str(reason)):
                self.emit({**record, "unsupported": str(reason)})
            return
        data, attribute = launch.data(), launch.attribute({})
        launch.mark_written(set(launch.pointers) if kernel.written is None else kernel.written)
        is_new = self._is_new(kernel, attribute)
        has_new_data = bool(data) and self._is_new(kernel, attribute, hash((*data.items(),)))
        if not is_new and not has_new_data:
            return
        forms = kernel.compilation.forms
        if forms:
            record["alone"] = with_attributes(forms[0].generic, launch.attribute(data))
        # Each step has a copy, and only small tables, such as of lengths, help its proof.
        small = {at: cells for at, cells in data.items() if len(cells) <= _MOST_BYTES_IN_STEPS}
        attribute = launch.attribute(small)
        record["steps"] = [
            {"pass": form.name, "text": form.text, "ir": with_attributes(form.generic, attribute)}
            for form in forms
        ]
        record["revealed_by"] = self.staleness.revealed_by
        record |= {"arguments": len(launch.arguments), "pointers": launch.pointers}
        record["compiled_with"] = json.dumps(kernel.compilation.options)
        self.emit({**record, "options": kernel.summary, "failure": kernel.compilation.failure})

    def _is_new(self, *key: Any) -> bool:
        is_new = key not in self.seen
        self.seen.add(key)
        return is_new


class Kernel:
    """Stands in for Triton's CompiledKernel."""

    function = packed_metadata = None
    n_regs, n_spills = 32, 0

    def __init__(self, recorder: Recorder, source: Any, target: Any, options: Any, **_: Any):
        self.recorder = recorder
        self.name = source.name
        self.signature = source.signature
        self.compilation = compile_kernel(source, target, dict(options))
        self.is_for_cuda = target.backend == "cuda"
        # By the end of TTIR, calls have been inlined.
        forms = [form for form in self.compilation.forms if "ttg.num-warps" not in form.text]
        self.written = written_arguments(forms[-1].generic) if forms else None
        shared = self.compilation.shared_bytes
        self.metadata = SimpleNamespace(**{**options, "shared": shared, "name": self.name})
        self.asm = dict.fromkeys(("ttir", "ttgir", "llir", "ptx", "cubin", "amdgcn"), "")
        names = source.fn.arg_names
        chosen = {names[path[0]]: value for path, value in source.constants.items()}
        chosen |= {name: options[name] for name in ("num_warps", "num_stages")}
        self.summary = ", ".join(
            f"{name}={value}" for name, value in chosen.items() if isinstance(value, (int, str))
        )

    def _init_handles(self) -> None:
        pass

    def launch_metadata(self, *_: Any) -> None:
        pass

    def run(self, *arguments: Any) -> None:
        # After the grid come the stream, the function, two kinds of metadata and two hooks.
        self.recorder.record(self, arguments[:3], arguments[9:])

    def __getitem__(self, grid: Sequence[int]) -> Callable[..., None]:
        return lambda *values, **_: self.recorder.record(self, (*grid, 1, 1)[:3], values)


def _describe(error: BaseException, script: str) -> str:
    """The last line of the user's own code, and the exception."""
    folder = str(Path(script).parent)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename.startswith(folder + os.sep)]
    own = [frame for frame in own if not frame.filename.startswith((sys.prefix, _PACKAGE))]
    place = f"{own[-1].filename}:{own[-1].lineno}: " if own else ""
    return place + "".join(traceback.format_exception_only(type(error), error)).strip()


def _report_other_processes(emit: Emit) -> None:
    """Only a fork has our stand-ins."""
    kind: Any
    for kind in (multiprocessing.context.SpawnProcess, multiprocessing.context.ForkServerProcess):

        def start(process: Any, original: Callable[[Any], None] = kind.start) -> None:
            emit({"gap": "the script started another process, whose launches were not checked"})
            original(process)

        kind.start = start


def run_script(script: str, arguments: list[str], target: str, emit: Emit) -> None:
    """Its threads and its handlers for the exit may launch kernels after this has returned."""

    def report_end(error: BaseException, what: str = "the script") -> None:
        emit({"gap": f"{what} ended early, so later launches were not checked. Kernels do not "
                     f"run, so it may have failed on their results: {_describe(error, script)}"})

    staleness = Staleness()
    stand_in_for_gpu(TARGETS[target])
    keep_tensors_on_cpu(staleness)
    triton.compiler.compile = functools.partial(Kernel, Recorder(emit, staleness))
    threading.excepthook = lambda end: report_end(end.exc_value or end.exc_type(), "a thread")
    _report_other_processes(emit)
    emit({"started": True})

    script = os.path.abspath(script)
    sys.argv = [script, *arguments]
    sys.path[0] = str(Path(script).parent)
    try:
        runpy.run_path(script, run_name="__main__")
    except SystemExit as stop:
        if stop.code not in (None, 0) or staleness.has_steered_script:
            report_end(stop)
    except Exception as error:
        report_end(error)
