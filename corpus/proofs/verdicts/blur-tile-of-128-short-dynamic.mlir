// A tile of 128 covers only 127 iterations, which shows from size 128 on.

// EXPECT: refuted (value) with --alias=none

#map = affine_map<()[s0] -> (s0 - 1)>
module {
  func.func @blur(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>) {
    %c0 = arith.constant 0 : index
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %c1 = arith.constant 1 : index
    %dim_0 = memref.dim %arg0, %c1 : memref<?x?xf32>
    affine.for %arg2 = 1 to #map()[%dim] {
      affine.for %arg3 = 1 to #map()[%dim_0] {
        %0 = affine.load %arg0[%arg2 - 1, %arg3] : memref<?x?xf32>
        %1 = affine.load %arg0[%arg2 + 1, %arg3] : memref<?x?xf32>
        %2 = affine.load %arg0[%arg2, %arg3 - 1] : memref<?x?xf32>
        %3 = affine.load %arg0[%arg2, %arg3 + 1] : memref<?x?xf32>
        %4 = arith.addf %0, %1 : f32
        %5 = arith.addf %2, %3 : f32
        %6 = arith.addf %4, %5 : f32
        affine.store %6, %arg1[%arg2, %arg3] : memref<?x?xf32>
      }
    }
    return
  }
}

// -----

#map = affine_map<()[s0] -> (s0 - 1)>
#map1 = affine_map<(d0) -> (d0)>
#map2 = affine_map<(d0)[s0] -> (d0 + 127, s0 - 1)>
module {
  func.func @blur(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>) {
    %c0 = arith.constant 0 : index
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %c1 = arith.constant 1 : index
    %dim_0 = memref.dim %arg0, %c1 : memref<?x?xf32>
    affine.for %arg2 = 1 to #map()[%dim] step 128 {
      affine.for %arg3 = 1 to #map()[%dim_0] step 128 {
        affine.for %arg4 = #map1(%arg2) to min #map2(%arg2)[%dim] {
          affine.for %arg5 = #map1(%arg3) to min #map2(%arg3)[%dim_0] {
            %0 = affine.load %arg0[%arg4 - 1, %arg5] : memref<?x?xf32>
            %1 = affine.load %arg0[%arg4 + 1, %arg5] : memref<?x?xf32>
            %2 = affine.load %arg0[%arg4, %arg5 - 1] : memref<?x?xf32>
            %3 = affine.load %arg0[%arg4, %arg5 + 1] : memref<?x?xf32>
            %4 = arith.addf %0, %1 : f32
            %5 = arith.addf %2, %3 : f32
            %6 = arith.addf %4, %5 : f32
            affine.store %6, %arg1[%arg4, %arg5] : memref<?x?xf32>
          }
        }
      }
    }
    return
  }
}
