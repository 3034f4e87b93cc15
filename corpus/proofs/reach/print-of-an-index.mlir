// An index is printed without its sign.

// EXPECT: refuted (value)

func.func @f(%x: i64) -> () {
  vector.print %x : i64
  return
}

// -----

func.func @f(%x: i64) -> () {
  %i = arith.index_cast %x : i64 to index
  vector.print %i : index
  return
}
