// RUN: memproof-opt --merge-allocs %s | FileCheck %s --check-prefixes=CHECK,SIZE
// RUN: memproof-opt --merge-allocs=planner=hot-first %s | FileCheck %s --check-prefixes=CHECK,HOT
// RUN: memproof-opt --merge-allocs=alignment=64 %s | FileCheck %s --check-prefix=WIDE
// RUN: not memproof-opt --merge-allocs=alignment=24 %s 2>&1 | FileCheck %s --check-prefix=ODD

// WIDE-LABEL: @operands_of_one_op_are_apart(
// WIDE: memref.alloc() {alignment = 64 : i64} : memref<72xi8>
// ODD: merge-allocs: the alignment must be a power of two, but is 24

// CHECK-LABEL: @three_chained_temporaries(
// CHECK: memref.alloc() {{.*}} : memref<131072xi8>
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @three_chained_temporaries(%A: memref<128x128xf32>) {
  %x = memref.alloc() : memref<128x128xf32>
  %y = memref.alloc() : memref<128x128xf32>
  %z = memref.alloc() : memref<128x128xf32>
  memref.copy %A, %x : memref<128x128xf32> to memref<128x128xf32>
  memref.copy %x, %y : memref<128x128xf32> to memref<128x128xf32>
  memref.copy %y, %z : memref<128x128xf32> to memref<128x128xf32>
  memref.copy %z, %A : memref<128x128xf32> to memref<128x128xf32>
  memref.dealloc %x : memref<128x128xf32>
  memref.dealloc %y : memref<128x128xf32>
  memref.dealloc %z : memref<128x128xf32>
  return
}

// CHECK-LABEL: @lowest_or_last_freed(
// CHECK: memref.alloc() {{.*}} : memref<32xi8>
// CHECK: constant 0 :
// CHECK: constant 16 :
// SIZE: constant 0 :
// HOT: constant 16 :
func.func @lowest_or_last_freed(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}) {
  %x = memref.alloc() : memref<4xi32>
  %y = memref.alloc() : memref<4xi32>
  %z = memref.alloc() : memref<4xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  memref.copy %x, %y : memref<4xi32> to memref<4xi32>
  memref.copy %y, %B : memref<4xi32> to memref<4xi32>
  memref.copy %B, %z : memref<4xi32> to memref<4xi32>
  memref.copy %z, %A : memref<4xi32> to memref<4xi32>
  return
}

// CHECK-LABEL: @alignment_is_kept(
// SIZE: memref.alloc() {{.*}} : memref<36xi8>
// SIZE: constant 16 :
// SIZE-NEXT: memref.view {{.*}} to memref<5xi32>
// SIZE: constant 0 :
// SIZE-NEXT: memref.view {{.*}} to memref<4xi32>
func.func @alignment_is_kept(%A: memref<5xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}) {
  %x = memref.alloc() : memref<5xi32>
  %y = memref.alloc() : memref<4xi32>
  %aligned = memref.assume_alignment %y, 16 : memref<4xi32>
  memref.copy %A, %x : memref<5xi32> to memref<5xi32>
  memref.copy %B, %aligned : memref<4xi32> to memref<4xi32>
  memref.copy %x, %A : memref<5xi32> to memref<5xi32>
  memref.copy %aligned, %B : memref<4xi32> to memref<4xi32>
  return
}

// CHECK-LABEL: @memory_spaces_have_their_own_arenas(
// CHECK-DAG: memref.alloc() {{.*}} : memref<16xi8>
// CHECK-DAG: memref.alloc() {{.*}} : memref<32xi8, 1>
func.func @memory_spaces_have_their_own_arenas(%A: memref<4xi32>) {
  %x = memref.alloc() : memref<4xi32>
  %y = memref.alloc() : memref<4xi32>
  %p = memref.alloc() : memref<4xi32, 1>
  %q = memref.alloc() : memref<4xi32, 1>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  memref.copy %x, %p : memref<4xi32> to memref<4xi32, 1>
  memref.copy %p, %q : memref<4xi32, 1> to memref<4xi32, 1>
  memref.copy %q, %y : memref<4xi32, 1> to memref<4xi32>
  memref.copy %y, %A : memref<4xi32> to memref<4xi32>
  return
}

// CHECK-LABEL: @operands_of_one_op_are_apart(
// CHECK: memref.alloc() {{.*}} : memref<24xi8>
func.func @operands_of_one_op_are_apart(%A: memref<4xi32>, %B: memref<2xi32>) {
  %x = memref.alloc() : memref<4xi32>
  %y = memref.alloc() : memref<2xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  %middle = memref.subview %x[1] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 1>>
  memref.copy %middle, %y : memref<2xi32, strided<[1], offset: 1>> to memref<2xi32>
  memref.copy %y, %B : memref<2xi32> to memref<2xi32>
  return
}
