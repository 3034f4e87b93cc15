// EXPECT: unknown
func.func @f(%x: f32) -> f32 {
  %cell = memref.alloca() : memref<f32>
  memref.store %x, %cell[] : memref<f32>
  %y = memref.load %cell[] : memref<f32>
  return %y : f32
}
// -----
memref.global "private" @cell : memref<f32>
func.func @f(%x: f32) -> f32 {
  %cell = memref.get_global @cell : memref<f32>
  memref.store %x, %cell[] : memref<f32>
  %y = memref.load %cell[] : memref<f32>
  return %y : f32
}
