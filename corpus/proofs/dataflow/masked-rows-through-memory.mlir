// The lowering keeps the mask in a buffer, and loads it row by row.

// PIPELINE: convert-vector-to-scf
// OPTIONS: --alias=none
// EXPECT: proved

func.func @f(%A: memref<4096x?xf32>, %B: memref<4096x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c4096 = arith.constant 4096 : index
  %zero = arith.constant 0.0 : f32
  %n = memref.dim %A, %c1 : memref<4096x?xf32>
  scf.for %i = %c0 to %c4096 step %c4 {
    scf.for %j = %c0 to %n step %c4 {
      %left = arith.subi %n, %j : index
      %mask = vector.create_mask %c4, %left : vector<4x4xi1>
      %v = vector.transfer_read %A[%i, %j], %zero, %mask {in_bounds = [true, true]} : memref<4096x?xf32>, vector<4x4xf32>
      vector.transfer_write %v, %B[%i, %j], %mask {in_bounds = [true, true]} : vector<4x4xf32>, memref<4096x?xf32>
    }
  }
  return
}
