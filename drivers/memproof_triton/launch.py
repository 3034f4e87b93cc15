"""What one launch says of a kernel's arguments, as the attribute `memproof.launch`."""

import ctypes
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from .stale import is_stale, mark_stale

# The integers of a larger tensor are taken as unknown.
MOST_DATA_BYTES = 16 << 20


class Unsupported(Exception):
    """memproof cannot describe this launch."""


def _flatten(name: str, kind: Any, value: Any) -> Iterator[tuple[str, str, Any]]:
    """The arguments that the kernel has in its IR."""
    if isinstance(kind, (tuple, list)):
        for index, (inner, part) in enumerate(zip(kind, value)):
            yield from _flatten(f"{name}[{index}]", inner, part)
    elif kind != "constexpr":
        yield name, kind, value


def _tensor_of(name: str, kind: str, value: Any) -> torch.Tensor:
    # triton.reinterpret wraps a tensor.
    tensor = value if isinstance(value, torch.Tensor) else getattr(value, "base", None)
    if not kind.startswith("*") or not isinstance(tensor, torch.Tensor) or not tensor.is_cpu:
        raise Unsupported(f"the argument '{name}', which is a {type(value).__name__}")
    return tensor


def _quote(text: str) -> str:
    return '"' + "".join(c if c.isascii() else "?" for c in text) + '"'


@dataclass
class Allocation:
    """Storages that overlap, as those that NumPy or DLPack has shared can."""

    storages: list[Any]
    has_integers: bool

    @property
    def span(self) -> range:
        return range(
            min(storage.data_ptr() for storage in self.storages),
            max(storage.data_ptr() + storage.nbytes() for storage in self.storages),
        )

    def meets(self, other: "Allocation") -> bool:
        return max(self.span.start, other.span.start) < min(self.span.stop, other.span.stop)


@dataclass
class Launch:
    grid: Sequence[int]
    # Each is a dictionary of MLIR, without its braces.
    arguments: list[str] = field(default_factory=list)
    # By the position of the first argument that points into each.
    allocations: dict[int, Allocation] = field(default_factory=dict)
    # For each pointer, by its position: that of its allocation, and its offset in bytes.
    pointers: dict[int, tuple[int, int]] = field(default_factory=dict)

    @staticmethod
    def of(grid: Sequence[int], signature: dict[str, Any], values: Sequence[Any]) -> "Launch":
        launch, tensors = Launch(grid), {}
        for (outer, kinds), whole in zip(signature.items(), values):
            for name, kind, value in _flatten(outer, kinds, whole):
                launch.arguments.append(f"name = {_quote(name)}")
                if kind[0] in "iu":
                    launch.arguments[-1] += f", value = {(int(value) + 2**63) % 2**64 - 2**63}"
                elif not kind.startswith(("fp", "bf")):
                    tensors[len(launch.arguments) - 1] = _tensor_of(name, kind, value)
        launch._place(tensors)
        return launch

    def _place(self, tensors: dict[int, torch.Tensor]) -> None:
        homes: dict[int, int] = {}
        for position, tensor in tensors.items():
            own = Allocation([tensor.untyped_storage()], not tensor.is_floating_point())
            met = [at for at, other in self.allocations.items() if other.meets(own)]
            for at in met:
                other = self.allocations.pop(at)
                own.storages += other.storages
                own.has_integers &= other.has_integers
            first = min(met, default=position)
            self.allocations[first] = own
            homes = {at: first if home in met else home for at, home in homes.items()}
            homes[position] = first
        for position, tensor in tensors.items():
            home = homes[position]
            span = self.allocations[home].span
            offset = tensor.untyped_storage().data_ptr() - span.start
            offset += tensor.storage_offset() * tensor.element_size()
            self.pointers[position] = home, offset
            extent = f"bytes = {len(span)}" if home == position else f"within = {home}"
            self.arguments[position] += f", offset = {offset}, {extent}"

    def mark_written(self, positions: set[int]) -> None:
        for position in positions & self.pointers.keys():
            for storage in self.allocations[self.pointers[position][0]].storages:
                mark_stale(storage)

    def data(self) -> dict[int, bytes]:
        """The integers that the kernel would really find, by the positions of their storages."""
        return {
            position: ctypes.string_at(allocation.span.start, len(allocation.span))
            for position, allocation in self.allocations.items()
            if allocation.has_integers
            and 0 < len(allocation.span) <= MOST_DATA_BYTES
            and not any(map(is_stale, allocation.storages))
        }

    def attribute(self, data: dict[int, bytes]) -> str:
        arguments = list(self.arguments)
        for position, cells in data.items():
            arguments[position] += f', data = dense<"0x{cells.hex()}"> : tensor<{len(cells)}xi8>'
        grid = ", ".join(str(int(size)) for size in self.grid)
        listed = ", ".join(f"{{{argument}}}" for argument in arguments)
        return f"memproof.launch = {{grid = array<i64: {grid}>, arguments = [{listed}]}}"
