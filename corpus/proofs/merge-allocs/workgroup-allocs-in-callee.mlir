// A thread writes %b while its neighbour still reads %a, so the two cannot share bytes.

// PIPELINE: merge-allocs
// EXPECT: proved

func.func private @f(%own: index, %other: index, %x: i32) -> i32 {
  %a = memref.alloc() : memref<2xi32, #gpu.address_space<workgroup>>
  %b = memref.alloc() : memref<2xi32, #gpu.address_space<workgroup>>
  memref.store %x, %a[%own] : memref<2xi32, #gpu.address_space<workgroup>>
  gpu.barrier
  %v = memref.load %a[%other] : memref<2xi32, #gpu.address_space<workgroup>>
  memref.store %v, %b[%own] : memref<2xi32, #gpu.address_space<workgroup>>
  gpu.barrier
  %w = memref.load %b[%other] : memref<2xi32, #gpu.address_space<workgroup>>
  return %w : i32
}
func.func @k(%A: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %other = arith.subi %c1, %tx : index
    %x = memref.load %A[%tx] : memref<2xi32>
    %r = func.call @f(%tx, %other, %x) : (index, index, i32) -> i32
    memref.store %r, %A[%tx] : memref<2xi32>
    gpu.terminator
  }
  return
}
