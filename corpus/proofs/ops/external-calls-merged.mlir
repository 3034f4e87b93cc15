// Two external calls are not one.

// EXPECT: refuted (value)

func.func private @e(i32) -> i32

func.func @k(%a: i32) -> i32 {
  %x = call @e(%a) : (i32) -> i32
  %r = call @e(%a) : (i32) -> i32
  return %r : i32
}

// -----

func.func private @e(i32) -> i32

func.func @k(%a: i32) -> i32 {
  %r = call @e(%a) : (i32) -> i32
  return %r : i32
}
