# A sum of products becomes a `tt.dot`, whichever axis it runs along.
# TARGET: sm80
# PASS: triton-combine
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(out, source):
    cells = tl.arange(0, 16)[:, None] * 16 + tl.arange(0, 16)[None, :]
    tile = tl.load(source + cells)
    tl.store(out + cells, tl.sum(tile[:, :, None] * tile[None, :, :], 2))


out = torch.zeros(256, dtype=torch.float32, device="cuda")
kernel[(1,)](out, torch.arange(256, dtype=torch.float32, device="cuda"))
