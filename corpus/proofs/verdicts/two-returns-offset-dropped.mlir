// The target drops the offset of its arguments, and returns the wrong cells.

// EXPECT: refuted (value) with --alias=none

func.func @f(%c: i1, %a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  cf.cond_br %c, ^first, ^second
^first:
  return %a : tensor<2xi32>
^second:
  return %b : tensor<2xi32>
}

// -----

!T = memref<2xi32, strided<[1], offset: 2>>
func.func @f(%c: i1, %a: !T, %b: !T) -> memref<2xi32> {
  %r = arith.select %c, %a, %b : !T
  // Wrong: drops the offset, so it returns the two cells before the argument.
  %v = memref.reinterpret_cast %r to offset: [0], sizes: [2], strides: [1] : !T to memref<2xi32>
  return %v : memref<2xi32>
}
