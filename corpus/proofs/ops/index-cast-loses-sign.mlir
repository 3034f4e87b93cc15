// `index.casts` extends the sign.

// EXPECT: refuted (value)

func.func @k(%a: i32) -> index {
  %r = index.casts %a : i32 to index
  return %r : index
}

// -----

func.func @k(%a: i32) -> index {
  %r = index.castu %a : i32 to index
  return %r : index
}
