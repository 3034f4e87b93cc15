"""What one launch says of a kernel's arguments, as the attribute `memproof.launch`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from .stale import is_stale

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


def _quote(text: str) -> str:
    return '"' + "".join(c if c.isascii() else "?" for c in text) + '"'


@dataclass
class Launch:
    grid: Sequence[int]
    # Each is a dictionary of MLIR, without its braces.
    arguments: list[str]
    # By the position of the first argument that points into each.
    storages: dict[int, Any]
    # The positions of the storages that hold integers.
    integers: set[int]

    @staticmethod
    def of(grid: Sequence[int], signature: dict[str, Any], values: Sequence[Any]) -> "Launch":
        launch = Launch(grid, [], {}, set())
        for (outer, kinds), whole in zip(signature.items(), values):
            for name, kind, value in _flatten(outer, kinds, whole):
                launch.arguments.append(f"name = {_quote(name)}{launch._add(name, kind, value)}")
        return launch

    def _add(self, name: str, kind: str, value: Any) -> str:
        if kind[0] in "iu":
            return f", value = {(int(value) + 2**63) % 2**64 - 2**63}"
        if kind.startswith(("fp", "bf")):
            return ""
        # triton.reinterpret wraps a tensor.
        tensor = value if isinstance(value, torch.Tensor) else getattr(value, "base", None)
        if not kind.startswith("*") or not isinstance(tensor, torch.Tensor):
            raise Unsupported(f"the argument '{name}', which is a {type(value).__name__}")
        storage = tensor.untyped_storage()
        offset = tensor.storage_offset() * tensor.element_size()
        for position, other in self.storages.items():
            if other.data_ptr() == storage.data_ptr() and other.nbytes() == storage.nbytes():
                return f", offset = {offset}, within = {position}"
        self.storages[len(self.arguments)] = storage
        if not tensor.is_floating_point():
            self.integers.add(len(self.arguments))
        return f", offset = {offset}, bytes = {storage.nbytes()}"

    def data(self) -> dict[int, bytes]:
        """The integers that the kernel would really find, by the positions of their storages."""
        return {
            position: torch.empty(0, dtype=torch.uint8).set_(storage).numpy().tobytes()
            for position, storage in self.storages.items()
            if position in self.integers
            and 0 < storage.nbytes() <= MOST_DATA_BYTES
            and not is_stale(storage)
        }

    def attribute(self, data: dict[int, bytes]) -> str:
        arguments = list(self.arguments)
        for position, cells in data.items():
            arguments[position] += f', data = dense<"0x{cells.hex()}"> : tensor<{len(cells)}xi8>'
        grid = ", ".join(str(int(size)) for size in self.grid)
        listed = ", ".join(f"{{{argument}}}" for argument in arguments)
        return f"memproof.launch = {{grid = array<i64: {grid}>, arguments = [{listed}]}}"
