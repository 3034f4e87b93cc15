// Only the main loop, of 128 lanes, is wrong for data that equals the
// threshold.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%a: memref<?xi32>, %b: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xi32>
    %z = arith.constant 1000 : i32
    %k = arith.cmpi slt, %x, %z : i32
    %y = arith.extui %k : i1 to i32
    memref.store %y, %b[%i] : memref<?xi32>
  }
  return
}

// -----

func.func @f(%a: memref<?xi32>, %b: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  %p = ub.poison : i32
  %rem = arith.remui %n, %c128 : index
  %e = arith.subi %n, %rem : index
  scf.for %i = %c0 to %e step %c128 {
    %x = vector.transfer_read %a[%i], %p {in_bounds = [true]} : memref<?xi32>, vector<128xi32>
    %z = arith.constant dense<1000> : vector<128xi32>
    %k = arith.cmpi sle, %x, %z : vector<128xi32>
    %y = arith.extui %k : vector<128xi1> to vector<128xi32>
    vector.store %y, %b[%i] : memref<?xi32>, vector<128xi32>
  }
  scf.for %i = %e to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xi32>
    %z = arith.constant 1000 : i32
    %k = arith.cmpi slt, %x, %z : i32
    %y = arith.extui %k : i1 to i32
    memref.store %y, %b[%i] : memref<?xi32>
  }
  return
}
