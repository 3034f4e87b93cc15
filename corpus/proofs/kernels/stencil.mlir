// A 3x3 convolution, whose 7x7 results do not fill the blocks of 4x4.
// PIPELINE: kernel-O2
// EXPECT: proved

func.func @stencil(%In: memref<9x9xf32> {llvm.noalias},
                   %W: memref<3x3xf32> {llvm.noalias},
                   %Out: memref<7x7xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %zero = arith.constant 0.0 : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c2, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c4, %sz = %c1) {
    %y = arith.muli %by, %sy : index
    %row = arith.addi %y, %ty : index
    %x = arith.muli %bx, %sx : index
    %col = arith.addi %x, %tx : index
    %hasRow = arith.cmpi slt, %row, %c7 : index
    %hasCol = arith.cmpi slt, %col, %c7 : index
    %inside = arith.andi %hasRow, %hasCol : i1
    scf.if %inside {
      %sum = scf.for %i = %c0 to %c3 step %c1 iter_args(%above = %zero) -> f32 {
        %line = scf.for %j = %c0 to %c3 step %c1 iter_args(%acc = %above) -> f32 {
          %r = arith.addi %row, %i : index
          %c = arith.addi %col, %j : index
          %in = memref.load %In[%r, %c] : memref<9x9xf32>
          %w = memref.load %W[%i, %j] : memref<3x3xf32>
          %product = arith.mulf %in, %w : f32
          %next = arith.addf %acc, %product : f32
          scf.yield %next : f32
        }
        scf.yield %line : f32
      }
      memref.store %sum, %Out[%row, %col] : memref<7x7xf32>
    }
    gpu.terminator
  }
  return
}
