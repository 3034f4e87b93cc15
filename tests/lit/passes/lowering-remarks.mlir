// RUN: split-file %s %t
// RUN: memproof-opt --tile-to-memref=remarks --verify-diagnostics %t/tiles.mlir
// RUN: memproof-opt --copy-to-subview=remarks --verify-diagnostics %t/copies.mlir

// Each write is inside the copied cells, and only beside the one that is read.
// RUN: python3 %t/writes.py 100 | memproof-opt --copy-to-subview | not grep memref.copy
// RUN: python3 %t/writes.py 1000 | memproof-opt --copy-to-subview=remarks 2>&1 | FileCheck %s
// CHECK: copy kept: 'memref.store' is one of too many writes before the last read

//--- writes.py
import sys

print("""func.func @k(%A: memref<2xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = memref.alloc() : memref<2xi32>
  memref.copy %A, %t : memref<2xi32> to memref<2xi32>""")
print("  memref.store %x, %A[%c1] : memref<2xi32>\n" * int(sys.argv[1]))
print("""  %v = memref.load %t[%c0] : memref<2xi32>
  return %v : i32
}""")

//--- tiles.mlir
// expected-remark @+1 {{'tile.store' uses a tile or a token from another block}}
func.func @across_blocks(%A: memref<i32>) {
  %a = tile.load %A[] : memref<i32> -> tensor<i32>
  cf.br ^next
^next:
  // expected-note @+1 {{see here}}
  tile.store %a, %A[] : tensor<i32>, memref<i32>
  return
}

// expected-remark @+1 {{'tensor.extract_slice' has no lowering}}
func.func @slice(%A: memref<4xi32>, %i: index) {
  %a = tile.load %A[%i] : memref<4xi32> -> tensor<4xi32>
  // expected-note @+1 {{see here}}
  %half = tensor.extract_slice %a[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return
}

//--- copies.mlir
func.func @escape(%A: memref<i32>, %c: i1) -> i32 {
  %t = memref.alloc() : memref<i32>
  // expected-remark @+1 {{'arith.select' may write the buffer, or let it escape}}
  memref.copy %A, %t : memref<i32> to memref<i32>
  // expected-note @+1 {{see here}}
  %either = arith.select %c, %t, %A : memref<i32>
  %v = memref.load %either[] : memref<i32>
  return %v : i32
}

func.func @padding(%A: memref<2xi32>, %i: index) -> i32 {
  %t = memref.alloc() : memref<4xi32>
  %low = memref.subview %t[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  // expected-remark @+1 {{'memref.load' may touch cells that were not copied}}
  memref.copy %A, %low : memref<2xi32> to memref<2xi32, strided<[1]>>
  // expected-note @+1 {{see here}}
  %v = memref.load %t[%i] : memref<4xi32>
  return %v : i32
}
