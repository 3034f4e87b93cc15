// Each op of `index` is its namesake in `arith`, at 64 bits.

// EXPECT: proved

func.func @add(%a: index, %b: index) -> index {
  %r = index.add %a, %b
  return %r : index
}

func.func @sub(%a: index, %b: index) -> index {
  %r = index.sub %a, %b
  return %r : index
}

func.func @mul(%a: index, %b: index) -> index {
  %r = index.mul %a, %b
  return %r : index
}

func.func @divs(%a: index, %b: index) -> index {
  %r = index.divs %a, %b
  return %r : index
}

func.func @divu(%a: index, %b: index) -> index {
  %r = index.divu %a, %b
  return %r : index
}

func.func @ceildivs(%a: index, %b: index) -> index {
  %r = index.ceildivs %a, %b
  return %r : index
}

func.func @ceildivu(%a: index, %b: index) -> index {
  %r = index.ceildivu %a, %b
  return %r : index
}

func.func @floordivs(%a: index, %b: index) -> index {
  %r = index.floordivs %a, %b
  return %r : index
}

func.func @rems(%a: index, %b: index) -> index {
  %r = index.rems %a, %b
  return %r : index
}

func.func @remu(%a: index, %b: index) -> index {
  %r = index.remu %a, %b
  return %r : index
}

func.func @maxs(%a: index, %b: index) -> index {
  %r = index.maxs %a, %b
  return %r : index
}

func.func @maxu(%a: index, %b: index) -> index {
  %r = index.maxu %a, %b
  return %r : index
}

func.func @mins(%a: index, %b: index) -> index {
  %r = index.mins %a, %b
  return %r : index
}

func.func @minu(%a: index, %b: index) -> index {
  %r = index.minu %a, %b
  return %r : index
}

func.func @shl(%a: index, %b: index) -> index {
  %r = index.shl %a, %b
  return %r : index
}

func.func @shrs(%a: index, %b: index) -> index {
  %r = index.shrs %a, %b
  return %r : index
}

func.func @shru(%a: index, %b: index) -> index {
  %r = index.shru %a, %b
  return %r : index
}

func.func @xor(%a: index, %b: index) -> index {
  %r = index.xor %a, %b
  return %r : index
}

func.func @and(%a: index, %b: index) -> index {
  %r = index.and %a, %b
  return %r : index
}

func.func @or(%a: index, %b: index) -> index {
  %r = index.or %a, %b
  return %r : index
}

func.func @sizeof() -> index {
  %r = index.sizeof
  return %r : index
}

// -----

func.func @add(%a: index, %b: index) -> index {
  %r = arith.addi %a, %b : index
  return %r : index
}

func.func @sub(%a: index, %b: index) -> index {
  %r = arith.subi %a, %b : index
  return %r : index
}

func.func @mul(%a: index, %b: index) -> index {
  %r = arith.muli %a, %b : index
  return %r : index
}

func.func @divs(%a: index, %b: index) -> index {
  %r = arith.divsi %a, %b : index
  return %r : index
}

func.func @divu(%a: index, %b: index) -> index {
  %r = arith.divui %a, %b : index
  return %r : index
}

func.func @ceildivs(%a: index, %b: index) -> index {
  %r = arith.ceildivsi %a, %b : index
  return %r : index
}

func.func @ceildivu(%a: index, %b: index) -> index {
  %r = arith.ceildivui %a, %b : index
  return %r : index
}

func.func @floordivs(%a: index, %b: index) -> index {
  %r = arith.floordivsi %a, %b : index
  return %r : index
}

func.func @rems(%a: index, %b: index) -> index {
  %r = arith.remsi %a, %b : index
  return %r : index
}

func.func @remu(%a: index, %b: index) -> index {
  %r = arith.remui %a, %b : index
  return %r : index
}

func.func @maxs(%a: index, %b: index) -> index {
  %r = arith.maxsi %a, %b : index
  return %r : index
}

func.func @maxu(%a: index, %b: index) -> index {
  %r = arith.maxui %a, %b : index
  return %r : index
}

func.func @mins(%a: index, %b: index) -> index {
  %r = arith.minsi %a, %b : index
  return %r : index
}

func.func @minu(%a: index, %b: index) -> index {
  %r = arith.minui %a, %b : index
  return %r : index
}

func.func @shl(%a: index, %b: index) -> index {
  %r = arith.shli %a, %b : index
  return %r : index
}

func.func @shrs(%a: index, %b: index) -> index {
  %r = arith.shrsi %a, %b : index
  return %r : index
}

func.func @shru(%a: index, %b: index) -> index {
  %r = arith.shrui %a, %b : index
  return %r : index
}

func.func @xor(%a: index, %b: index) -> index {
  %r = arith.xori %a, %b : index
  return %r : index
}

func.func @and(%a: index, %b: index) -> index {
  %r = arith.andi %a, %b : index
  return %r : index
}

func.func @or(%a: index, %b: index) -> index {
  %r = arith.ori %a, %b : index
  return %r : index
}

func.func @sizeof() -> index {
  %r = arith.constant 64 : index
  return %r : index
}
