# An assumption inside a loop is applied outside it, though the loop may not run.
# TARGET: gfx942
# PASS: tritonamdgpu-fold-true-cmpi
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(out, n):
    is_natural = n >= 0
    for i in range(n):
        tl.assume(is_natural)
        tl.store(out + 1, i)
    tl.store(out, is_natural.to(tl.int32))


out = torch.zeros(2, dtype=torch.int32, device="cuda")
kernel[(1,)](out, -1)
