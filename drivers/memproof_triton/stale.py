"""Which tensors may hold other data than they would have, had the kernels run."""

from collections.abc import Iterator
from typing import Any

import torch

_MARK = "_memproof_is_stale"


def mark_stale(storage: Any) -> None:
    setattr(storage, _MARK, True)


def is_stale(storage: Any) -> bool:
    return hasattr(storage, _MARK)


def _storages(value: Any) -> Iterator[Any]:
    if isinstance(value, torch.Tensor) and value.layout == torch.strided:
        yield value.untyped_storage()
    elif isinstance(value, (tuple, list)):
        for part in value:
            yield from _storages(part)


def spread_staleness(name: str, arguments: Any, keywords: dict[str, Any], result: Any) -> None:
    """What PyTorch computes from stale data is stale too."""
    takes_only_shape = name.endswith("_like") or name.startswith("new_")
    if not takes_only_shape and any(map(is_stale, _storages([arguments, [*keywords.values()]]))):
        for storage in _storages(arguments[0] if name == "__setitem__" else result):
            mark_stale(storage)
