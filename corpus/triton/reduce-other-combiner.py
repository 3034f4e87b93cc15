# A reduction is moved behind its loop, whichever op accumulates its results.
# TARGET: sm80
# PASS: tritongpu-optimize-thread-locality
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(out, source, n):
    rows = tl.arange(0, 4)
    least = tl.full((4,), 1000.0, tl.float32)
    for trip in range(n):
        tile = tl.load(source + trip * 512 + rows[:, None] * 128 + tl.arange(0, 128)[None, :])
        least = tl.minimum(least, tl.sum(tile, 1))
    tl.store(out + rows, least)


out = torch.zeros(4, dtype=torch.float32, device="cuda")
kernel[(1,)](out, torch.ones(1024, dtype=torch.float32, device="cuda"), 2)
