// A carry only goes up, so uninitialised high bits leave the low bits of a sum
// defined.

// OPTIONS: --alias=none
// EXPECT: proved

func.func @f(%x: i8) -> i8 {
  %b15 = arith.constant 15 : i8
  %r = arith.andi %x, %b15 : i8
  return %r : i8
}

// -----

func.func @f(%x: i8) -> i8 {
  %b15 = arith.constant 15 : i8
  %bm16 = arith.constant -16 : i8
  %p = memref.alloca() : memref<i8>
  %v = memref.load %p[] : memref<i8>
  %u = arith.andi %v, %bm16 : i8
  %l = arith.andi %x, %b15 : i8
  %w = arith.addi %u, %l : i8
  %r = arith.andi %w, %b15 : i8
  return %r : i8
}
