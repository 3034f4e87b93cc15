#ifndef MEMPROOF_IR_TILE_TILEOPS_TD
#define MEMPROOF_IR_TILE_TILEOPS_TD

include "TileDialect.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Tile_Element : AnyTypeOf<[AnySignlessIntegerOrIndex, AnyFloat]>;
def Tile_Tile : StaticShapeTensorOf<[Tile_Element]>;
def Tile_Indices : StaticShapeTensorOf<[Index]>;
def Tile_Mask : StaticShapeTensorOf<[I1]>;

class Tile_Op<string mnemonic, list<Trait> traits = []>
    : Op<Tile_Dialect, mnemonic, traits>;

class Tile_AccessOp<string mnemonic, list<Trait> traits = []>
    : Tile_Op<mnemonic,
              traits # [AttrSizedOperandSegments, Tile_AccessOpInterface]> {
  // The token result is implied by the token operand.
  string tail = [{ (`after` $after^)? `` custom<Done>(ref($after), type($done))
                   attr-dict `:` }];
  let hasVerifier = 1;
}

def Tile_LoadOp : Tile_AccessOp<"load"> {
  let summary = "Takes a snapshot of a rectangle of a memref";
  let description = [{
    Reads the tile whose first element is at `offsets`. `extent` switches on
    only the first lanes of each dimension, clamped to between none and all. The
    other lanes touch no memory and hold `other`, or poison without it.

    ```mlir
    %b = tile.load %B[%i] extent [%n] other(%pad : i32)
        : memref<?xi32> -> tensor<4xi32>
    ```
  }];
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$base,
                       Variadic<Index>:$offsets, Variadic<Index>:$extents,
                       Optional<Tile_Element>:$other,
                       Optional<Tile_TokenType>:$after);
  let results = (outs Tile_Tile:$tile, Optional<Tile_TokenType>:$done);
  let assemblyFormat = [{
    $base `[` $offsets `]` (`extent` ` ` `[` $extents^ `]`)?
    (`other` `(` $other^ `:` type($other) `)`)? }] # tail # [{
    type($base) `->` type($tile)
  }];
}

def Tile_StoreOp : Tile_AccessOp<"store"> {
  let summary = "Writes a tile to a rectangle of a memref";
  let description = [{
    The counterpart of `tile.load`. Two lanes that hit the same byte race.

    ```mlir
    tile.store %b, %C[%i] extent [%n] : tensor<4xi32>, memref<?xi32>
    ```
  }];
  let arguments = (ins Tile_Tile:$tile, Arg<AnyMemRef, "", [MemWrite]>:$base,
                       Variadic<Index>:$offsets, Variadic<Index>:$extents,
                       Optional<Tile_TokenType>:$after);
  let results = (outs Optional<Tile_TokenType>:$done);
  let assemblyFormat = [{
    $tile `,` $base `[` $offsets `]` (`extent` ` ` `[` $extents^ `]`)? }]
    # tail # "type($tile) `,` type($base)";
}

// The wrapped accesses are ops of their own, so that a pass which takes the
// offsets of `tile.load` and `tile.store` for a range cannot misread them.
def Tile_WrappedLoadOp : Tile_AccessOp<"load_wrapped"> {
  let summary = "Takes a snapshot of a rectangle that wraps around";
  let description = [{
    As `tile.load`, but in dimension `wrap` a lane's index is the remainder of
    its offset plus its position, by the size of that dimension. The sum is
    exact and the remainder is never negative, so any offset will do.

    A tile goes round at most once: an active lane whose position is not below
    the size of the dimension is out of bounds.

    ```mlir
    // Columns 6, 7, 0 and 1.
    %a = tile.load_wrapped %A[%c0, %c6] wrap 1
        : memref<8x8xi32> -> tensor<2x4xi32>
    ```
  }];
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$base,
                       Variadic<Index>:$offsets, I64Attr:$wrap,
                       Variadic<Index>:$extents, Optional<Tile_Element>:$other,
                       Optional<Tile_TokenType>:$after);
  let results = (outs Tile_Tile:$tile, Optional<Tile_TokenType>:$done);
  let assemblyFormat = [{
    $base `[` $offsets `]` `wrap` $wrap (`extent` ` ` `[` $extents^ `]`)?
    (`other` `(` $other^ `:` type($other) `)`)? }] # tail # [{
    type($base) `->` type($tile)
  }];
}

def Tile_WrappedStoreOp : Tile_AccessOp<"store_wrapped"> {
  let summary = "Writes a tile to a rectangle that wraps around";
  let description = [{
    The counterpart of `tile.load_wrapped`.

    ```mlir
    tile.store_wrapped %a, %Ring[%head] wrap 0 : tensor<4xi32>, memref<?xi32>
    ```
  }];
  let arguments = (ins Tile_Tile:$tile, Arg<AnyMemRef, "", [MemWrite]>:$base,
                       Variadic<Index>:$offsets, I64Attr:$wrap,
                       Variadic<Index>:$extents,
                       Optional<Tile_TokenType>:$after);
  let results = (outs Optional<Tile_TokenType>:$done);
  let assemblyFormat = [{
    $tile `,` $base `[` $offsets `]` `wrap` $wrap
    (`extent` ` ` `[` $extents^ `]`)? }]
    # tail # "type($tile) `,` type($base)";
}

// An access whose lanes each have their own indices: one tile of indices per
// dimension of the memref. Their types, and the mask's, follow from the tile's.
class Tile_LanewiseOp<string mnemonic, list<Trait> traits = []>
    : Tile_AccessOp<mnemonic, traits> {
  string address = "$base `[` $indices `]` (`mask` $mask^)?";
  string laneTypes = [{ `` custom<LaneTypes>(ref(type($tile)), ref($indices),
                            ref($mask), type($indices), type($mask)) }];
}

def Tile_GatherOp : Tile_LanewiseOp<"gather"> {
  let summary = "Reads one cell per lane";
  let description = [{
    Lanes whose `mask` is false touch no memory and hold `other`, or poison
    without it.

    ```mlir
    %v = tile.gather %A[%rows, %cols] mask %m other(%pad : i32)
        : memref<8x8xi32> -> tensor<4xi32>
    ```
  }];
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$base,
                       Variadic<Tile_Indices>:$indices,
                       Optional<Tile_Mask>:$mask, Optional<Tile_Element>:$other,
                       Optional<Tile_TokenType>:$after);
  let results = (outs Tile_Tile:$tile, Optional<Tile_TokenType>:$done);
  let assemblyFormat = address
      # "(`other` `(` $other^ `:` type($other) `)`)?" # tail
      # "type($base) `->` type($tile)" # laneTypes;
}

def Tile_ScatterOp : Tile_LanewiseOp<"scatter"> {
  let summary = "Writes one cell per lane";
  let description = [{
    Two lanes that hit the same byte race.

    ```mlir
    tile.scatter %v, %A[%at] mask %m : tensor<4xi32>, memref<8xi32>
    ```
  }];
  let arguments = (ins Tile_Tile:$tile, Arg<AnyMemRef, "", [MemWrite]>:$base,
                       Variadic<Tile_Indices>:$indices,
                       Optional<Tile_Mask>:$mask,
                       Optional<Tile_TokenType>:$after);
  let results = (outs Optional<Tile_TokenType>:$done);
  let assemblyFormat = "$tile `,`" # address # tail
      # "type($tile) `,` type($base)" # laneTypes;
}

defvar Tile_ScopeAttr =
    DefaultValuedAttr<Tile_Scope, "::memproof::tile::Scope::Device">;

class Tile_AtomicOp<string mnemonic, list<Trait> traits = []>
    : Tile_LanewiseOp<mnemonic, traits> {
  let results = (outs Tile_Tile:$old, Optional<Tile_TokenType>:$done);
  string ordering = "$ordering (`scope` $scope^)?";
  let extraClassDeclaration = [{
    Ordering getMemoryOrdering() { return getOrdering(); }
  }];
}

def Tile_AtomicRMWOp : Tile_AtomicOp<"atomic_rmw",
                                     [AllTypesMatch<["tile", "old"]>]> {
  let summary = "Atomically combines each lane with its cell";
  let description = [{
    Each lane is one atomic operation, and the lanes run in any order. The
    result holds the cells' earlier values; lanes that are masked off give
    poison. Floats take `addf` and `xchg`.

    The `scope` is `block`, `device` (the default) or `system`. Atomics of
    different blocks race if one of them has the scope `block`.

    ```mlir
    %old = tile.atomic_rmw add release %v, %A[%at] mask %m
        : tensor<4xi32>, memref<8xi32>
    ```
  }];
  let arguments = (ins Tile_AtomicKind:$kind, Tile_Ordering:$ordering,
                       Tile_Tile:$tile,
                       Arg<AnyMemRef, "", [MemRead, MemWrite]>:$base,
                       Variadic<Tile_Indices>:$indices,
                       Optional<Tile_Mask>:$mask,
                       Optional<Tile_TokenType>:$after, Tile_ScopeAttr:$scope);
  let assemblyFormat = "$kind" # ordering # "$tile `,`" # address # tail
      # "type($tile) `,` type($base)" # laneTypes;
}

def Tile_AtomicCASOp : Tile_AtomicOp<"atomic_cas",
    [AllTypesMatch<["tile", "expected", "old"]>]> {
  let summary = "Atomically replaces each cell that holds the expected value";
  let description = [{
    As `tile.atomic_rmw`. A lane whose comparison fails writes the old value
    back, so it still counts as a write and keeps its ordering. With
    `fails_as_load` it writes nothing and releases nothing. Floats are compared
    by their bits.

    ```mlir
    %old = tile.atomic_cas acquire %expected, %new, %Lock[%at]
        : tensor<1xi32>, memref<1xi32>
    ```
  }];
  let arguments = (ins Tile_Ordering:$ordering, Tile_Tile:$expected,
                       Tile_Tile:$tile,
                       Arg<AnyMemRef, "", [MemRead, MemWrite]>:$base,
                       Variadic<Tile_Indices>:$indices,
                       Optional<Tile_Mask>:$mask,
                       Optional<Tile_TokenType>:$after, Tile_ScopeAttr:$scope,
                       UnitAttr:$fails_as_load);
  let assemblyFormat = ordering # "(`fails_as_load` $fails_as_load^)?"
      # "$expected `,` $tile `,`" # address # tail
      # "type($tile) `,` type($base)" # laneTypes;
}

// It declares a write too, so that no pass merges two or hoists one.
def Tile_AtomicLoadOp : Tile_AtomicOp<"atomic_load"> {
  let summary = "Atomically reads one cell per lane";
  let description = [{
    As `tile.gather`, but each lane is an atomic that is `relaxed` or `acquire`.

    ```mlir
    %ready = tile.atomic_load acquire %Flag[%at] : memref<1xi32> -> tensor<1xi32>
    ```
  }];
  let arguments = (ins Tile_Ordering:$ordering,
                       Arg<AnyMemRef, "", [MemRead, MemWrite]>:$base,
                       Variadic<Tile_Indices>:$indices,
                       Optional<Tile_Mask>:$mask,
                       Optional<Tile_TokenType>:$after, Tile_ScopeAttr:$scope);
  let results = (outs Tile_Tile:$tile, Optional<Tile_TokenType>:$done);
  let assemblyFormat = ordering # address # tail
      # "type($base) `->` type($tile)" # laneTypes;
}

def Tile_AtomicStoreOp : Tile_AtomicOp<"atomic_store"> {
  let summary = "Atomically writes one cell per lane";
  let description = [{
    As `tile.scatter`, but each lane is an atomic that is `relaxed` or
    `release`. Unlike an exchange, it hides earlier releases on its cell from
    later acquires.

    ```mlir
    tile.atomic_store release %one, %Flag[%at] : tensor<1xi32>, memref<1xi32>
    ```
  }];
  let arguments = (ins Tile_Ordering:$ordering, Tile_Tile:$tile,
                       Arg<AnyMemRef, "", [MemRead, MemWrite]>:$base,
                       Variadic<Tile_Indices>:$indices,
                       Optional<Tile_Mask>:$mask,
                       Optional<Tile_TokenType>:$after, Tile_ScopeAttr:$scope);
  let results = (outs Optional<Tile_TokenType>:$done);
  let assemblyFormat = ordering # "$tile `,`" # address # tail
      # "type($tile) `,` type($base)" # laneTypes;
}

def Tile_MakeTokenOp : Tile_Op<"make_token", [Pure]> {
  let summary = "Makes a token that waits for nothing";
  let results = (outs Tile_TokenType:$token);
  let assemblyFormat = "attr-dict";
}

def Tile_JoinTokensOp : Tile_Op<"join_tokens", [Pure]> {
  let summary = "Makes a token that descends from all of its operands";
  let arguments = (ins Variadic<Tile_TokenType>:$tokens);
  let results = (outs Tile_TokenType:$token);
  let assemblyFormat = "$tokens attr-dict";
}

include "TileValueOps.td"

#endif
