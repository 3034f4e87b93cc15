// The order of what is printed counts.

// EXPECT: refuted (value)

func.func @k(%x: i32, %y: i32) {
  vector.print %x : i32
  vector.print %y : i32
  return
}

// -----

func.func @k(%x: i32, %y: i32) {
  vector.print %y : i32
  vector.print %x : i32
  return
}
