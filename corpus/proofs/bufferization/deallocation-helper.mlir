// The lowered deallocations keep addresses in buffers, and compare them in a
// helper.

// PIPELINE: buffer-deallocation-pipeline
// OPTIONS: --leaks --range n=0:3 --bound 2
// EXPECT: proved

func.func @k(%A: memref<4xi32>, %n: index, %c: i1) -> memref<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloc() : memref<4xi32>
  memref.copy %A, %first : memref<4xi32> to memref<4xi32>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %first, %y = %A) -> (memref<4xi32>, memref<4xi32>) {
    %new = memref.alloc() : memref<4xi32>
    memref.copy %x, %new : memref<4xi32> to memref<4xi32>
    %next = arith.select %c, %new, %y : memref<4xi32>
    scf.yield %next, %x : memref<4xi32>, memref<4xi32>
  }
  return %r#0 : memref<4xi32>
}
