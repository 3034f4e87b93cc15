import cuda.tile as ct
from cuda.tile import MemoryOrder, MemoryScope, compilation


@ct.kernel
def kernel(a0):
    v1 = ct.full((1,), 0, ct.int32)
    for v2 in range(0, 2, 1):
        v3 = 1 - v2
        a4 = a0.slice(0, v3, v3 + 2)
        ct.store(a4, (v2,), v1)


SIGNATURE = compilation.KernelSignature([
    compilation.ArrayConstraint(
        ct.int32, 1, index_dtype=ct.int32, shape_constant=[3], stride_constant=[1],
        stride_lower_bound_incl=0, alias_groups=[], may_alias_internally=False),
], compilation.CallingConvention.cutile_python_v2())
