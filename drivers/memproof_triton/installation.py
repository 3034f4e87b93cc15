"""Which Triton there is, and which GPUs it can compile for."""

import importlib
import sys
from types import ModuleType
from typing import NamedTuple

from . import Refusal

RELEASES = ("3.3", "3.4", "3.5", "3.6")


class Target(NamedTuple):
    backend: str
    arch: int | str
    warp_size: int
    # What a script learns when it asks about the GPU.
    name: str
    capability: tuple[int, int]
    multiprocessors: int
    shared_bytes: int


TARGETS = {
    "sm80": Target("cuda", 80, 32, "NVIDIA A100", (8, 0), 108, 166912),
    "sm90": Target("cuda", 90, 32, "NVIDIA H100", (9, 0), 132, 232448),
    "gfx942": Target("hip", "gfx942", 64, "AMD Instinct MI300X", (9, 4), 304, 65536),
}


def require(module: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise Refusal(
            f"{sys.executable} cannot import {module} ({error}); name an interpreter that can "
            "with --python or MEMPROOF_PYTHON"
        ) from error


def require_triton() -> None:
    triton = require("triton")
    version = getattr(triton, "__version__", "of no version")
    if ".".join(version.split(".")[:2]) not in RELEASES:
        raise Refusal(
            f"{sys.executable} has Triton {version}, and memproof knows {RELEASES[0]} to "
            f"{RELEASES[-1]}; name another interpreter with --python or MEMPROOF_PYTHON"
        )
