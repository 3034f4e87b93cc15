// The ops of the dialect that touch no memory. TileOps.td includes this file.

def Tile_Value : AnyTypeOf<[Tile_Element, Tile_Tile], "scalar or tile">;

class Tile_GridOp<string mnemonic> : Tile_Op<mnemonic, [Pure]> {
  let arguments = (ins ConfinedAttr<I64Attr, [IntNonNegative,
                                              IntMaxValue<2>]>:$axis);
  let results = (outs I32:$result);
  let assemblyFormat = "$axis attr-dict";
}

def Tile_BlockIdOp : Tile_GridOp<"block_id"> {
  let summary = "Gives the position of this block in its grid";
  let description = [{
    Only an entry point with the attribute `tile.kernel` has a grid. Each block
    of that runs the function once.

    ```mlir
    %x = tile.block_id 0
    ```
  }];
}

def Tile_GridSizeOp : Tile_GridOp<"grid_size"> {
  let summary = "Gives the number of blocks along an axis of the grid";
}

def Tile_AssumeOp : Tile_Op<"assume", [NoMemoryEffect]> {
  let summary = "Promises that a condition holds in every lane";
  let description = [{
    It is undefined if the promise is broken. With `input` it is a promise of
    the caller's, so a kernel that is checked alone is not blamed for it.

    ```mlir
    tile.assume input %is_positive : i1
    ```
  }];
  let arguments = (ins AnyTypeOf<[I1, Tile_Mask]>:$condition, UnitAttr:$input);
  let assemblyFormat =
      "(`input` $input^)? $condition attr-dict `:` type($condition)";
}

def Tile_FreezeOp : Tile_Op<"freeze", [Pure, SameOperandsAndResultType]> {
  let summary = "Replaces each lane that is poison by an unspecified value";
  let description = [{
    A kernel can rely on nothing about such a value, but may compute with it.
    Each lane of each run of the op may have another, though two trips of an
    `scf.while` that carry the same integers are taken for one run.

    ```mlir
    %padded = tile.freeze %loaded : tensor<4xi32>
    ```
  }];
  let arguments = (ins Tile_Value:$value);
  let results = (outs Tile_Value:$result);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def Tile_OpaqueOp : Tile_Op<"opaque", [Pure, SameOperandsAndResultShape,
    AttrSizedOperandSegments,
    OptionalTypesMatchWith<"an estimate has the type of the result",
                           "result", "estimate", "$_self">]> {
  let summary = "Applies a function that is known only by its name to each lane";
  let description = [{
    No refutation rests on what it gives. `memproof run` takes the value after
    `near` in its place, and cannot do without one.

    ```mlir
    %q = tile.opaque "divf approx"(%a, %b) near %exact
        : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    ```
  }];
  let arguments = (ins StrAttr:$function, Variadic<Tile_Value>:$inputs,
                       Optional<Tile_Value>:$estimate);
  let results = (outs Tile_Value:$result);
  let assemblyFormat = [{
    $function `(` $inputs `)` (`near` $estimate^)? attr-dict
    `:` functional-type($inputs, $result)
  }];
  let hasVerifier = 1;
}

def Tile_RearrangeOp : Tile_Op<"rearrange",
    [NoMemoryEffect, AllElementTypesMatch<["source", "result"]>]> {
  let summary = "Takes each lane from a lane of another tile";
  let description = [{
    The map leads from a position in the result, and the symbols, to a position
    in the source. It is undefined if that lies outside. This broadcasts,
    transposes, reshapes and slices.

    ```mlir
    %rows = tile.rearrange %row by affine_map<(i, j) -> (j)>
        : tensor<8xi32> -> tensor<4x8xi32>
    ```
  }];
  let arguments = (ins Tile_Tile:$source, AffineMapAttr:$map,
                       Variadic<Index>:$symbols);
  let results = (outs Tile_Tile:$result);
  let assemblyFormat = [{
    $source `by` $map (`[` $symbols^ `]`)? attr-dict
    `:` type($source) `->` type($result)
  }];
  let hasVerifier = 1;
}

def Tile_MmaOp : Tile_Op<"mma", [Pure, AllTypesMatch<["sum", "result"]>,
    AllElementTypesMatch<["left", "right", "sum"]>]> {
  let summary = "Adds the product of two matrices to a third";
  let description = [{
    The dimensions before the last two are a batch. The products may be added in
    any order and grouping.

    ```mlir
    %c = tile.mma %a, %b, %sum : tensor<4x8xf32>, tensor<8x2xf32>, tensor<4x2xf32>
    ```
  }];
  let arguments = (ins Tile_Tile:$left, Tile_Tile:$right, Tile_Tile:$sum);
  let results = (outs Tile_Tile:$result);
  let assemblyFormat = [{
    $left `,` $right `,` $sum attr-dict
    `:` type($left) `,` type($right) `,` type($sum)
  }];
  let hasVerifier = 1;
}

class Tile_CombiningOp<string mnemonic> : Tile_Op<mnemonic,
    [RecursiveMemoryEffects, SameVariadicOperandSize]> {
  dag common = (ins Variadic<Tile_Tile>:$tiles,
                    Variadic<Tile_Element>:$identities, I64Attr:$axis);
  let results = (outs Variadic<Tile_Value>:$results);
  let regions = (region SizedRegion<1>:$combiner);
  string head = "$tiles `from` $identities `along` $axis";
  string tail = [{
    attr-dict `:` `(` type($tiles) `)` `,` `(` type($identities) `)`
    `->` type($results) $combiner
  }];
  let hasVerifier = 1;
}

def Tile_ReduceOp : Tile_CombiningOp<"reduce"> {
  let summary = "Combines the lanes of tiles along an axis";
  let description = [{
    The region takes a total for each tile and then a lane of each, and yields
    the next totals. It must have no effects, and may be applied in any order
    and grouping. A tile of rank 1 gives a scalar.

    ```mlir
    %sum = tile.reduce %t from %zero along 0 : (tensor<8xi32>), (i32) -> i32 {
    ^bb0(%total: i32, %lane: i32):
      %next = arith.addi %total, %lane : i32
      tile.yield %next : i32
    }
    ```
  }];
  let arguments = common;
  let assemblyFormat = head # tail;
}

def Tile_ScanOp : Tile_CombiningOp<"scan"> {
  let summary = "Gives each lane the total up to and including it";
  let description = [{
    As `tile.reduce`. With `reverse` it starts from the last lane.
  }];
  let arguments = !con(common, (ins UnitAttr:$reverse));
  let assemblyFormat = head # "(`reverse` $reverse^)?" # tail;
}

def Tile_YieldOp : Tile_Op<"yield",
    [Pure, Terminator, ParentOneOf<["ReduceOp", "ScanOp"]>]> {
  let summary = "Gives the next totals of a reduction or a scan";
  let arguments = (ins Variadic<Tile_Element>:$totals);
  let assemblyFormat = "$totals attr-dict `:` type($totals)";
}
