"""Kernels of the usual kinds, all of them right."""
import triton
import triton.language as tl


@triton.jit
def add(lhs, rhs, dst, n, TILE: tl.constexpr):
    i = tl.program_id(0) * TILE + tl.arange(0, TILE)
    live = i < n
    tl.store(dst + i, tl.load(lhs + i, live) + tl.load(rhs + i, live), live)


@triton.jit
def softmax(src, dst, pitch, width, TILE: tl.constexpr):
    lane = tl.arange(0, TILE)
    at = tl.program_id(0) * pitch + lane
    v = tl.load(src + at, lane < width, float("-inf"))
    e = tl.exp(v - tl.max(v, 0))
    tl.store(dst + at, e / tl.sum(e, 0), lane < width)


@triton.jit
def layernorm(src, dst, gain, shift, width, eps, TILE: tl.constexpr):
    row = tl.program_id(0) * width
    lane = tl.arange(0, TILE)
    s1 = tl.zeros([TILE], tl.float32)
    s2 = tl.zeros([TILE], tl.float32)
    for at in range(0, width, TILE):
        v = tl.load(src + row + at + lane, at + lane < width, 0.0)
        s1 += v
        s2 += v * v
    mu = tl.sum(s1, 0) / width
    scale = tl.rsqrt(tl.sum(s2, 0) / width - mu * mu + eps)
    for at in range(0, width, TILE):
        j = at + lane
        live = j < width
        z = (tl.load(src + row + j, live) - mu) * scale
        tl.store(dst + row + j, z * tl.load(gain + j, live) + tl.load(shift + j, live), live)


@triton.jit
def matmul(A, B, C, M, N, K, TM: tl.constexpr, TN: tl.constexpr, TK: tl.constexpr):
    r = (tl.program_id(0) * TM + tl.arange(0, TM))[:, None]
    c = (tl.program_id(1) * TN + tl.arange(0, TN))[None, :]
    total = tl.zeros([TM, TN], tl.float32)
    for k0 in range(0, K, TK):
        k = k0 + tl.arange(0, TK)
        left = tl.load(A + r * K + k[None, :], (r < M) & (k[None, :] < K), 0.0)
        right = tl.load(B + k[:, None] * N + c, (k[:, None] < K) & (c < N), 0.0)
        total = tl.dot(left, right, total)
    tl.store(C + r * N + c, total.to(C.dtype.element_ty), (r < M) & (c < N))


@triton.jit
def splitk(A, B, C, N, K, T: tl.constexpr):
    r = (tl.program_id(0) * T + tl.arange(0, T))[:, None]
    c = (tl.program_id(1) * T + tl.arange(0, T))[None, :]
    part = tl.zeros([T, T], tl.float32)
    for k0 in range(tl.program_id(2) * T, K, tl.num_programs(2) * T):
        k = k0 + tl.arange(0, T)
        part = tl.dot(tl.load(A + r * K + k[None, :]), tl.load(B + k[:, None] * N + c), part)
    tl.atomic_add(C + r * N + c, part, sem="relaxed")


@triton.jit
def attention(Q, Kx, V, Out, length, temp, TQ: tl.constexpr, TK: tl.constexpr, D: tl.constexpr):
    d = tl.arange(0, D)[None, :]
    qi = (tl.program_id(0) * TQ + tl.arange(0, TQ))[:, None]
    q = tl.load(Q + qi * D + d, qi < length, 0.0)
    top = tl.full([TQ], float("-inf"), tl.float32)
    mass = tl.zeros([TQ], tl.float32)
    mix = tl.zeros([TQ, D], tl.float32)
    for j0 in range(0, length, TK):
        j = j0 + tl.arange(0, TK)
        keys = tl.load(Kx + j[:, None] * D + d, j[:, None] < length, 0.0)
        score = tl.where(j[None, :] < length, tl.dot(q, tl.trans(keys)) * temp, float("-inf"))
        peak = tl.maximum(top, tl.max(score, 1))
        w = tl.exp2(score - peak[:, None])
        fade = tl.exp2(top - peak)
        vals = tl.load(V + j[:, None] * D + d, j[:, None] < length, 0.0)
        mix = tl.dot(w.to(tl.float16), vals, mix * fade[:, None])
        mass = mass * fade + tl.sum(w, 1)
        top = peak
    tl.store(Out + qi * D + d, (mix / mass[:, None]).to(tl.float16), qi < length)


@triton.jit
def histogram(keys, counts, n, BINS: tl.constexpr, TILE: tl.constexpr):
    i = tl.program_id(0) * TILE + tl.arange(0, TILE)
    tl.atomic_add(counts + (tl.load(keys + i, i < n, 0) & (BINS - 1)), 1, i < n)


@triton.jit
def transpose(src, dst, H, W, T: tl.constexpr):
    y = tl.program_id(0) * T + tl.arange(0, T)
    x = tl.program_id(1) * T + tl.arange(0, T)
    t = tl.load(src + y[:, None] * W + x[None, :], (y[:, None] < H) & (x[None, :] < W))
    tl.store(dst + x[:, None] * H + y[None, :], tl.trans(t), (x[:, None] < W) & (y[None, :] < H))


@triton.jit
def gather_scatter(src, pick, put, dst, n, TILE: tl.constexpr):
    i = tl.program_id(0) * TILE + tl.arange(0, TILE)
    live = i < n
    v = tl.load(src + tl.load(pick + i, live, 0), live)
    tl.store(dst + tl.load(put + i, live, 0), v, live)


@triton.jit
def blockptr(A, B, C, M, N, K, T: tl.constexpr):
    y, x = tl.program_id(0) * T, tl.program_id(1) * T
    wa = tl.make_block_ptr(A, (M, K), (K, 1), (y, 0), (T, T), (1, 0))
    wb = tl.make_block_ptr(B, (K, N), (N, 1), (0, x), (T, T), (1, 0))
    total = tl.zeros([T, T], tl.float32)
    for _ in range(0, K, T):
        total = tl.dot(tl.load(wa, boundary_check=(0, 1), padding_option="zero"),
                       tl.load(wb, boundary_check=(0, 1), padding_option="zero"), total)
        wa, wb = tl.advance(wa, (0, T)), tl.advance(wb, (T, 0))
    tl.store(tl.make_block_ptr(C, (M, N), (N, 1), (y, x), (T, T), (1, 0)), total,
             boundary_check=(0, 1))


@triton.jit
def snapshot(A, B, TILE: tl.constexpr):
    i = tl.program_id(0) * TILE + tl.arange(0, TILE)
    t1 = tl.load(A + i)
    t2 = tl.load(B + i)
    tl.store(A + i, t1 + t2)
    tl.store(B + i, t1 + t1 + t2)
