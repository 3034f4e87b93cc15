# Only the offsets of a block pointer are carried through a loop or a branch, not its base, shape
# or strides.
# TARGET: sm80
# PASS: triton-rewrite-tensor-pointer
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(out, source, n):
    block = tl.make_block_ptr(source, (2,), (1,), (0,), (4,), (0,))
    for _ in range(n):
        block = tl.make_block_ptr(source, (4,), (1,), (0,), (4,), (0,))
    tl.store(out + tl.arange(0, 4), tl.load(block, boundary_check=(0,), padding_option="zero"))


out = torch.zeros(4, dtype=torch.int32, device="cuda")
kernel[(1,)](out, torch.arange(1, 5, dtype=torch.int32, device="cuda"), 2)
