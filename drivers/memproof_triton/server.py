"""Triton's passes, by the names in its logs, as a server in the sense of `memproof --server`."""

import functools
from collections.abc import Callable
from typing import Any

from memproof_server import Failure

from . import Refusal
from .compilation import MEMBAR, insert_barriers
from .dumps import NO_BARRIERS_YET, without_locations
from .generic import from_generic, new_context, print_generic, with_attributes
from .passes import name_passes, record_pipeline, run_pass, run_passes


class Passes:
    def __init__(self, names: list[str], target: str, options: dict[str, Any]) -> None:
        self.context = new_context()
        adders = record_pipeline(target, options, self.context)
        known: dict[str, Callable[[Any], None]] = {}
        for name, add in zip(name_passes(adders, self.context), adders):
            known.setdefault(name, functools.partial(run_pass, add))
        known[MEMBAR] = insert_barriers
        for name in names:
            if name not in known:
                listed = ", ".join(known)
                raise Refusal(f"for {target}, Triton has no pass '{name}'; it has {listed}")
        self.steps = [known[name] for name in names]
        self.inserts_barriers = MEMBAR in names

    def reply(self, request: str) -> bytes:
        try:
            module = from_generic(request, self.context)
        except Refusal as refusal:
            raise Failure("refused", str(refusal)) from refusal
        run_passes(self.steps, module)
        generic = without_locations(print_generic(module, self.context))
        if not self.inserts_barriers:
            return generic.encode()
        stated = "memproof.barriers = true"
        if NO_BARRIERS_YET in generic or stated in generic:
            return generic.replace(NO_BARRIERS_YET, stated).encode()
        return with_attributes(generic, stated).encode()


def in_own_syntax(generic: str) -> str:
    return without_locations(from_generic(generic, new_context()).str())
