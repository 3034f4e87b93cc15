// Each thread of a launch gets a slice of one arena outside.

// PIPELINE: merge-allocs{lift-slices}
// EXPECT: proved

func.func @k(%A: memref<2x3xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c3, %sy = %c1, %sz = %c1) {
    %x = memref.alloc() : memref<i32>
    %y = memref.alloc() : memref<i32>
    %a = memref.load %A[%bx, %tx] : memref<2x3xi32>
    memref.store %a, %x[] : memref<i32>
    memref.copy %x, %y : memref<i32> to memref<i32>
    %b = memref.load %y[] : memref<i32>
    memref.store %b, %A[%bx, %tx] : memref<2x3xi32>
    gpu.terminator
  }
  return
}
