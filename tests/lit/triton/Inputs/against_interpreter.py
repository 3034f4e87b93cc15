"""Runs kernels with Triton's interpreter and with `memproof run`, and compares all their memory.

usage: against_interpreter.py DRIVERS COUNT [SEED]
"""
import importlib
import inspect
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import torch
from launches import launches
from random_kernels import make_kernel
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

TYPES = {torch.float32: "*fp32", torch.float16: "*fp16", torch.int32: "*i32"}


def random_launches(count, seed):
    choices = random.Random(seed)
    sources = [make_kernel(choices, f"k{index}") for index in range(count)]
    Path("made.py").write_text("import triton\nimport triton.language as tl\n" + "".join(sources))
    sys.path.insert(0, ".")
    module = importlib.import_module("made")
    for index in range(count):
        high = choices.choice([4, 100, 2**31])
        cells = [torch.randint(-high, high, (32,), dtype=torch.int32) for _ in range(2)]
        yield getattr(module, f"k{index}"), (2,), [*cells, choices.randint(0, 16)], {}


def all_launches():
    torch.manual_seed(1)
    yield from launches("cpu")
    yield from random_launches(int(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else 1)


def interpret():
    """In a process of its own, as the interpreter patches Triton's language."""
    from triton.runtime import interpreter

    # It converts an array of one cell to an index in a way that NumPy no longer allows.
    patch = interpreter._patch_lang_tensor

    def patch_index(tensor, *scope):
        patch(tensor, *scope)
        tensor.__index__ = lambda self: int(self.handle.data.item())

    interpreter._patch_lang_tensor = patch_index
    results = []
    for kernel, grid, arguments, constants in all_launches():
        with np.errstate(all="ignore"):
            kernel[grid](*arguments, **constants)
        results.append([each.flatten().tolist() for each in arguments if torch.is_tensor(each)])
    Path("expected.json").write_text(json.dumps(results))


def run(kernel, grid, arguments, constants):
    """Gives the reply for each of two forms: the front end's, and the last."""
    from memproof_triton.compilation import compile_kernel

    types = [TYPES[each.dtype] if torch.is_tensor(each) else "i32" if isinstance(each, int)
             else "fp32" for each in arguments] + ["constexpr"] * len(constants)
    source = ASTSource(kernel, dict(zip(kernel.arg_names, types)), constants)
    compilation = compile_kernel(source, GPUTarget("cuda", 80, 32), {})
    assert not compilation.failure, compilation.failure
    values = [",".join(map(str, each.flatten().tolist())) if torch.is_tensor(each) else each
              for each in arguments]
    for form in (compilation.forms[0], compilation.forms[-1]):
        reply = json.loads(subprocess.run(
            ["memproof", "run", "-", "--json", f"--grid={','.join(map(str, grid))}",
             *(f"--arg={value}" for value in values)],
            input=form.generic, text=True, stdout=subprocess.PIPE).stdout)
        yield reply


def agrees(reply, expected):
    if reply.get("status") != "ok":
        return False
    tensors = [cells for cells in reply["args"] if isinstance(cells, list)]
    return all(got == right if isinstance(right[0], int) else np.allclose(got, right, 2e-3, 2e-3)
               for got, right in zip(tensors, expected, strict=True))


def compare():
    subprocess.run(["env", "TRITON_INTERPRET=1", sys.executable, *sys.argv], check=True)
    sys.path.append(sys.argv[1])
    expected = json.loads(Path("expected.json").read_text())
    differences = 0
    for launch, theirs in zip(all_launches(), expected, strict=True):
        for ours in run(*launch):
            if not agrees(ours, theirs):
                differences += 1
                print(inspect.getsource(launch[0].fn), ours, theirs, sep="\n", file=sys.stderr)
                break
    print(len(expected) - differences, "kernels agree")
    sys.exit(differences != 0)


if __name__ == "__main__":
    interpret() if "TRITON_INTERPRET" in os.environ else compare()
