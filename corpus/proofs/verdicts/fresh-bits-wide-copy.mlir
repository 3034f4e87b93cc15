// Copying four bytes as one word keeps the byte that was written.

// EXPECT: proved with --alias=none

func.func @f(%x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %a = memref.alloca() {alignment = 4} : memref<4xi8>
  %b = memref.alloca() {alignment = 4} : memref<4xi8>
  memref.store %x, %a[%c0] : memref<4xi8>
  memref.copy %a, %b : memref<4xi8> to memref<4xi8>
  %r = memref.load %b[%c0] : memref<4xi8>
  return %r : i8
}

// -----

func.func @f(%x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %a = memref.alloca() {alignment = 4} : memref<4xi8>
  %b = memref.alloca() {alignment = 4} : memref<4xi8>
  memref.store %x, %a[%c0] : memref<4xi8>
  %aw = memref.view %a[%c0][] : memref<4xi8> to memref<1xi32>
  %bw = memref.view %b[%c0][] : memref<4xi8> to memref<1xi32>
  %w = memref.load %aw[%c0] : memref<1xi32>
  memref.store %w, %bw[%c0] : memref<1xi32>
  %r = memref.load %b[%c0] : memref<4xi8>
  return %r : i8
}
