# The trip counts of two loops are multiplied in 32 bits, so a loop that has none can get some.
# TARGET: sm80
# PASS: tritongpu-fuse-nested-loops
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(out, n):
    for _ in tl.range(n, flatten=True):
        for _ in range(2):
            tl.store(out, 1)


out = torch.zeros(1, dtype=torch.int32, device="cuda")
kernel[(1,)](out, -2147483646)
