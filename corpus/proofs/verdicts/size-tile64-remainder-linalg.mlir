// The last tile of 64 ignores its offset, so a size of 65 fills past the end.

// EXPECT: refuted (undefined) with --alias=none

func.func @clear(%A: memref<?xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%A : memref<?xf32>)
  return
}

// -----

func.func @clear(%A: memref<?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %tile = arith.constant 64 : index
  %n = memref.dim %A, %c0 : memref<?xf32>
  scf.for %t = %c0 to %n step %tile {
    %size = affine.min affine_map<()[s0] -> (64, s0)>()[%n]
    %part = memref.subview %A[%t] [%size] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
    linalg.fill ins(%x : f32) outs(%part : memref<?xf32, strided<[1], offset: ?>>)
  }
  return
}
