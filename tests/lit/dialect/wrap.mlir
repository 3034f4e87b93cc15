// RUN: split-file %s %t && cd %t

// RUN: memproof run ring.mlir --arg 10,11,12,13,14 --arg 0 --arg 1 --arg 3 | FileCheck %s --check-prefix=INSIDE
// INSIDE: %Out = [11, 12, 13]
// RUN: memproof run ring.mlir --arg 10,11,12,13,14 --arg 0 --arg 9 --arg 3 | FileCheck %s --check-prefix=AROUND
// RUN: memproof run ring.mlir --arg 10,11,12,13,14 --arg 0 --arg -1 --arg 3 | FileCheck %s --check-prefix=AROUND
// AROUND: %Out = [14, 10, 11]

// 2^63 - 1 leaves 2, and the sum with a lane's position does not overflow.
// RUN: memproof run ring.mlir --arg 10,11,12,13,14 --arg 0 --arg 9223372036854775807 --arg 3 | FileCheck %s --check-prefix=EXACT
// EXACT: %Out = [12, 13, 14]

// A tile goes round at most once.
// RUN: memproof run ring.mlir --arg 10,11 --arg 0 --arg 1 --arg 2 | FileCheck %s --check-prefix=ONCE
// ONCE: %Out = [11, 10, -1]
// RUN: %exits-1 memproof run ring.mlir --arg 10,11 --arg 0 --arg 0 --arg 3 | FileCheck %s --check-prefix=TWICE
// TWICE: index out of bounds

// RUN: memproof run columns.mlir --arg 0 | FileCheck %s --check-prefix=STORE
// STORE: %A = [2, 0, 1, 4, 0, 3]

//--- ring.mlir
func.func @k(%Ring: memref<?xi32>, %Out: memref<3xi32>, %i: index, %n: index) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %a = tile.load_wrapped %Ring[%i] wrap 0 extent [%n] other(%pad : i32) : memref<?xi32> -> tensor<3xi32>
  tile.store %a, %Out[%c0] : tensor<3xi32>, memref<3xi32>
  return
}

//--- columns.mlir
func.func @k(%A: memref<2x3xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  tile.store_wrapped %v, %A[%c0, %c2] wrap 1 : tensor<2x2xi32>, memref<2x3xi32>
  return
}
