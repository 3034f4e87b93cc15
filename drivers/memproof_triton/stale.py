"""Which tensors may hold other data than they would have, had the kernels run."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import torch

_MARK = "_memproof_is_stale"
# These hand the numbers in a tensor to Python, or turn them into a shape.
_REVEALING = {
    "item", "tolist", "numpy", "__array__", "__dlpack__", "__int__", "__index__", "__float__",
    "nonzero", "argwhere", "unique", "unique_consecutive", "masked_select", "bincount",
    "repeat_interleave",
}
_DECIDING = {"__bool__", "is_nonzero", "allclose", "equal"}

_OP = re.compile(r'^\s*(?:(%[\w.$-]+)(?::\d+)? = )?"([\w.]+)"\(([^)]*)\)', re.MULTILINE)
_VALUE = re.compile(r"%[\w.$-]+")
_MOVING = {
    "tt.addptr", "tt.splat", "tt.broadcast", "tt.expand_dims", "tt.reshape", "tt.trans",
    "tt.bitcast", "tt.make_tensor_ptr", "tt.advance", "arith.select",
}


def mark_stale(storage: Any) -> None:
    setattr(storage, _MARK, True)


def is_stale(storage: Any) -> bool:
    return hasattr(storage, _MARK)


def written_arguments(generic: str) -> set[int]:
    """The positions of a kernel's arguments, but for pointers that surely are only loaded from."""
    kernel = generic[generic.find('sym_visibility = "public"'):]
    arguments = _VALUE.findall(kernel.partition("^bb0")[2].partition("\n")[0])
    # Regions use the same names again, which only adds origins.
    origins: dict[str, set[int]] = defaultdict(set)
    for position, name in enumerate(arguments):
        origins[name].add(position)
    written: set[int] = set()
    for result, op, operands in _OP.findall(kernel):
        used = {at for name in _VALUE.findall(operands) for at in origins[name]}
        if op in _MOVING:
            origins[result] |= used
        elif op != "tt.load":
            written |= used
    return written


def _storages(value: Any) -> Iterator[Any]:
    if isinstance(value, torch.Tensor) and value.layout == torch.strided:
        yield value.untyped_storage()
    elif isinstance(value, (tuple, list)):
        for part in value:
            yield from _storages(part)


class Staleness:
    """Follows stale data through PyTorch, and notes when the script itself gets to see some."""

    def __init__(self) -> None:
        # The function by which it first got numbers, on which any later launch may depend.
        self.revealed_by: str | None = None
        self.has_steered_script = False

    def spread(self, name: str, arguments: Any, keywords: dict[str, Any], result: Any) -> None:
        takes_only_shape = name.endswith("_like") or name.startswith("new_")
        sources = [arguments[takes_only_shape:], [*keywords.values()]]
        if not any(map(is_stale, _storages(sources))):
            return
        for storage in _storages(arguments[0] if name == "__setitem__" else result):
            mark_stale(storage)
        if name in _REVEALING:
            self.revealed_by = self.revealed_by or name
        self.has_steered_script |= name in _REVEALING | _DECIDING
