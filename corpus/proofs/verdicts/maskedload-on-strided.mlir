// vector.maskedload is lowered to a contiguous load, so it ignores the stride
// of 2.

// EXPECT: refuted (value) with --alias=none

func.func @col(%A: memref<4xi32, strided<[2]>>, %n: index) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i32
  %m = vector.create_mask %n : vector<4xi1>
  %v = vector.transfer_read %A[%c0], %z, %m {in_bounds = [true]} : memref<4xi32, strided<[2]>>, vector<4xi32>
  return %v : vector<4xi32>
}

// -----

func.func @col(%A: memref<4xi32, strided<[2]>>, %n: index) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %z = arith.constant dense<0> : vector<4xi32>
  %m = vector.create_mask %n : vector<4xi1>
  %v = vector.maskedload %A[%c0], %m, %z : memref<4xi32, strided<[2]>>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %v : vector<4xi32>
}
