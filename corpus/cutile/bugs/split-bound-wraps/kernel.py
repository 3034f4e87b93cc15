import cuda.tile as ct
from cuda.tile import MemoryOrder, MemoryScope, compilation


@ct.kernel
def kernel(a0, v1):
    v2 = ct.full((1,), 1, ct.int32)
    v3 = ct.full((1,), 0, ct.int32)
    v4 = v3
    for v5 in range(0, 2, 1):
        ct.store(a0, (0,), v4)
        v6 = v5 <= v1
        if v6:
            v7 = v2
        else:
            v7 = v3
        v4 = v7
    v8 = v4


SIGNATURE = compilation.KernelSignature([
    compilation.ArrayConstraint(
        ct.int32, 1, index_dtype=ct.int32, shape_constant=[1], stride_constant=[1],
        stride_lower_bound_incl=0, alias_groups=[], may_alias_internally=False),
    compilation.ScalarConstraint(ct.int32),
], compilation.CallingConvention.cutile_python_v2())
