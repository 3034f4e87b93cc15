// Only the main loop, of 128 lanes, drops a NaN.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%a: memref<?xf32>, %b: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xf32>
    %z = arith.constant 1.0 : f32
    %y = arith.maximumf %x, %z : f32
    memref.store %y, %b[%i] : memref<?xf32>
  }
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  %p = ub.poison : f32
  %rem = arith.remui %n, %c128 : index
  %e = arith.subi %n, %rem : index
  scf.for %i = %c0 to %e step %c128 {
    %x = vector.transfer_read %a[%i], %p {in_bounds = [true]} : memref<?xf32>, vector<128xf32>
    %z = arith.constant dense<1.0> : vector<128xf32>
    %y = arith.maxnumf %x, %z : vector<128xf32>
    vector.store %y, %b[%i] : memref<?xf32>, vector<128xf32>
  }
  scf.for %i = %e to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xf32>
    %z = arith.constant 1.0 : f32
    %y = arith.maximumf %x, %z : f32
    memref.store %y, %b[%i] : memref<?xf32>
  }
  return
}
