"""cuTile Python kernels for testing a Tile IR checker. Tiles are tiny, so proofs are cheap.

@sig gives the signature: "i1" is a 1-D int32 array, "f2" a 2-D float32 one, "n" an int32 scalar.
"i1:g" puts an array in alias group g; the others overlap nothing, as in a normal launch.

The bytecode names lines of this file, so do not move them.
"""
import cuda.tile as ct
from cuda.tile import MemoryOrder as O, MemoryScope as S

ALL = {}
def sig(*params):
    def add(f):
        ALL[f.__name__] = (ct.kernel(f), params)
        return f
    return add

@sig("f1", "f1", "f1")
def vector_add(a, b, c):
    i = ct.bid(0)
    ct.store(c, (i,), ct.load(a, (i,), (4,)) + ct.load(b, (i,), (4,)))

@sig("i1")
def in_place(a):
    i = ct.bid(0)
    ct.store(a, (i,), ct.load(a, (i,), (4,)) * 2)

@sig("i1", "n")
def in_place_loop(a, n):
    for i in range(n):
        ct.store(a, (i,), ct.load(a, (i,), (4,)) + 1)

@sig("f2", "f2", "f2")
def matmul(a, b, c):
    m, n = ct.bid(0), ct.bid(1)
    acc = ct.zeros((2, 2), ct.float32)
    for k in range(ct.cdiv(a.shape[1], 2)):
        x = ct.load(a, (m, k), (2, 2), padding_mode=ct.PaddingMode.ZERO)
        y = ct.load(b, (k, n), (2, 2), padding_mode=ct.PaddingMode.ZERO)
        acc = ct.mma(x, y, acc)
    ct.store(c, (m, n), acc)

@sig("i1", "i1", "n")
def loop_store(a, b, n):
    for i in range(n):
        ct.store(b, (i,), ct.load(a, (i,), (4,)) + i)

@sig("i1", "i1", "n")
def loop_store_shifted(a, b, n):
    for i in range(n):
        ct.store(b, (i + 1,), ct.load(a, (i,), (4,)))

@sig("i1", "i1", "n")
def loop_store_pairs(a, b, n):
    for i in range(n):
        t = ct.load(a, (i,), (2,))
        ct.store(b, (2 * i,), t)
        ct.store(b, (2 * i + 1,), t + 1)

@sig("i1")
def two_halves(a):
    t = ct.arange(4, dtype=ct.int32)
    ct.store(a, (0,), t)
    ct.store(a, (1,), t + 4)

@sig("i1", "i1", "i1")
def gather_scatter(table, at, out):
    idx = ct.load(at, (0,), (2,), padding_mode=ct.PaddingMode.ZERO)
    ct.scatter(out, ct.arange(2, dtype=ct.int32), ct.gather(table, idx))
    ct.scatter(table, ct.arange(2, dtype=ct.int32), idx)

@sig("i1", "i1")
def histogram(x, bins):
    v = ct.load(x, (ct.bid(0),), (2,), padding_mode=ct.PaddingMode.ZERO)
    ct.atomic_add(bins, v, 1, memory_order=O.RELAXED)

@sig("i1", "i1", "i1")
def message_passing(data, flag, out):
    if ct.bid(0) == 0:
        ct.store(data, (0,), ct.full((4,), 7, ct.int32))
        ct.atomic_xchg(flag, 0, 1, memory_order=O.RELEASE)
    elif ct.atomic_add(flag, 0, 0, memory_order=O.ACQUIRE) == 1:
        ct.store(out, (ct.bid(0),), ct.load(data, (0,), (4,)))

@sig("i1", "i1", "i1")
def spin_lock(x, total, lock):
    t = ct.load(x, (ct.bid(0),), (4,), padding_mode=ct.PaddingMode.ZERO)
    while ct.atomic_cas(lock, 0, 0, 1, memory_order=O.ACQUIRE) == 1:
        pass
    ct.store(total, (0,), ct.load(total, (0,), (4,)) + t)
    ct.atomic_xchg(lock, 0, 0, memory_order=O.RELEASE)

@sig("i1", "i1", "n")
def if_while(a, b, n):
    i = 0
    while i < n:
        t = ct.load(a, (i,), (2,))
        if i == 1:
            ct.store(a, (0,), t)
        else:
            ct.store(b, (i,), t)
        i += 1
    ct.store(b, (0,), ct.load(a, (0,), (2,)))

@sig("i1:g", "i1:g", "n")
def may_alias(a, b, n):
    for i in range(n):
        ct.store(b, (i,), ct.load(a, (i,), (4,)) + 1)

@sig("f1", "f1")
def reduce_scan(x, y):
    t = ct.load(x, (ct.bid(0),), (4,), padding_mode=ct.PaddingMode.ZERO)
    ct.store(y, (ct.bid(0),), ct.cumsum(t, 0) / ct.sum(t, 0))
