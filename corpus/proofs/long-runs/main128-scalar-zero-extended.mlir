// Only the main loop, of 128 lanes, extends a negative scalar with zeros.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%a: memref<?xi64>, %b: memref<?xi64>, %s: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xi64>
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xi64>
    %w = arith.extsi %s : i32 to i64
    %y = arith.addi %x, %w : i64
    memref.store %y, %b[%i] : memref<?xi64>
  }
  return
}

// -----

func.func @f(%a: memref<?xi64>, %b: memref<?xi64>, %s: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  %n = memref.dim %a, %c0 : memref<?xi64>
  %p = ub.poison : i64
  %rem = arith.remui %n, %c128 : index
  %e = arith.subi %n, %rem : index
  scf.for %i = %c0 to %e step %c128 {
    %x = vector.transfer_read %a[%i], %p {in_bounds = [true]} : memref<?xi64>, vector<128xi64>
    %w = arith.extui %s : i32 to i64
    %t = vector.broadcast %w : i64 to vector<128xi64>
    %y = arith.addi %x, %t : vector<128xi64>
    vector.store %y, %b[%i] : memref<?xi64>, vector<128xi64>
  }
  scf.for %i = %e to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xi64>
    %w = arith.extsi %s : i32 to i64
    %y = arith.addi %x, %w : i64
    memref.store %y, %b[%i] : memref<?xi64>
  }
  return
}
