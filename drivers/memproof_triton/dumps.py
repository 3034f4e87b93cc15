"""The logs that Triton prints under MLIR_ENABLE_DUMP, with the IR before each pass."""

import re
from pathlib import Path
from typing import NamedTuple

from .generic import new_context, to_generic, with_attributes

_HEADER = re.compile(
    r"^// -----// IR Dump Before (?P<title>.+?) \((?P<name>[^()\s]+)\)"
    r"(?: \('(?P<anchor>[^']+)' operation.*\))? //----- //$",
    re.MULTILINE,
)
# The aliases, the module, and the aliases of locations. Other output may follow.
_MODULE = re.compile(r"(?:[#!].*\n)*module\b.*\n(?:(?: .*)?\n)*\}.*\n(?:#loc.*\n)*")
_LOCATION = re.compile(r"^#loc.*\n| loc\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)", re.MULTILINE)

# No dump of a log has the barriers that Triton inserts as it lowers to LLVM.
NO_BARRIERS_YET = "memproof.barriers = false"


class Dump(NamedTuple):
    # The pass that is about to run.
    name: str
    header: str
    line: int
    text: str

    def is_lowering(self) -> bool:
        return re.fullmatch(r"convert-triton-\w*gpu-to-llvm", self.name) is not None


def without_locations(text: str) -> str:
    return _LOCATION.sub("", text)


def split_log(log: str) -> list[Dump]:
    dumps: list[Dump] = []
    line, position = 1, 0
    headers = list(_HEADER.finditer(log))
    for header, end in zip(headers, [each.start() for each in headers[1:]] + [len(log)]):
        line += log.count("\n", position, header.start())
        position = header.start()
        # The inliner simplifies functions on its way. That is a part of it, and no step.
        is_nested = header["anchor"] not in (None, "builtin.module")
        if is_nested and dumps and dumps[-1].name.endswith("inline"):
            continue
        text = log[header.end() + 1:end]
        module = _MODULE.match(text)
        title = f"// -----// IR Dump Before {header['title']} ({header['name']}) //----- //"
        dumps.append(Dump(header["name"], title, line, module[0] if module else text))
    return dumps


def reprint_file(path: str, name: str) -> str:
    text = Path(path).read_text(encoding="utf-8", errors="replace")
    context = new_context()
    dumps = split_log(text)
    if not dumps:
        return to_generic(text, name, context)
    # Each header keeps its line, by which reports name the steps.
    lines: list[str] = []
    is_lowered = False
    for dump in dumps:
        is_lowered = is_lowered and "tt.func" not in dump.text
        if not is_lowered:
            generic = to_generic("\n" * dump.line + dump.text, name, context)
            lines += [""] * (dump.line - 1 - len(lines))
            lines += [dump.header, *with_attributes(generic, NO_BARRIERS_YET).splitlines()]
            is_lowered = dump.is_lowering()
    return "\n".join(lines) + "\n"
