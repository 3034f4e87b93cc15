// Lifting a loop to scf yields poison for the values that a path does not use.

// EXPECT: bounded

func.func @f(%t: tensor<?xi32>, %x: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> tensor<?xi32> { %b = tensor.insert %x into %a[%i] : tensor<?xi32>
    scf.yield %b : tensor<?xi32> }
  return %r : tensor<?xi32>
}

// -----

module {
  func.func @f(%arg0: tensor<?xi32>, %arg1: i32) -> tensor<?xi32> {
    %0 = ub.poison : tensor<?xi32>
    %1 = ub.poison : index
    %c1_i32 = arith.constant 1 : i32
    %c0_i32 = arith.constant 0 : i32
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?xi32>
    %2:3 = scf.while (%arg2 = %c0, %arg3 = %arg0, %arg4 = %0) : (index, tensor<?xi32>, tensor<?xi32>) -> (index, tensor<?xi32>, tensor<?xi32>) {
      %3 = arith.cmpi slt, %arg2, %dim : index
      %4:4 = scf.if %3 -> (index, tensor<?xi32>, i32, i32) {
        %inserted = tensor.insert %arg1 into %arg3[%arg2] : tensor<?xi32>
        %6 = arith.addi %arg2, %c1 : index
        scf.yield %6, %inserted, %c0_i32, %c1_i32 : index, tensor<?xi32>, i32, i32
      } else {
        scf.yield %1, %0, %c1_i32, %c0_i32 : index, tensor<?xi32>, i32, i32
      }
      %5 = arith.trunci %4#3 : i32 to i1
      scf.condition(%5) %4#0, %4#1, %arg3 : index, tensor<?xi32>, tensor<?xi32>
    } do {
    ^bb0(%arg2: index, %arg3: tensor<?xi32>, %arg4: tensor<?xi32>):
      scf.yield %arg2, %arg3, %arg4 : index, tensor<?xi32>, tensor<?xi32>
    }
    return %2#2 : tensor<?xi32>
  }
}
