// The temporary is shrunk to a private cell although a loop under scf.if still
// reads the original, now never written.
// after.mlir is the output of MLIR 19 for: builtin.module(func.func(affine-loop-fusion))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%in: memref<5xi32>, %first: memref<5xi32>, %second: memref<5xi32>, %go: i1) {
  %tmp = memref.alloc() : memref<5xi32>
  affine.for %i = 0 to 5 {
    %v = affine.load %in[%i] : memref<5xi32>
    affine.store %v, %tmp[%i] : memref<5xi32>
  }
  affine.for %i = 0 to 5 {
    %v = affine.load %tmp[%i] : memref<5xi32>
    affine.store %v, %first[%i] : memref<5xi32>
  }
  scf.if %go {
    affine.for %i = 0 to 5 {
      %v = affine.load %tmp[%i] : memref<5xi32>
      affine.store %v, %second[%i] : memref<5xi32>
    }
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<5xi32>, %arg1: memref<5xi32>, %arg2: memref<5xi32>, %arg3: i1) {
    %alloc = memref.alloc() : memref<1xi32>
    %alloc_0 = memref.alloc() : memref<5xi32>
    affine.for %arg4 = 0 to 5 {
      %0 = affine.load %arg0[%arg4] : memref<5xi32>
      affine.store %0, %alloc[0] : memref<1xi32>
      %1 = affine.load %alloc[0] : memref<1xi32>
      affine.store %1, %arg1[%arg4] : memref<5xi32>
    }
    scf.if %arg3 {
      affine.for %arg4 = 0 to 5 {
        %0 = affine.load %alloc_0[%arg4] : memref<5xi32>
        affine.store %0, %arg2[%arg4] : memref<5xi32>
      }
    }
    return
  }
}
