// relu(A @ B) on flat 8x8 buffers, with the ids as they come and no guard.
// PIPELINE: kernel-O2
// EXPECT: proved

func.func @matmul_relu(%A: memref<64xi32> {llvm.noalias},
                       %B: memref<64xi32> {llvm.noalias},
                       %C: memref<64xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c8, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
    %sum = scf.for %k = %c0 to %c8 step %c1 iter_args(%acc = %zero) -> i32 {
      %rowA = arith.muli %by, %c8 : index
      %atA = arith.addi %rowA, %k : index
      %rowB = arith.muli %k, %c8 : index
      %atB = arith.addi %rowB, %tx : index
      %a = memref.load %A[%atA] : memref<64xi32>
      %b = memref.load %B[%atB] : memref<64xi32>
      %product = arith.muli %a, %b : i32
      %next = arith.addi %acc, %product : i32
      scf.yield %next : i32
    }
    %relu = arith.maxsi %sum, %zero : i32
    %rowC = arith.muli %by, %c8 : index
    %atC = arith.addi %rowC, %tx : index
    memref.store %relu, %C[%atC] : memref<64xi32>
    gpu.terminator
  }
  return
}
