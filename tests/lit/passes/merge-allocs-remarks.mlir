// RUN: memproof-opt --merge-allocs='remarks lift-slices' --verify-diagnostics %s

func.func @dynamic_thread_count(%n: index) {
  // expected-remark @+1 {{arena not lifted: 'scf.forall' has no static thread count}}
  scf.forall (%i) in (%n) {
    %x = memref.alloc() : memref<i32>
    %y = memref.alloc() : memref<i32>
  }
  return
}

func.func @workgroup_allocation() {
  scf.forall (%i) in (2) {
    // expected-remark @+1 {{may be shared between threads}}
    %x = memref.alloc() : memref<i32, #gpu.address_space<workgroup>>
  }
  return
}

func.func @overaligned_load() -> i32 {
  // expected-remark @+1 {{'memref.load' assumes more alignment than it was given}}
  %x = memref.alloc() : memref<i32>
  // expected-note @+1 {{see here}}
  %v = memref.load %x[] {alignment = 64} : memref<i32>
  return %v : i32
}

func.func @lone_buffer() {
  // expected-remark @+1 {{has nothing to merge with}}
  %x = memref.alloc() : memref<i32>
  return
}
