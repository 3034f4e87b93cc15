// An alloca of i8 without an attribute is aligned to 1, so the store that
// claims 16 faults.

// EXPECT: refuted (undefined) with --alias=none

func.func @f(%x: i8) -> vector<16xi8> {
  %c0 = arith.constant 0 : index
  %v = vector.broadcast %x : i8 to vector<16xi8>
  %a = memref.alloca() {alignment = 16} : memref<17xi8>
  vector.store %v, %a[%c0] {alignment = 16} : memref<17xi8>, vector<16xi8>
  %r = vector.load %a[%c0] {alignment = 16} : memref<17xi8>, vector<16xi8>
  return %r : vector<16xi8>
}

// -----

func.func @f(%x: i8) -> vector<16xi8> {
  %c0 = arith.constant 0 : index
  %v = vector.broadcast %x : i8 to vector<16xi8>
  %a = memref.alloca() : memref<17xi8>
  vector.store %v, %a[%c0] {alignment = 16} : memref<17xi8>, vector<16xi8>
  %r = vector.load %a[%c0] {alignment = 16} : memref<17xi8>, vector<16xi8>
  return %r : vector<16xi8>
}
