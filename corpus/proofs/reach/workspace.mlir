// The plan is right, with its arena as a new argument.

// OPTIONS: --alias=none
// EXPECT: proved

func.func @gates(%p: i1, %q: i1, %x: memref<4xf32>, %y: memref<4xf32>, %out: memref<4xf32>) {
  %r0 = scf.if %p -> (memref<4xf32>) {
    %add0 = memref.alloc() : memref<4xf32>
    linalg.add ins(%x, %y : memref<4xf32>, memref<4xf32>) outs(%add0 : memref<4xf32>)
    scf.yield %add0 : memref<4xf32>
  } else {
    %sub0 = memref.alloc() : memref<4xf32>
    linalg.sub ins(%x, %y : memref<4xf32>, memref<4xf32>) outs(%sub0 : memref<4xf32>)
    scf.yield %sub0 : memref<4xf32>
  }
  %r1 = scf.if %q -> (memref<4xf32>) {
    %mul1 = memref.alloc() : memref<4xf32>
    linalg.mul ins(%x, %y : memref<4xf32>, memref<4xf32>) outs(%mul1 : memref<4xf32>)
    scf.yield %mul1 : memref<4xf32>
  } else {
    %max1 = memref.alloc() : memref<4xf32>
    linalg.max ins(%x, %y : memref<4xf32>, memref<4xf32>) outs(%max1 : memref<4xf32>)
    scf.yield %max1 : memref<4xf32>
  }
  linalg.sub ins(%r0, %r1 : memref<4xf32>, memref<4xf32>) outs(%out : memref<4xf32>)
  memref.dealloc %r0 : memref<4xf32>
  memref.dealloc %r1 : memref<4xf32>
  return
}

// -----

func.func @gates(%p: i1, %q: i1, %x: memref<4xf32>, %y: memref<4xf32>, %out: memref<4xf32>, %arena: memref<32xi8> {llvm.noalias, llvm.align = 16 : i64}) {
  %at0 = arith.constant 0 : index
  %at16 = arith.constant 16 : index
  %r0 = scf.if %p -> (memref<4xf32>) {
    %add0 = memref.view %arena[%at0][] : memref<32xi8> to memref<4xf32>
    linalg.add ins(%x, %y : memref<4xf32>, memref<4xf32>) outs(%add0 : memref<4xf32>)
    scf.yield %add0 : memref<4xf32>
  } else {
    %sub0 = memref.view %arena[%at0][] : memref<32xi8> to memref<4xf32>
    linalg.sub ins(%x, %y : memref<4xf32>, memref<4xf32>) outs(%sub0 : memref<4xf32>)
    scf.yield %sub0 : memref<4xf32>
  }
  %r1 = scf.if %q -> (memref<4xf32>) {
    %mul1 = memref.view %arena[%at16][] : memref<32xi8> to memref<4xf32>
    linalg.mul ins(%x, %y : memref<4xf32>, memref<4xf32>) outs(%mul1 : memref<4xf32>)
    scf.yield %mul1 : memref<4xf32>
  } else {
    %max1 = memref.view %arena[%at16][] : memref<32xi8> to memref<4xf32>
    linalg.max ins(%x, %y : memref<4xf32>, memref<4xf32>) outs(%max1 : memref<4xf32>)
    scf.yield %max1 : memref<4xf32>
  }
  linalg.sub ins(%r0, %r1 : memref<4xf32>, memref<4xf32>) outs(%out : memref<4xf32>)
  return
}
