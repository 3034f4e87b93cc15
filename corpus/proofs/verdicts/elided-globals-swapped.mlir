// The target uses @bias as the scale and @scale as the bias.

// EXPECT: refuted (value) with --alias=none

memref.global "private" constant @scale : memref<4xi32> = dense_resource<__elided__>
memref.global "private" constant @bias : memref<4xi32> = dense_resource<__elided__>
func.func @affine(%x: i32, %i: index) -> i32 {
  %s = memref.get_global @scale : memref<4xi32>
  %b = memref.get_global @bias : memref<4xi32>
  %k = memref.load %s[%i] : memref<4xi32>
  %c = memref.load %b[%i] : memref<4xi32>
  %p = arith.muli %x, %k : i32
  %r = arith.addi %p, %c : i32
  return %r : i32
}

// -----

memref.global "private" constant @scale : memref<4xi32> = dense_resource<__elided__>
memref.global "private" constant @bias : memref<4xi32> = dense_resource<__elided__>
func.func @affine(%x: i32, %i: index) -> i32 {
  %s = memref.get_global @bias : memref<4xi32>
  %b = memref.get_global @scale : memref<4xi32>
  %k = memref.load %s[%i] : memref<4xi32>
  %c = memref.load %b[%i] : memref<4xi32>
  %p = arith.muli %x, %k : i32
  %r = arith.addi %p, %c : i32
  return %r : i32
}
