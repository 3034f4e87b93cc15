// RUN: memproof cost %s --entry huge --entry data --entry open | FileCheck %s
// RUN: memproof cost %s --entry open --range n=2:5 --json | FileCheck %s --check-prefix=RANGE
// RUN: memproof cost %s --entry waits --barrier=lenient | FileCheck %s --check-prefix=LENIENT
// RUN: memproof cost %s --entry open --range n=3 -p hoist-invariants | FileCheck %s --check-prefix=BOTH
// RUN: %exits-3 memproof cost %s --entry calls | FileCheck %s --check-prefix=CALLS
// RUN: %exits-2 memproof cost %s --entry open --shape n=4
// RUN: %exits-2 memproof cost %s --entry nothing

// A million threads of which some are past the end, counted exactly.
// CHECK-LABEL: @huge
// CHECK: global_loads 1000003000000{{$}}
func.func @huge(%A: memref<1000000xi32>) {
  %c1 = arith.constant 1 : index
  %blocks = arith.constant 3907 : index
  %threads = arith.constant 256 : index
  %n = arith.constant 1000003 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    %id = gpu.global_id x
    %in = arith.cmpi ult, %id, %n : index
    scf.if %in {
      affine.for %k = 0 to 1000000 {
        %a = affine.load %A[%k] : memref<1000000xi32>
      }
    }
    gpu.terminator
  }
  return
}

// CHECK-LABEL: @data
// CHECK: global_loads 4{{$}}
// CHECK: global_stores 0..4
// CHECK: live_values 4
func.func @data(%A: memref<4xi1>, %B: memref<4xi1>) {
  affine.for %i = 0 to 4 {
    %a = affine.load %A[%i] : memref<4xi1>
    scf.if %a {
      affine.store %a, %B[%i] : memref<4xi1>
    }
  }
  return
}

// CHECK-LABEL: @open
// CHECK: global_stores 0..{{$}}
// RANGE: "global_stores": {
// RANGE-NEXT: "exact": false,
// RANGE-NEXT: "max": 5,
// RANGE-NEXT: "min": 2
// BOTH: @open input hoist-invariants change
// BOTH-NEXT: instructions 11 9 -18.2%
func.func @open(%B: memref<index>, %n: index) {
  affine.for %i = 0 to %n {
    %square = arith.muli %n, %n : index
    memref.store %square, %B[] : memref<index>
  }
  return
}

// The threads arrive in steps 1, 1, 2 and 2.
// LENIENT: barriers 6
func.func @waits() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %early = arith.cmpi ule, %tx, %c1 : index
    scf.if %early {
    }
    gpu.barrier
    gpu.terminator
  }
  return
}

func.func private @outside()
func.func @calls() {
  // CALLS: unsupported: {{.*}}cost.mlir:[[@LINE+1]]:3: 'func.call' calls a function that is external
  call @outside() : () -> ()
  return
}
