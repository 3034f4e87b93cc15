// Merged, the two ops would also promise that %a and %b2 are apart.
// PIPELINE: fold-constants
// EXPECT: proved

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %a,%b = memref.distinct_objects %A,%B : memref<4xi32>,memref<4xi32>
  %a2,%b2 = memref.distinct_objects %A,%B : memref<4xi32>,memref<4xi32>
  memref.store %x, %a[%c0] : memref<4xi32>
  memref.store %x, %b2[%c0] : memref<4xi32>
  return
}
