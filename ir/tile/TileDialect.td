#ifndef MEMPROOF_IR_TILE_TILEDIALECT_TD
#define MEMPROOF_IR_TILE_TILEDIALECT_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Tile_Dialect : Dialect {
  let name = "tile";
  let cppNamespace = "::memproof::tile";
  let summary = "Whole-tile memory accesses, ordered by program text or tokens";
  let description = [{
    A tile is a builtin tensor of static shape, computed on with `arith`. This
    dialect moves tiles between memrefs and values.

    Within one function either every access takes a token or none does. Without
    tokens, accesses happen in program order. With them, one access follows
    another only if its token descends from the other's.
  }];
  let useDefaultTypePrinterParser = 1;
}

def Tile_TokenType : TypeDef<Tile_Dialect, "Token"> {
  let mnemonic = "token";
  let summary = "ordering token";
  let description = "Stands for the completion of a set of accesses.";
}

def Tile_Ordering : I32EnumAttr<"Ordering", "memory ordering", [
    I32EnumAttrCase<"Relaxed", 0, "relaxed">,
    I32EnumAttrCase<"Acquire", 1, "acquire">,
    I32EnumAttrCase<"Release", 2, "release">,
    I32EnumAttrCase<"AcquireRelease", 3, "acq_rel">]> {
  let cppNamespace = "::memproof::tile";
}

def Tile_AtomicKind : I32EnumAttr<"AtomicKind", "read-modify-write operation", [
    I32EnumAttrCase<"Add", 0, "add">,
    I32EnumAttrCase<"And", 1, "and">,
    I32EnumAttrCase<"Or", 2, "or">,
    I32EnumAttrCase<"Xor", 3, "xor">,
    I32EnumAttrCase<"MaxS", 4, "maxs">,
    I32EnumAttrCase<"MinS", 5, "mins">,
    I32EnumAttrCase<"MaxU", 6, "maxu">,
    I32EnumAttrCase<"MinU", 7, "minu">,
    I32EnumAttrCase<"Exchange", 8, "xchg">,
    I32EnumAttrCase<"AddF", 9, "addf">]> {
  let cppNamespace = "::memproof::tile";
}

def Tile_Scope : I32EnumAttr<"Scope", "memory scope", [
    I32EnumAttrCase<"Block", 0, "block">,
    I32EnumAttrCase<"Device", 1, "device">,
    I32EnumAttrCase<"System", 2, "system">]> {
  let cppNamespace = "::memproof::tile";
}

def Tile_AccessOpInterface : OpInterface<"AccessOpInterface"> {
  let cppNamespace = "::memproof::tile";
  let description = [{
    An op that accesses one memref. In token form it takes a token, and gives
    one as its last result.
  }];
  let methods = [
    InterfaceMethod<"The memref accessed.",
      "::mlir::TypedValue<::mlir::MemRefType>", "getBase">,
    InterfaceMethod<"The token waited for; null in program order.",
      "::mlir::Value", "getAfter">,
    InterfaceMethod<"The operand slot of the token waited for.",
      "::mlir::MutableOperandRange", "getAfterMutable">,
    InterfaceMethod<"The token produced; null in program order.",
      "::mlir::Value", "getDone">,
    InterfaceMethod<"What the access synchronizes with.",
      "::memproof::tile::Ordering", "getMemoryOrdering", (ins), [{}],
      [{ return ::memproof::tile::Ordering::Relaxed; }]>
  ];
  let verify = [{ return ::memproof::tile::verifyTokenForm($_op); }];
}

#endif
