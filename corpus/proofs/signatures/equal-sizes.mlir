// Either size will do if the contract says that they are equal.

// EXPECT: proved
// EXPECT: bounded with --bounded

func.func @k(%a: memref<?xi32> {memproof.sizes = ["n"]}, %b: memref<?xi32> {memproof.sizes = ["n"]}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xi32>
    memref.store %x, %b[%i] : memref<?xi32>
  }
  return
}
// -----
func.func @k(%a: memref<?xi32> {memproof.sizes = ["n"]}, %b: memref<?xi32> {memproof.sizes = ["n"]}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %b, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xi32>
    memref.store %x, %b[%i] : memref<?xi32>
  }
  return
}
