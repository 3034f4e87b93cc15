// Each of 8 threads has its own slice of 200 floats for two live 100-float
// buffers.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<8xf32>, %B: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c99 = arith.constant 99 : index
  %c100 = arith.constant 100 : index
  scf.forall (%tid) in (8) {
    %a = memref.alloc() : memref<100xf32>
    %b = memref.alloc() : memref<100xf32>
    %x = memref.load %A[%tid] : memref<8xf32>
    scf.for %i = %c0 to %c100 step %c1 {
      memref.store %x, %a[%i] : memref<100xf32>
    }
    scf.for %j = %c0 to %c100 step %c1 {
      %r = arith.subi %c99, %j : index
      %y = memref.load %a[%r] : memref<100xf32>
      %y2 = arith.addf %y, %x : f32
      memref.store %y2, %b[%j] : memref<100xf32>
    }
    %p = memref.load %b[%c0] : memref<100xf32>
    %q = memref.load %b[%c99] : memref<100xf32>
    %s = arith.mulf %p, %q : f32
    memref.store %s, %B[%tid] : memref<8xf32>
    memref.dealloc %a : memref<100xf32>
    memref.dealloc %b : memref<100xf32>
  }
  return
}

// -----

func.func @k(%A: memref<8xf32>, %B: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c99 = arith.constant 99 : index
  %c100 = arith.constant 100 : index
  %c400 = arith.constant 400 : index
  %c800 = arith.constant 800 : index
  %arena = memref.alloc() {alignment = 64 : i64} : memref<6400xi8>
  scf.forall (%tid) in (8) {
    %base = arith.muli %tid, %c800 : index
    %second = arith.addi %base, %c400 : index
    %a = memref.view %arena[%base][] : memref<6400xi8> to memref<100xf32>
    %b = memref.view %arena[%second][] : memref<6400xi8> to memref<100xf32>
    %x = memref.load %A[%tid] : memref<8xf32>
    scf.for %i = %c0 to %c100 step %c1 {
      memref.store %x, %a[%i] : memref<100xf32>
    }
    scf.for %j = %c0 to %c100 step %c1 {
      %r = arith.subi %c99, %j : index
      %y = memref.load %a[%r] : memref<100xf32>
      %y2 = arith.addf %y, %x : f32
      memref.store %y2, %b[%j] : memref<100xf32>
    }
    %p = memref.load %b[%c0] : memref<100xf32>
    %q = memref.load %b[%c99] : memref<100xf32>
    %s = arith.mulf %p, %q : f32
    memref.store %s, %B[%tid] : memref<8xf32>
  }
  memref.dealloc %arena : memref<6400xi8>
  return
}
