// Only the main loop, of 128 lanes, drops the dynamic offset.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%a: memref<?xi32, strided<[1], offset: ?>>, %b: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xi32, strided<[1], offset: ?>>
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xi32, strided<[1], offset: ?>>
    %y = arith.addi %x, %x : i32
    memref.store %y, %b[%i] : memref<?xi32>
  }
  return
}

// -----

func.func @f(%a: memref<?xi32, strided<[1], offset: ?>>, %b: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  %n = memref.dim %a, %c0 : memref<?xi32, strided<[1], offset: ?>>
  %p = ub.poison : i32
  %rem = arith.remui %n, %c128 : index
  %e = arith.subi %n, %rem : index
  %u = memref.reinterpret_cast %a to offset: [0], sizes: [%n], strides: [1] : memref<?xi32, strided<[1], offset: ?>> to memref<?xi32>
  scf.for %i = %c0 to %e step %c128 {
    %x = vector.load %u[%i] : memref<?xi32>, vector<128xi32>
    %y = arith.addi %x, %x : vector<128xi32>
    vector.store %y, %b[%i] : memref<?xi32>, vector<128xi32>
  }
  scf.for %i = %e to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xi32, strided<[1], offset: ?>>
    %y = arith.addi %x, %x : i32
    memref.store %y, %b[%i] : memref<?xi32>
  }
  return
}
