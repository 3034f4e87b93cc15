// Shuffles and reductions in a grid that is too large to run.

// PIPELINE: loop-invariant-code-motion
// EXPECT: proved

func.func @k(%A: memref<4096x4096xf32> {llvm.noalias}, %B: memref<4096xf32> {llvm.noalias}) attributes {gpu.known_block_size = array<i32: 32, 4, 1>, gpu.known_grid_size = array<i32: 1024, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c32 = arith.constant 32 : index
  %n = arith.constant 4096 : index
  %z = arith.constant 0.0 : f32
  %i1 = arith.constant 1 : i32
  %i16 = arith.constant 16 : i32
  %w = arith.constant 32 : i32
  %l = gpu.thread_id x
  %y = gpu.thread_id y
  %b = gpu.block_id x
  %s = scf.for %j = %l to %n step %c32 iter_args(%acc = %z) -> f32 {
    %b4 = arith.muli %b, %c4 : index
    %r = arith.addi %b4, %y : index
    %x = memref.load %A[%r, %j] : memref<4096x4096xf32>
    %a = arith.addf %acc, %x : f32
    scf.yield %a : f32
  }
  %o, %v = gpu.shuffle xor %s, %i16, %w : f32
  %s1 = arith.addf %s, %o : f32
  %o2, %v2 = gpu.shuffle xor %s1, %i1, %w : f32
  %s2 = arith.addf %s1, %o2 : f32
  %t = gpu.subgroup_reduce add %s2 : (f32) -> f32
  %u = gpu.all_reduce maximumf %t uniform {} : (f32) -> f32
  %f = arith.cmpi eq, %l, %c0 : index
  scf.if %f {
    %b4 = arith.muli %b, %c4 : index
    %r = arith.addi %b4, %y : index
    memref.store %u, %B[%r] : memref<4096xf32>
  }
  return
}
