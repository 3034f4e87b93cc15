// A waiting trip that fills a large vector still changes nothing.

// EXPECT: proved

func.func @f(%L: memref<1xi32> {llvm.noalias}, %A: memref<1xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  memref.store %k0, %L[%c0] : memref<1xi32>
  gpu.launch blocks(%bx,%by,%bz) in (%gx=%c1,%gy=%c1,%gz=%c1) threads(%tx,%ty,%tz) in (%sx=%c2,%sy=%c1,%sz=%c1) {
    scf.while : () -> () { %o = memref.atomic_rmw assign %k1, %L[%c0] : (i32, memref<1xi32>) -> i32
      %b = vector.broadcast %o : i32 to vector<65xi32>
      %e = vector.extract %b[%tx] : i32 from vector<65xi32>
      %c = arith.cmpi ne, %e, %k0 : i32
      scf.condition(%c) } do { scf.yield }
    memref.store %k1, %A[%c0] : memref<1xi32>
    %x = memref.atomic_rmw assign %k0, %L[%c0] : (i32, memref<1xi32>) -> i32
    gpu.terminator }
  return
}
