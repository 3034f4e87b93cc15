"""Shows a miscompilation on a GPU, with only Triton and PyTorch.

It compiles kernel.ttir, which is beside this file, with the whole pipeline of the installed Triton,
and launches it on the input of launch.json. It exits with 1 if a cell ends otherwise than the
kernel says, and with 0 once the bug is gone.
"""

import inspect
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import torch
import triton
import triton.backends.compiler
from triton._C.libtriton import ir
from triton.compiler.compiler import make_backend

FOLDER = Path(__file__).parent
MOST_SHOWN = 8


def compile_kernel(given: dict[str, Any]) -> Any:
    """Given a file, `triton.compile` skips the passes on TTIR, so they are run here."""
    backend = make_backend(triton.runtime.driver.active.get_current_target())
    context = ir.context()
    ir.load_dialects(context)
    backend.load_dialects(context)
    module = ir.parse_mlir_module(str(FOLDER / "kernel.ttir"), context)
    module.context = context
    stages: dict[str, Any] = {}
    arguments = [stages, backend.parse_options(given)]
    if "language" in inspect.signature(backend.add_stages).parameters:
        arguments.append(triton.backends.compiler.Language.TRITON)
    backend.add_stages(*arguments)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "kernel.ttir")
        path.write_text(str(stages["ttir"](module, {})), encoding="utf-8")
        return triton.compile(str(path), options=given)


def main() -> int:
    launch = json.loads((FOLDER / "launch.json").read_text(encoding="utf-8"))
    memory: dict[int, torch.Tensor] = {}
    values = []
    for argument in launch["arguments"]:
        if "allocation" not in argument:
            value = argument["value"]
            values.append(float(value) if isinstance(value, str) else value)
            continue
        at = argument["allocation"]
        if at not in memory:
            data = (FOLDER / f"input-{at}.bin").read_bytes()
            memory[at] = torch.tensor(bytearray(data), dtype=torch.uint8, device="cuda")
        values.append(memory[at][argument["offset"]:])
    compile_kernel(launch["options"])[tuple(launch["grid"])](*values)
    torch.cuda.synchronize()

    wrong = 0
    for cell in launch["cells"]:
        first, right = cell["byte"], cell["expected"]
        data = bytes(memory[cell["allocation"]][first:first + cell["bytes"]].tolist())
        if (got := int.from_bytes(data, "little")) != int(right, 16):
            wrong += 1
            if wrong <= MOST_SHOWN:
                print(f"{cell['name']} has the bits {got:#x}, and should have {right}")
    print(f"{wrong} of the {len(launch['cells'])} cells that memproof has named are wrong")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
