// The source is undefined unless the size is 10.
// EXPECT: proved
func.func @f(%t: tensor<?xf32>, %go: i1) -> tensor<10xf32> {
  %cast = tensor.cast %t : tensor<?xf32> to tensor<10xf32>
  cf.cond_br %go, ^yes, ^no
^yes:
  return %cast : tensor<10xf32>
^no:
  return %cast : tensor<10xf32>
}
// -----
func.func @f(%t: memref<?xf32>, %go: i1) -> memref<?xf32> {
  return %t : memref<?xf32>
}
