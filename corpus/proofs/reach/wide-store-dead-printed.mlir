// What is printed is an outcome.

// EXPECT: refuted (value or undefined)

func.func @main() {
  %v = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %head = arith.constant dense<9> : vector<1xi32>
  %col = memref.alloc() : memref<6xi32>
  affine.vector_store %v, %col[0] : memref<6xi32>, vector<4xi32>
  affine.vector_store %head, %col[0] : memref<6xi32>, vector<1xi32>
  %c2 = arith.constant 2 : index
  %x = memref.load %col[%c2] : memref<6xi32>
  vector.print %x : i32
  return
}

// -----

module {
  func.func @main() {
    %cst = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
    %cst_0 = arith.constant dense<9> : vector<1xi32>
    %alloc = memref.alloc() : memref<6xi32>
    affine.vector_store %cst_0, %alloc[0] : memref<6xi32>, vector<1xi32>
    %c2 = arith.constant 2 : index
    %0 = memref.load %alloc[%c2] : memref<6xi32>
    vector.print %0 : i32
    return
  }
}
