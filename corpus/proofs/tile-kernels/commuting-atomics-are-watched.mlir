// Two additions commute, but another block can see one without the other.

// OPTIONS: --tokens
// EXPECT: unknown
// EXPECT: refuted (value) with --grid 2

func.func @k(%A: memref<1xi32> {llvm.noalias}, %B: memref<1xi32> {llvm.noalias}) attributes {tile.kernel} {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<0> : tensor<1xindex>
  %one = arith.constant dense<1> : tensor<1xi32>
  %id = tile.block_id 0
  %zero = arith.constant 0 : i32
  %is_first = arith.cmpi eq, %id, %zero : i32
  %two = arith.addi %one, %one : tensor<1xi32>
  %root = tile.make_token
  scf.if %is_first {
    %x, %t = tile.atomic_rmw add relaxed %one, %A[%at] after %root : tensor<1xi32>, memref<1xi32>
    %y, %u = tile.atomic_rmw add relaxed %two, %A[%at] after %root : tensor<1xi32>, memref<1xi32>
  } else {
    %x, %t = tile.atomic_rmw or relaxed %one, %A[%at] after %root : tensor<1xi32>, memref<1xi32>
    %u = tile.store %x, %B[%c0] after %root : tensor<1xi32>, memref<1xi32>
  }
  return
}
