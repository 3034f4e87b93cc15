// RUN: memproof check %s --print-kernels 2>&1 | FileCheck %s

// A contraction is a few ops, whatever its size.
// CHECK-LABEL: kernel @contract {
// CHECK:      parameter %x is [[X:%[0-9]+]]: tile<64 x 32 x i32>
// CHECK:      parameter %y is [[Y:%[0-9]+]]: tile<32 x i32>
// CHECK:      [[R:%[0-9]+]]: tile<64 x i32> = map over 64 ([[I:%[0-9]+]]: b64) {
// CHECK-NEXT:   [[FIRST:%[0-9]+]]: b32 = extract %{{[0-9]+}} at [[I]]
// CHECK-NEXT:   reduce over 32 from [[FIRST]] ([[K:%[0-9]+]]: b64, [[SUM:%[0-9]+]]: b32) {
// CHECK-NEXT:     extract [[X]] at [[I]], [[K]]
// CHECK-NEXT:     extract [[Y]] at [[K]]
// CHECK-NEXT:     [[PRODUCT:%[0-9]+]]: b32 = mul
// CHECK-NEXT:     add [[SUM]], [[PRODUCT]]
// CHECK:      result [[R]]
func.func @contract(%x: vector<64x32xi32>, %y: vector<32xi32>, %z: vector<64xi32>) -> vector<64xi32> {
  %r = vector.contract {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"]} %x, %y, %z : vector<64x32xi32>, vector<32xi32> into vector<64xi32>
  return %r : vector<64xi32>
}

// It is printed as it is imported, and again once its reads look at the buffer.
// CHECK-LABEL: kernel @lent {
// CHECK:      [[T:%[0-9]+]]: tile<4 x f32> = read [[A:%[0-9]+]]<4 x f32, strides 1> as home restrict
// CHECK-NEXT: extract [[T]] at 2
// CHECK-NEXT: result
// CHECK-LABEL: kernel @lent {
// CHECK:      extract [[T]] at 2
// CHECK-NEXT: load [[A]]<4 x f32, strides 1> at 2
// CHECK:      poison_if
func.func @lent(%A: memref<4xf32>) -> f32 {
  %i = arith.constant 2 : index
  %t = bufferization.to_tensor %A restrict : memref<4xf32> to tensor<4xf32>
  %x = tensor.extract %t[%i] : tensor<4xf32>
  return %x : f32
}
