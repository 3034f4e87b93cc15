// Nothing is known of how often the region runs, so its arena stays inside.

// PIPELINE: merge-allocs
// EXPECT: proved

func.func @k(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  scf.execute_region {
    %x = memref.alloc() : memref<i32>
    %y = memref.alloc() : memref<i32>
    %a = memref.load %A[%c0] : memref<2xi32>
    memref.store %a, %x[] : memref<i32>
    memref.copy %x, %y : memref<i32> to memref<i32>
    %b = memref.load %y[] : memref<i32>
    memref.store %b, %A[%c0] : memref<2xi32>
    scf.yield
  }
  return
}
