// relu(A @ B) on flat 8x8 buffers, as in a CUDA textbook; a block for each row.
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
    %y = arith.muli %by, %sy : index
    %row = arith.addi %y, %ty : index
    %x = arith.muli %bx, %sx : index
    %col = arith.addi %x, %tx : index
    %hasRow = arith.cmpi slt, %row, %c8 : index
    %hasCol = arith.cmpi slt, %col, %c8 : index
    %inside = arith.andi %hasRow, %hasCol : i1
    scf.if %inside {
      %sum = scf.for %k = %c0 to %c8 step %c1 iter_args(%acc = %zero) -> i32 {
        %rowA = arith.muli %row, %c8 : index
        %atA = arith.addi %rowA, %k : index
        %rowB = arith.muli %k, %c8 : index
        %atB = arith.addi %rowB, %col : index
        %a = memref.load %A[%atA] : memref<64xi32>
        %b = memref.load %B[%atB] : memref<64xi32>
        %product = arith.muli %a, %b : i32
        %next = arith.addi %acc, %product : i32
        scf.yield %next : i32
      }
      %relu = arith.maxsi %sum, %zero : i32
      %rowC = arith.muli %row, %c8 : index
      %atC = arith.addi %rowC, %col : index
      memref.store %relu, %C[%atC] : memref<64xi32>
    }
    gpu.terminator
  }
  return
}
