"""A kernel that prints."""
import cuda.tile as ct


def print_values(a, n):
    t = ct.load(a, (0,), (8,))
    ct.printf('%d %f\n', n, t.astype(ct.float32))
    print(f'100% of {t}')
    ct.store(a, (0,), t + 1)
