"""Lets a script that was written for a GPU reach its launches on the CPU."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

import torch
import triton
import triton.runtime.interpreter
import triton.testing
from torch.overrides import TorchFunctionMode
from triton.backends.compiler import GPUTarget

from .installation import Target
from .stale import Staleness

_MEMORY = 80 << 30


def _ignore(*_: Any, **__: Any) -> None:
    pass


def _constant(value: Any) -> Callable[..., Any]:
    return lambda *_, **__: value


def _on_cpu(value: Any) -> Any:
    is_gpu = isinstance(value, (str, torch.device)) and str(value).split(":")[0] == "cuda"
    return torch.device("cpu") if is_gpu else value


class TensorsOnCpu(TorchFunctionMode):  # type: ignore[misc]
    """Keeps every tensor on the CPU, and has it say that it is on the GPU."""

    def __init__(self, staleness: Staleness) -> None:
        super().__init__()
        self.staleness = staleness

    def __torch_function__(
        self, function: Any, types: Any, arguments: Sequence[Any] = (), keywords: Any = None
    ) -> Any:
        name = getattr(function, "__name__", "")
        asked = getattr(function.__self__, "__name__", "") if name == "__get__" else ""
        if asked == "is_cuda":
            return True
        if asked == "device":
            return torch.device("cuda", 0)
        if name in ("cuda", "pin_memory"):
            return arguments[0]
        keywords = dict(keywords or {})
        if name == "to" and len(arguments) > 1 and type(arguments[1]) is int:
            arguments = [arguments[0], "cpu", *arguments[2:]]
        if function is not torch.device:
            arguments = [_on_cpu(argument) for argument in arguments]
            keywords.pop("pin_memory", None)
            if keywords.get("device") is not None:
                keywords["device"] = "cpu"
        result = function(*arguments, **keywords)
        self.staleness.spread(name, arguments, keywords, result)
        return result


def keep_tensors_on_cpu(staleness: Staleness) -> None:
    """A mode holds for one thread, and not within a function of PyTorch, such as `backward`."""
    TensorsOnCpu(staleness).__enter__()

    def enter_in_new_thread(*_: Any) -> None:
        sys.setprofile(None)
        TensorsOnCpu(staleness).__enter__()

    threading.setprofile(enter_in_new_thread)
    backward = torch.autograd.function.BackwardCFunction
    apply = backward.apply

    def apply_on_cpu(*arguments: Any) -> Any:
        with TensorsOnCpu(staleness):
            return apply(*arguments)

    backward.apply = apply_on_cpu


class _Generator(torch.Generator):  # type: ignore[misc]
    def __new__(cls, device: Any = None) -> Any:
        return super().__new__(cls)


class _Event:
    def __init__(self, *_: Any, **__: Any) -> None:
        self.time = 0.0

    def record(self, *_: Any) -> None:
        self.time = time.perf_counter()

    def elapsed_time(self, end: "_Event") -> float:
        return 1000 * (end.time - self.time)

    synchronize = wait = _ignore


def _run_once(function: Callable[[], Any], *_: Any, quantiles: Any = None, **__: Any) -> Any:
    """A benchmark, and so the autotuner, launches what it times just once."""
    function()
    return [1.0] * len(quantiles) if quantiles and len(quantiles) > 1 else 1.0


def _stand_in_for_cuda(target: Target) -> None:
    stream = SimpleNamespace(cuda_stream=0, synchronize=_ignore, wait_stream=_ignore)
    properties = SimpleNamespace(
        name=target.name,
        major=target.capability[0],
        minor=target.capability[1],
        multi_processor_count=target.multiprocessors,
        total_memory=_MEMORY,
        warp_size=target.warp_size,
        gcnArchName=str(target.arch),
    )
    answers = {
        "is_available": True,
        "is_bf16_supported": True,
        "device_count": 1,
        "current_device": 0,
        "get_device_name": target.name,
        "get_device_capability": target.capability,
        "get_device_properties": properties,
        "current_stream": stream,
        "Stream": stream,
        "mem_get_info": (_MEMORY, _MEMORY),
        "memory_allocated": 0,
        "max_memory_allocated": 0,
        "is_current_stream_capturing": False,
        "device": contextlib.nullcontext(),
        "_DeviceGuard": contextlib.nullcontext(),
        "stream": contextlib.nullcontext(),
    }
    for name, answer in answers.items():
        setattr(torch.cuda, name, _constant(answer))
    for name in ("_lazy_init", "synchronize", "set_device", "reset_peak_memory_stats"):
        setattr(torch.cuda, name, _ignore)
    torch.cuda.Event = _Event
    torch.Generator = _Generator
    torch.set_default_device = _ignore


def stand_in_for_gpu(target: Target) -> None:
    _stand_in_for_cuda(target)
    properties = {
        "max_shared_mem": target.shared_bytes,
        "max_num_regs": 65536,
        "multiprocessor_count": target.multiprocessors,
        "warpSize": target.warp_size,
        "max_threads_per_sm": 2048,
        "sm_clock_rate": 1410000,
        "mem_clock_rate": 1215000,
        "mem_bus_width": 5120,
    }
    triton.runtime.driver.set_active(
        SimpleNamespace(
            get_current_target=_constant(GPUTarget(*target[:3])),
            get_current_device=_constant(0),
            get_current_stream=_constant(0),
            set_current_device=_ignore,
            get_active_torch_device=_constant(torch.device("cuda", 0)),
            get_device_interface=_constant(torch.cuda),
            get_device_capability=_constant(target.capability),
            get_benchmarker=_constant(_run_once),
            utils=SimpleNamespace(get_device_properties=_constant(properties)),
        )
    )
    triton.testing.do_bench = triton.testing.do_bench_cudagraph = _run_once
    # A script may set TRITON_INTERPRET itself, to run without a GPU.
    triton.runtime.interpreter.InterpretedFunction = triton.runtime.JITFunction
