// The mask of a transposed transfer is unpacked in the order of the vector, though it is in
// that of the memory.
// Reduced from: memproof gen --alias=none --profile vectors --seed 3601
// Then edited, so that execution shows the difference.

// PIPELINE: convert-vector-to-scf
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<(d0, d1, d2) -> (d1, d0)>
module {
  func.func @kernel(%arg0: memref<2x2x1xi32>, %arg1: memref<2x2xi32>) {
    %c0_i32 = arith.constant 0 : i32
    %cst = arith.constant dense<[[true, true], [false, false]]> : vector<2x2xi1>
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%c0, %c0, %c0], %c0_i32, %cst {in_bounds = [true, true], permutation_map = #map} : memref<2x2x1xi32>, vector<2x2xi32>
    vector.transfer_write %0, %arg1[%c0, %c0] {in_bounds = [true, true]} : vector<2x2xi32>, memref<2x2xi32>
    return
  }
}
