import cuda.tile as ct
from cuda.tile import MemoryOrder, MemoryScope, compilation


@ct.kernel
def kernel(a0, v1):
    v2 = ct.full((1,), 0, ct.int32)
    v3 = v2
    for v4 in range(0, 0, 1):
        ct.store(a0, (0,), v2, memory_order=MemoryOrder.RELAXED, memory_scope=MemoryScope.DEVICE)
        v5 = 0 // v1
        v6 = ct.full((1,), v5, ct.int32)
        v3 = v6
    v7 = v3
    ct.store(a0, (0,), v7)


SIGNATURE = compilation.KernelSignature([
    compilation.ArrayConstraint(
        ct.int32, 1, index_dtype=ct.int32, shape_constant=[1], stride_constant=[1],
        stride_lower_bound_incl=0, alias_groups=[], may_alias_internally=False),
    compilation.ScalarConstraint(ct.int32),
], compilation.CallingConvention.cutile_python_v2())
