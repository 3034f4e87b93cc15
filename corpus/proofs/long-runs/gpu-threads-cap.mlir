// 1,024 blocks of 128 threads cover no more than their product.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%a: memref<?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  %k = arith.constant 128 : index
  %g = arith.ceildivui %n, %k : index
  %g1 = arith.maxui %g, %c1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %g1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %k, %sy = %c1, %sz = %c1) {
    %b = arith.muli %bx, %sx : index
    %i = arith.addi %b, %tx : index
    %c = arith.cmpi ult, %i, %n : index
    scf.if %c { memref.store %x, %a[%i] : memref<?xi32> }
    gpu.terminator
  }
  return
}

// -----

func.func @f(%a: memref<?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  %k = arith.constant 128 : index
  %g = arith.ceildivui %n, %k : index
  %g1 = arith.maxui %g, %c1 : index
  %mx = arith.constant 1024 : index
  %g2 = arith.minui %g1, %mx : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %g2, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %k, %sy = %c1, %sz = %c1) {
    %b = arith.muli %bx, %sx : index
    %i = arith.addi %b, %tx : index
    %c = arith.cmpi ult, %i, %n : index
    scf.if %c { memref.store %x, %a[%i] : memref<?xi32> }
    gpu.terminator
  }
  return
}
