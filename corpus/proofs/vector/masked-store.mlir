// A masked transfer is a masked store.

// EXPECT: proved

func.func @k(%A: memref<4xi32>, %x: vector<4xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %m = vector.create_mask %n : vector<4xi1>
  vector.mask %m { vector.transfer_write %x, %A[%c0] : vector<4xi32>, memref<4xi32> } : vector<4xi1>
  return
}
// -----
func.func @k(%A: memref<4xi32>, %x: vector<4xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %m = vector.create_mask %n : vector<4xi1>
  vector.maskedstore %A[%c0], %m, %x : memref<4xi32>, vector<4xi1>, vector<4xi32>
  return
}
