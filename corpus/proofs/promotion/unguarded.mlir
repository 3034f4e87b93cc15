// The second round runs past the end.
// EXPECT: refuted (undefined)

func.func @f(%A: memref<6xi32> {llvm.noalias}, %O: memref<2x4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %z = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %s = scf.for %k = %c0 to %c6 step %c1 iter_args(%acc = %z) -> i32 {
      %a = memref.load %A[%k] : memref<6xi32>
      %n = arith.addi %acc, %a : i32
      scf.yield %n : i32
    }
    memref.store %s, %O[%bx, %tx] : memref<2x4xi32>
    gpu.terminator
  }
  return
}

// -----

func.func @f(%A: memref<6xi32> {llvm.noalias}, %O: memref<2x4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %z = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             workgroup(%S : memref<6xi32, #gpu.address_space<workgroup>>) {
    scf.for %r = %c0 to %c6 step %c4 {
      %i = arith.addi %r, %tx : index
      %a = memref.load %A[%i] : memref<6xi32>
      memref.store %a, %S[%i] : memref<6xi32, #gpu.address_space<workgroup>>
    }
    gpu.barrier
    %s = scf.for %k = %c0 to %c6 step %c1 iter_args(%acc = %z) -> i32 {
      %a = memref.load %S[%k] : memref<6xi32, #gpu.address_space<workgroup>>
      %n = arith.addi %acc, %a : i32
      scf.yield %n : i32
    }
    memref.store %s, %O[%bx, %tx] : memref<2x4xi32>
    gpu.terminator
  }
  return
}
