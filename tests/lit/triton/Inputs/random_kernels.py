"""Random kernels on tiles of 4 x 4 integers, as Python source. All of them are defined."""

HEAD = """
@triton.jit
def {name}(src, dst, n):
    r, c = tl.arange(0, 4)[:, None], tl.arange(0, 4)[None, :]
    at = r * 4 + c
    own = dst + 16 * tl.program_id(0)
    x = tl.load(src + at + tl.program_id(0))
    y = tl.load(src + 16 + at, at < n, 7)
"""

# In each, A and B are tiles, and K is a small positive number.
EXPRESSIONS = [
    "A + B", "A - B", "A * B", "A & B", "A | B", "A ^ B", "A << K", "A >> K", "A // K", "A % K",
    "A // ((B & 7) + 1)", "A % -((B & 7) + 2)", "tl.maximum(A, B)", "tl.minimum(A, B)",
    "tl.abs(A)", "tl.where(A < B, A, K)", "(A == B).to(tl.int32)", "A.to(tl.int8).to(tl.int32)",
    "A.to(tl.uint8).to(tl.int32)", "(A.to(tl.uint32) >> K).to(tl.int32)",
    "(A.to(tl.uint32) < B.to(tl.uint32)).to(tl.int32)", "((A.to(tl.int64) * B) >> 32).to(tl.int32)",
    "tl.umulhi(A.to(tl.uint32), B.to(tl.uint32)).to(tl.int32)",
    "((A & 255).to(tl.float32) / 4 - K).to(tl.int32)",
    "(A & 1023).to(tl.float16).to(tl.int16, bitcast=True).to(tl.int32)",
    "tl.clamp((A % 99).to(tl.float32), -K.0, K.0).to(tl.int32)",
    "tl.trans(A)", "tl.flip(A, 1)", "tl.sort(A, 1)", "tl.cumsum(A % 999, 0)",
    "tl.cumsum(A % 999, 1, reverse=True)", "tl.sum(A % 999, 0)[None, :] + B",
    "tl.max(A, 1)[:, None] - B",
    "tl.min(A) + B", "tl.argmax(A & 3, 1)[:, None] + B", "tl.xor_sum(A, 0)[:, None] ^ B",
    "tl.reshape(tl.permute(tl.reshape(A, 2, 4, 2), 2, 0, 1), 4, 4)",
    "tl.interleave(*tl.split(tl.reshape(tl.trans(A), 4, 2, 2)))",
    "tl.split(tl.join(A, B))[1]", "tl.gather(A, B & 3, 0)", "tl.gather(A, B & 3, 1)",
    "tl.histogram(tl.ravel(A & 3), 4)[None, :] + B",
    "tl.load(src + (A & 31))", "tl.load(src + (A & 63), (A & 63) < 32, B)",
    "tl.load(src.to(tl.pointer_type(tl.int8)) + (A & 127)).to(tl.int32)",
    "tl.load(tl.advance(tl.make_block_ptr(src, (5, 6), (6, 1), (n % 3, 0), (4, 4), (1, 0)),"
    " (0, K)), boundary_check=(0, 1), padding_option='zero')",
    "tl.load(own + at)", "tl.atomic_add(own + at, A)", "tl.atomic_max(own + at, A)",
    "tl.atomic_xchg(own + at, A)", "tl.atomic_xor(own + at, A)",
    "tl.atomic_cas(own + at, A & 1, B)",
    "A + tl.num_programs(0)",
]


def statements(random, depth):
    def expression():
        text = random.choice(EXPRESSIONS)
        for name, choices in (("A", "xy"), ("B", "xy"), ("K", "1235")):
            text = text.replace(name, random.choice(choices))
        return text

    for _ in range(random.randint(2, 4)):
        kind = random.random()
        if kind < 0.2 and depth < 2:
            yield random.choice([
                f"for i{depth} in range(n % 3, n, {random.randint(2, 5)}):",
                f"for i{depth} in range(n % 4, 0, -1):",
                f"if tl.sum(x & 7) % 2 == {random.randint(0, 1)}:",
                "if tl.program_id(0) == 1:",
            ])
            yield from ("    " + line for line in statements(random, depth + 1))
        elif kind < 0.3:
            yield f"tl.store(own + tl.trans(at), {random.choice('xy')}, x < y)"
        else:
            yield f"{random.choice('xy')} = {expression()}"


def make_kernel(random, name):
    lines = [*statements(random, 0), "tl.store(own + at, tl.load(own + at) + x + 3 * y)"]
    return HEAD.format(name=name) + "".join(f"    {line}\n" for line in lines)
