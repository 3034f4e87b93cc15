"""Small launches of kernels.py. As a script, it makes them on a GPU."""
import kernels
import torch


def launches(device):
    """Each is a kernel, its grid, its arguments and its constants."""
    def floats(*shape, dtype=torch.float32):
        return torch.randint(-4, 5, shape, device=device).to(dtype)

    def halves(*shape):
        return floats(*shape, dtype=torch.float16)

    def ints(high, n):
        return torch.randint(0, high, (n,), dtype=torch.int32, device=device)

    yield kernels.add, (3,), [floats(150), floats(150), floats(150), 150], {"TILE": 64}
    yield kernels.softmax, (5,), [floats(5, 27), floats(5, 27), 27, 27], {"TILE": 32}
    yield (kernels.layernorm, (3,),
           [floats(3, 70), floats(3, 70), floats(70), floats(70), 70, 0.5], {"TILE": 32})
    yield (kernels.matmul, (1, 1), [halves(64, 160), halves(160, 64), halves(64, 64), 64, 64, 160],
           {"TM": 64, "TN": 64, "TK": 32})
    yield (kernels.splitk, (1, 2, 2), [halves(16, 64), halves(64, 32), floats(16, 32), 32, 64],
           {"T": 16})
    yield (kernels.attention, (2,), [*(halves(30, 16) for _ in range(4)), 30, 0.125],
           {"TQ": 16, "TK": 16, "D": 16})
    yield kernels.histogram, (2,), [ints(99, 50), ints(1, 16), 50], {"BINS": 16, "TILE": 32}
    yield kernels.transpose, (2, 1), [floats(20, 9), floats(9, 20), 20, 9], {"T": 16}
    yield (kernels.gather_scatter, (2,),
           [floats(40), ints(40, 30), torch.randperm(30, device=device).int(), floats(30), 30],
           {"TILE": 16})
    yield (kernels.blockptr, (2, 1), [halves(20, 48), halves(48, 16), floats(20, 16), 20, 16, 48],
           {"T": 16})
    yield kernels.snapshot, (2,), [ints(9, 32), ints(9, 32)], {"TILE": 16}


if __name__ == "__main__":
    for kernel, grid, arguments, constants in launches("cuda"):
        kernel[grid](*arguments, **constants)
