// An allocation in workgroup memory is one buffer for all threads and all trips.
// RUN: memproof-opt --unroll-loops=remarks %s 2>%t | FileCheck %s --check-prefix=UNROLL
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: memproof-opt --copy-to-subview %s | FileCheck %s --check-prefix=COPY
// RUN: memproof-opt --fold-constants %s | FileCheck %s --check-prefix=FOLD

// UNROLL-LABEL: @in_loop
// UNROLL: scf.for
// UNROLL-NEXT: memref.alloca
// WHY: not unrolled: 'memref.alloca' may give all trips the same workgroup memory
func.func private @in_loop(%own: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %t = memref.alloca() : memref<2xindex, 3>
    memref.store %i, %t[%own] : memref<2xindex, 3>
  }
  return
}

// UNROLL-LABEL: @behind_call
// UNROLL: affine.for
// UNROLL-NEXT: call @in_loop
// WHY: not unrolled: 'func.call' may give all trips the same workgroup memory
func.func @behind_call() {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    affine.for %i = 0 to 2 {
      func.call @in_loop(%tx) : (index) -> ()
    }
    gpu.terminator
  }
  return
}

// UNROLL-LABEL: @one_trip
// UNROLL-NOT: affine.for
// UNROLL: return
func.func @one_trip(%x: i32) {
  affine.for %i = 0 to 1 {
    %t = memref.alloc() : memref<i32, 3>
    memref.store %x, %t[] : memref<i32, 3>
  }
  return
}

// Past the barrier, another thread may overwrite the source.
// COPY-LABEL: @staged
// COPY: memref.copy
func.func @staged(%own: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %shared = memref.alloc() : memref<2xi32, 3>
  memref.store %x, %shared[%own] : memref<2xi32, 3>
  gpu.barrier
  %t = memref.alloca() : memref<2xi32>
  memref.copy %shared, %t : memref<2xi32, 3> to memref<2xi32>
  gpu.barrier
  %v = memref.load %t[%c0] : memref<2xi32>
  memref.store %v, %shared[%own] : memref<2xi32, 3>
  return %v : i32
}

// An earlier call may have returned the buffer that is now the argument.
// FOLD-LABEL: @passed_back
// FOLD: memref.load
// FOLD-NEXT: memref.store
// FOLD-NEXT: memref.load
func.func private @passed_back(%last: memref<i32, 3>, %x: i32) -> (memref<i32, 3>, i32, i32) {
  %t = memref.alloc() : memref<i32, 3>
  %a = memref.load %last[] : memref<i32, 3>
  memref.store %x, %t[] : memref<i32, 3>
  %b = memref.load %last[] : memref<i32, 3>
  return %t, %a, %b : memref<i32, 3>, i32, i32
}
