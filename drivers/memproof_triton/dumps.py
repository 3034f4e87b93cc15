"""The logs that Triton prints under MLIR_ENABLE_DUMP, with the IR before each pass."""

import re
import sys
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
    title: str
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
        dumps.append(Dump(header["name"], header["title"], line, module[0] if module else text))
    return dumps


def reprint_file(path: str, name: str) -> str:
    text = Path(path).read_text(encoding="utf-8", errors="replace")
    context = new_context()
    dumps = split_log(text)
    if not dumps:
        return to_generic(text, name, context)
    # Each dump becomes one after the pass before it, and keeps the line of its header.
    lines: list[str] = []
    last: Dump | None = None
    for dump in dumps:
        if last is None and "tt.func" not in dump.text:
            continue
        when, about = ("After", last) if last else ("Before", dump)
        generic = to_generic("\n" * dump.line + dump.text, name, context)
        lines += [""] * (dump.line - 1 - len(lines))
        lines.append(f"// -----// IR Dump {when} {about.title} ({about.name}) //----- //")
        lines += with_attributes(generic, NO_BARRIERS_YET).splitlines()
        last = None if dump.is_lowering() else dump
    if any(dump.is_lowering() for dump in dumps):
        print("note: Triton's lowering to LLVM, and what follows, is not checked", file=sys.stderr)
    return "\n".join(lines) + "\n"
