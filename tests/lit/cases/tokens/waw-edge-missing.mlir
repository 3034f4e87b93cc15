// Two unordered stores hit the same bytes, which races even though both write
// the same value.

// RUN: split-file %s %t
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=none | FileCheck %s --check-prefix=NONE
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=any | FileCheck %s --check-prefix=ANY
// NONE: : refuted (race)
// NONE-NOT: needs overlapping arguments
// ANY: : refuted (race)
// ANY-NOT: needs overlapping arguments

//--- before.mlir
func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %x = arith.constant dense<7> : tensor<4xi32>
  tile.store %x, %A[%c0] : tensor<4xi32>, memref<4xi32>
  tile.store %x, %A[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

//--- after.mlir
func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %root = tile.make_token
  %x = arith.constant dense<7> : tensor<4xi32>
  %t1 = tile.store %x, %A[%c0] after %root : tensor<4xi32>, memref<4xi32>
  %t2 = tile.store %x, %A[%c0] after %root : tensor<4xi32>, memref<4xi32>
  return
}
