// External calls keep their order.

// EXPECT: refuted (value)

func.func private @e(i32) -> i32

func.func @k(%a: i32, %b: i32) {
  %x = call @e(%a) : (i32) -> i32
  %y = call @e(%b) : (i32) -> i32
  return
}

// -----

func.func private @e(i32) -> i32

func.func @k(%a: i32, %b: i32) {
  %y = call @e(%b) : (i32) -> i32
  %x = call @e(%a) : (i32) -> i32
  return
}
