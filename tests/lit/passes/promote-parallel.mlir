// A nest of parallel loops is promoted once upstream has made a launch of it.
// RUN: memproof-opt --gpu-map-parallel-loops --convert-parallel-loops-to-gpu %s -o %t
// RUN: memproof check %t -p promote-to-shared
// RUN: memproof cost %t -p promote-to-shared | FileCheck %s
// CHECK: global_loads 1024 576 -43.8%

func.func @f(%A: memref<8x8xf32> {llvm.noalias}, %B: memref<8x8xf32> {llvm.noalias},
             %C: memref<8x8xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0.0 : f32
  scf.parallel (%i) = (%c0) to (%c8) step (%c1) {
    scf.parallel (%j) = (%c0) to (%c8) step (%c1) {
      %sum = scf.for %k = %c0 to %c8 step %c1 iter_args(%acc = %zero) -> f32 {
        %a = memref.load %A[%i, %k] : memref<8x8xf32>
        %b = memref.load %B[%k, %j] : memref<8x8xf32>
        %p = arith.mulf %a, %b : f32
        %s = arith.addf %acc, %p : f32
        scf.yield %s : f32
      }
      memref.store %sum, %C[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
