// A constant is read-only, whether or not its data is shown.

// EXPECT: refuted

memref.global "private" constant @g : memref<4xi32> = dense_resource<__elided__>
func.func @k(%x: i32) {
  %g = memref.get_global @g : memref<4xi32>
  affine.store %x, %g[0] : memref<4xi32>
  return
}
