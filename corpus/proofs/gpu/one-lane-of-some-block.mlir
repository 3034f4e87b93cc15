// One warp would not show what other blocks do.
// EXPECT: unsupported
func.func @f(%lane: index, %A: memref<?xindex>) {
  %block = gpu.block_id x
  gpu.warp_execute_on_lane_0(%lane)[32] {
    memref.store %block, %A[%block] : memref<?xindex>
  }
  return
}
// -----
func.func @f(%lane: index, %A: memref<?xindex>) {
  %block = arith.constant 0 : index
  gpu.warp_execute_on_lane_0(%lane)[32] {
    memref.store %block, %A[%block] : memref<?xindex>
  }
  return
}
