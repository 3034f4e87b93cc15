// RUN: memproof-opt --reduce-strength=remarks %s 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: memproof check %s -p reduce-strength

// The stride is an argument, and the bump must not inherit the flags.
// CHECK-LABEL: @column
// CHECK: scf.for {{.*}} iter_args(%[[AT:.*]] = %{{.*}}) -> (index)
// CHECK-NEXT: memref.store %{{.*}}[%[[AT]]]
// CHECK-NEXT: arith.addi %[[AT]], %arg1 : index
func.func @column(%A: memref<64xi32>, %n: index, %j: index, %x: i32) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %k = %c1 to %c3 step %c1 {
    %row = arith.muli %k, %n overflow<nsw> : index
    %at = arith.addi %row, %j overflow<nsw> : index
    memref.store %x, %A[%at] : memref<64xi32>
  }
  return
}

// CHECK-LABEL: @square
// CHECK-NOT: iter_args
// WHY: not bumped: 'arith.addi' is not linear in the counter
func.func @square(%A: memref<64xi32>, %j: index, %x: i32) {
  affine.for %k = 0 to 3 {
    %row = arith.muli %k, %k : index
    %at = arith.addi %row, %j : index
    memref.store %x, %A[%at] : memref<64xi32>
  }
  return
}
