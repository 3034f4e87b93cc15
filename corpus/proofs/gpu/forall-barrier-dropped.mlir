// Without it they race.

// EXPECT: refuted (race)

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias}) {
  %c3 = arith.constant 3 : index
  %stage = memref.alloc() : memref<4xi32, #gpu.address_space<workgroup>>
  scf.forall (%t) in (4) {
    %x = memref.load %in[%t] : memref<4xi32>
    memref.store %x, %stage[%t] : memref<4xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %peer = arith.subi %c3, %t : index
    %y = memref.load %stage[%peer] : memref<4xi32, #gpu.address_space<workgroup>>
    memref.store %y, %out[%t] : memref<4xi32>
  } {mapping = [#gpu.thread<x>]}
  return
}

// -----

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias}) {
  %c3 = arith.constant 3 : index
  %stage = memref.alloc() : memref<4xi32, #gpu.address_space<workgroup>>
  scf.forall (%t) in (4) {
    %x = memref.load %in[%t] : memref<4xi32>
    memref.store %x, %stage[%t] : memref<4xi32, #gpu.address_space<workgroup>>
    %peer = arith.subi %c3, %t : index
    %y = memref.load %stage[%peer] : memref<4xi32, #gpu.address_space<workgroup>>
    memref.store %y, %out[%t] : memref<4xi32>
  } {mapping = [#gpu.thread<x>]}
  return
}
