// Each thread of an scf.forall gets a slice of one arena outside.

// PIPELINE: merge-allocs{lift-slices}
// EXPECT: proved

func.func @k(%A: memref<2xi32>) {
  scf.forall (%i) in (2) {
    %x = memref.alloc() : memref<i32>
    %y = memref.alloc() : memref<i32>
    %a = memref.load %A[%i] : memref<2xi32>
    memref.store %a, %x[] : memref<i32>
    memref.copy %x, %y : memref<i32> to memref<i32>
    %b = memref.load %y[] : memref<i32>
    memref.store %b, %A[%i] : memref<2xi32>
  }
  return
}
