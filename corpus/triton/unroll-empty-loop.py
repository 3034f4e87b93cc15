# If the trip count is negative, the cleanup loop starts below the lower bound, and runs.
# TARGET: sm80
# PASS: triton-loop-unroll
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(out, n):
    for _ in tl.range(0, n, 2, loop_unroll_factor=3):
        tl.store(out, 1)


out = torch.zeros(1, dtype=torch.int32, device="cuda")
kernel[(1,)](out, -3)
