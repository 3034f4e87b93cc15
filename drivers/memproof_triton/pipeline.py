"""The pipeline of Triton's backend, pass by pass, as a server for `memproof fuzz --triton`.

The first line of a request is one of these, and a module in generic form follows the last two:

    list            gives the names of the passes in their order, a line each
    run FIRST END   gives the module after those passes, or nothing if they have not changed it,
                    or the line "crash" and a message if Triton has caught one
    print           gives the module in Triton's syntax
"""

import functools
from collections.abc import Callable
from typing import Any

from memproof_server import Failure

from . import Refusal
from .compilation import MEMBAR, insert_barriers
from .dumps import NO_BARRIERS_YET, without_locations
from .generic import from_generic, new_context, print_generic, with_attributes
from .passes import name_passes, record_pipeline, run_pass, run_passes

_WARPS = "triton.num_warps"
_BARRIERS = "memproof.barriers"
# A context never frees its types and attributes.
_LIFETIME = 4096


def _text_of(module: Any) -> str:
    # Earlier releases print no module without its locations.
    return str(module.str_nodebug() if hasattr(module, "str_nodebug") else module.str())


class Pipeline:
    def __init__(self, target: str) -> None:
        self._target = target
        self._context, self._age = new_context(), 0
        self._steps: dict[int | None, list[Callable[[Any], None]]] = {}
        self._names = [*name_passes(record_pipeline(target, {}, self._context), self._context),
                       MEMBAR]
        # Most passes change nothing, and the next one then gets the same module: as it came, as
        # it is parsed, and as Triton prints it.
        self._unchanged: tuple[str, Any, str] | None = None

    def _steps_for(self, warps: int | None) -> list[Callable[[Any], None]]:
        if warps not in self._steps:
            options = {"num_warps": warps} if warps else {}
            adders = record_pipeline(self._target, options, self._context)
            self._steps[warps] = [*(functools.partial(run_pass, add) for add in adders),
                                  insert_barriers]
        return self._steps[warps]

    def _load(self, generic: str) -> tuple[Any, str]:
        known, self._unchanged = self._unchanged, None
        if known and known[0] == generic:
            return known[1:]
        self._age += 1
        if self._age % _LIFETIME == 0:
            self._context = new_context()
        module = from_generic(generic, self._context)
        return module, _text_of(module)

    def _run(self, generic: str, first: int, end: int) -> str:
        module, before = self._load(generic)
        try:
            run_passes(self._steps_for(module.get_int_attr(_WARPS))[first:end], module)
        except Failure as failure:
            if failure.word != "crash":
                raise
            # That word would have the server restarted, for each candidate of a reduction.
            self._context = new_context()
            return f"crash\n{failure}"
        # Barriers that are missing matter from the last step on, even if none was inserted.
        has_barriers = end == len(self._names) and "allocation.offset" in before
        if _text_of(module) == before and not has_barriers:
            self._unchanged = generic, module, before
            return ""
        output = print_generic(module, self._context)
        if _BARRIERS not in output:
            output = with_attributes(output, NO_BARRIERS_YET)
        return output.replace(NO_BARRIERS_YET, f"{_BARRIERS} = true") if has_barriers else output

    def reply(self, request: str) -> bytes:
        question, _, generic = request.partition("\n")
        try:
            match question.split():
                case ["run", first, end]:
                    return self._run(generic, int(first), int(end)).encode()
                case ["print"]:
                    return without_locations(self._load(generic)[1]).encode()
                case _:
                    return "\n".join(self._names).encode()
        except Refusal as refusal:
            raise Failure("refused", str(refusal)) from refusal
