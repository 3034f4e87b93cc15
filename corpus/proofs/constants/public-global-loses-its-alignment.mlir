// EXPECT: unsupported
memref.global @table : memref<2xi32> = dense<1> {alignment = 64}
func.func @f() {
  return
}
// -----
memref.global @table : memref<2xi32> = dense<1>
func.func @f() {
  return
}
