"""Kernels that use most ops of CUDA Tile IR. Each stores its results as rows of `out`."""
import cuda.tile as ct
from cuda.tile import MemoryOrder as O, MemoryScope as S


def rows(out, *tiles):
    for row, tile in ct.static_iter(enumerate(tiles)):
        ct.store(out, (row,), tile.astype(out.dtype))


def integers(a, b, out):
    x, y = ct.load(a, (0,), (4,)), ct.load(b, (0,), (4,))
    u = ct.bitcast(x, ct.uint32)
    rows(out, x // y, x % y, ct.cdiv(x, y), -x, abs(x), x << 2, x >> 1, (u >> 28),
         ct.minimum(x, y), ct.maximum(u, 8) & 255, x < y, u < 8, x ^ y, x.astype(ct.int8) * 32)


def floats(a, b, out):
    x, y = ct.load(a, (0,), (4,)), ct.load(b, (0,), (4,))
    rows(out, x / y, x * y + x, ct.floor(x), ct.ceil(x), ct.sqrt(abs(x * x)), ct.maximum(x, y),
         x.astype(ct.int32), (x + 2048).astype(ct.float16), ct.where(x > y, x, -y),
         ct.truediv(x, y, rounding_mode=ct.RoundingMode.APPROX),
         ct.mul(x * 2.0**-100, 2.0**-28, flush_to_zero=True) * 2.0**100 * 2.0**28)


def shapes(a, out):
    x = ct.load(a, (0, 0), (2, 2))
    last = ct.extract(x, (1, 0), (1, 2))
    rows(out, ct.transpose(x).reshape((4,)), ct.broadcast_to(last, (2, 2)).reshape((4,)),
         ct.cat((last, last + 10), 1).reshape((4,)),
         ct.load(a, (1, 0), (2, 2), order=(1, 0), padding_mode=ct.PaddingMode.ZERO).reshape((4,)),
         ct.gather(a, (1, ct.arange(4, dtype=ct.int32)), padding_value=-1),
         ct.load(a.slice(1, 2, 3), (0, 0), (4, 1), padding_mode=ct.PaddingMode.ZERO).reshape((4,)))


def combining(a, out):
    x = ct.load(a, (0,), (4,))
    m = x.reshape((2, 2))
    rows(out, ct.cumsum(x, 0), ct.cumprod(x, 0, reverse=True),
         ct.cat((ct.sum(m, 0), ct.max(-m, 1)), 0), ct.broadcast_to(ct.argmax(x, 0), (4,)),
         ct.mma(m, m, m).reshape((4,)))


def atomics(cells, out):
    at = ct.arange(4, dtype=ct.int32)
    swapped = ct.atomic_cas(cells, at, 2, 9, memory_scope=S.BLOCK)
    most = ct.atomic_max(cells, at, 3, memory_order=O.RELAXED)
    ct.store(cells, (0,), most + 1, memory_order=O.RELEASE, memory_scope=S.SYS)
    rows(out, swapped, most, ct.load(cells, (0,), (4,), memory_order=O.ACQUIRE,
                                     memory_scope=S.DEVICE))


def control(out, n):
    total, i = 0, 0
    while True:
        i += 1
        if i % 2 == 0:
            continue
        if i > n:
            break
        for j in range(1, i, 2):
            total += j
    if ct.bid(0) == 1:
        return
    ct.scatter(out, ct.bid(0), total + ct.num_blocks(0))
