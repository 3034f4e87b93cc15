// llvm.noalias restricts only memory that is written, and nothing is.

// EXPECT: proved

func.func @dot(%A: memref<1xi32>, %B: memref<1xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %a = memref.load %A[%c0] : memref<1xi32>
  %b = memref.load %B[%c0] : memref<1xi32>
  %r = arith.muli %a, %b : i32
  return %r : i32
}

// -----

func.func @dot(%A: memref<1xi32> {llvm.noalias}, %B: memref<1xi32> {llvm.noalias}) -> i32 {
  %c0 = arith.constant 0 : index
  %a = memref.load %A[%c0] : memref<1xi32>
  %b = memref.load %B[%c0] : memref<1xi32>
  %r = arith.muli %a, %b : i32
  return %r : i32
}
