# A select of a masked load becomes a new load at the select, past any store between them.
# TARGET: sm80
# PASS: triton-combine
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(out, n):
    cells = out + tl.arange(0, 4)
    is_on = n > 0
    old = tl.load(cells, mask=is_on, other=0)
    tl.debug_barrier()
    tl.store(cells, 7)
    tl.debug_barrier()
    tl.store(cells + 4, old if is_on else tl.zeros((4,), tl.int32))


out = torch.arange(1, 9, dtype=torch.int32, device="cuda")
kernel[(1,)](out, 2)
