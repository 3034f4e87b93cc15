// Both trips get the same workgroup buffer, so their stores need an order.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func private @f(%own: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<7> : tensor<1xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    %t = memref.alloc() : memref<2xi32, #gpu.address_space<workgroup>>
    tile.store %v, %t[%own] : tensor<1xi32>, memref<2xi32, #gpu.address_space<workgroup>>
  }
  return
}
func.func @k() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    func.call @f(%tx) : (index) -> ()
    gpu.terminator
  }
  return
}
