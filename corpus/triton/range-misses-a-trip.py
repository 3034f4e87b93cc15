# The range of a carried value is followed for as many steps as the loop has trips, which is
# too few.
# TARGET: gfx942
# PASS: tritonamdgpu-fold-true-cmpi
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(out):
    left = 1
    for _ in range(2, 4):
        left -= 1
    tl.store(out, (left >= 0).to(tl.int32))


out = torch.zeros(1, dtype=torch.int32, device="cuda")
kernel[(1,)](out)
