# An inner loop is taken to run unless its trip count is exactly 0.
# TARGET: sm80
# PASS: tritongpu-fuse-nested-loops
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(out, m, n):
    total = 0
    for _ in tl.range(m, flatten=True):
        total += 1
        for _ in range(n):
            total += 10
    tl.store(out, total)


out = torch.zeros(1, dtype=torch.int32, device="cuda")
kernel[(1,)](out, 2, -1)
