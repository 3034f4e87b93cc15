// Two lanes of a scatter must not meet.

// EXPECT: refuted (race)

func.func @k(%A: memref<4xi32>, %x: vector<4xi32>, %m: vector<4xi1>) {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<[0, 1, 2, 1]> : vector<4xi32>
  vector.scatter %A[%c0] [%at], %m, %x : memref<4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  return
}
