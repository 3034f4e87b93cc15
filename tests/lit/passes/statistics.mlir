// RUN: memproof-opt --thread-tokens=statistics %s 2>&1 | FileCheck %s --check-prefix=TOKENS
// RUN: memproof-opt --merge-allocs='statistics lift-slices' %s 2>&1 | FileCheck %s --check-prefix=ARENA
// RUN: memproof-opt --tile-to-memref=statistics --copy-to-subview=statistics %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=COPIES

// TOKENS: remark: accesses = 2, joins = 1, carried = 1, parallel-stores = 1
// COPIES: remark: ops = {{[1-9]}}
// COPIES: remark: copies = 1, kept = 0,
func.func @parallel_stores(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant dense<1> : tensor<2xi32>
  scf.for %i = %c0 to %c4 step %c2 {
    tile.store %one, %A[%i] : tensor<2xi32>, memref<4xi32>
  }
  %a = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  return
}

// ARENA: remark: buffers = 2, buffer-bytes = 128, arena-bytes = 64, arenas = 1, lifted-arenas = 1
func.func @slices(%A: memref<4xi32>) {
  scf.forall (%i) in (4) {
    %x = memref.alloc() : memref<4xi32>
    %y = memref.alloc() : memref<4xi32>
    memref.copy %A, %x : memref<4xi32> to memref<4xi32>
    memref.copy %A, %y : memref<4xi32> to memref<4xi32>
  }
  return
}
