// The ops that make pointers of pointers, of globals and of integers.
#include "oracle/import/llvm/Pointers.h"
#include "oracle/import/llvm/Raiser.h"

using namespace memproof::oracle;
using namespace memproof::oracle::raising;
using Flags = LLVM::GEPNoWrapFlags;
namespace arith = mlir::arith;
namespace memref = mlir::memref;

/// The bytes by which `op` moves the pointer in `lane`; null if it goes into a
/// type whose layout is not known.
static Value distanceOf(RaisedBuilder &b, LLVM::GEPOp op, int64_t lane) {
  const bool isSigned = bitEnumContainsAny(op.getNoWrapFlags(), Flags::nusw),
             isUnsigned = bitEnumContainsAny(op.getNoWrapFlags(), Flags::nuw);
  auto compute = [&](llvm::StringRef name, Value x, Value y) {
    const Value result = b.apply(name, {x, y});
    if (isSigned || isUnsigned)
      result.getDefiningOp()->setAttr(
          "overflowFlags",
          arith::IntegerOverflowFlagsAttr::get(
              b.getContext(), arith::IntegerOverflowFlags::nsw));
    return result;
  };
  Value bytes = b.number(0);
  Type type = op.getElemType();
  for (const auto given : op.getIndices()) {
    const std::optional<Layout> layout = type ? layoutOf(type) : std::nullopt;
    if (!layout)
      return {};
    Value index = mlir::dyn_cast<Value>(given);
    if (!index)
      index = b.number(mlir::cast<mlir::IntegerAttr>(given).getInt());
    if (mlir::isa<mlir::VectorType>(index.getType()))
      index = b.lane(index, lane);
    index = b.toNumber(index);
    // No address is so high that it could take a negative index for unsigned.
    if (isUnsigned && constantOf(index).value_or(-1) < 0)
      index = b.poisonIf(index, b.compare("slt", index, 0));
    if (constantOf(index) != 0) {
      const Value step = compute("arith.muli", index, b.number(layout->size));
      bytes =
          constantOf(bytes) == 0 ? step : compute("arith.addi", bytes, step);
    }
    auto array = mlir::dyn_cast<LLVM::LLVMArrayType>(type);
    type = array ? array.getElementType() : Type();
  }
  return bytes;
}

/// `bytes`, but poison if the pointer is outside its allocation before or
/// after.
static Value keepInBounds(RaisedBuilder &b, LLVM::GEPOp op, Value pointer,
                          Value bytes) {
  auto isOutside = [&](Value shift) {
    return b.make(kIsOutsideOp, {pointer, shift}, b.getI1Type())->getResult(0);
  };
  Value leaves = isOutside(b.number(0));
  // An access asks more of its own pointer.
  if (!llvm::all_of(op->getUsers(), llvm::IsaPred<LLVM::LoadOp, LLVM::StoreOp>))
    leaves = b.apply("arith.ori", {leaves, isOutside(bytes)});
  return b.poisonIf(bytes,
                    b.apply("arith.andi", {leaves, b.compare("ne", bytes, 0)}));
}

static void raiseElementPointer(Raiser &r, LLVM::GEPOp op) {
  RaisedBuilder &b = r.b;
  const Leaves bases = r.get(op.getBase());
  const bool isInBounds =
      bitEnumContainsAny(op.getNoWrapFlags(), Flags::inboundsFlag);
  // Each step of it would have to stay in bounds.
  if (!fallsApart(op.getType()) ||
      (isInBounds &&
       llvm::count_if(op.getRawConstantIndices(),
                      [](int32_t index) { return index != 0; }) > 1))
    return r.refuse("such a getelementptr");
  Leaves leaves;
  for (size_t lane = 0; leaves.size() < leavesOf(op.getType()).size(); ++lane) {
    Pointer pointer =
        Pointer::in(bases, bases.size() == Pointer::kLeaves ? 0 : lane);
    Value bytes = distanceOf(b, op, static_cast<int64_t>(lane));
    if (!bytes)
      return r.refuse(
          llvm::formatv("a getelementptr into {0}", op.getElemType()));
    if (const Value address = r.addresses.lookup(pointer.view);
        address && op.getNoWrapFlags() == Flags::none) {
      pointer = r.phantom("a null pointer, but to compute a size,");
      r.addresses[pointer.view] = b.add(address, bytes);
    } else if (constantOf(bytes) != 0) {
      if (isInBounds)
        bytes = keepInBounds(b, op, pointer.view, bytes);
      pointer = {b.view(pointer.view, bytes, {}, b.getI8Type()),
                 b.add(pointer.slack, bytes)};
    }
    leaves.append(pointer.leaves());
  }
  r.setResult(op, leaves);
}

static void raiseToInteger(Raiser &r, LLVM::PtrToIntOp op) {
  if (!op.getType().isInteger(64))
    return r.refuse("an address that is no integer of 64 bits");
  const Value view = r.pointer(op.getArg()).view;
  Value address = r.addresses.lookup(view);
  if (!address)
    address =
        r.b.toNumber(memref::ExtractAlignedPointerAsIndexOp::create(r.b, view));
  r.setResult(op, {address});
}

static void raiseToPointer(Raiser &r, LLVM::IntToPtrOp op) {
  // It is the allocated pointer of each global, which no use survives.
  constexpr int64_t kNowhere = 0xDEADBEEF;
  if (constantOf(op.getArg()) == kNowhere)
    return r.set(
        op, llvm::map_to_vector(leavesOf(op.getType()),
                                [&](Type type) { return r.b.poison(type); }));
  const std::optional<Pointer> aligned = alignAllocation(r, op.getArg());
  if (!aligned)
    return r.refuse("an inttoptr that does not align what malloc has given");
  r.setResult(op, aligned->leaves());
}

static void raiseAddressOf(Raiser &r, LLVM::AddressOfOp op) {
  auto global = r.symbols.lookupNearestSymbolFrom<memref::GlobalOp>(
      op, op.getGlobalNameAttr());
  if (!global)
    return r.refuse(
        "the address of a function, or of a global that is no plain "
        "array of numbers,");
  r.setResult(op, r.pointTo(memref::GetGlobalOp::create(r.b, global.getType(),
                                                        global.getName()),
                            r.b.poison(r.b.getI64Type()),
                            {global.getType().getElementType()})
                      .leaves());
}

static void raiseSpaceCast(Raiser &r, LLVM::AddrSpaceCastOp op) {
  if (!mlir::isa<LLVM::LLVMPointerType>(op.getType()))
    return r.refuse("a cast of a vector of pointers");
  const auto [view, slack] = r.pointer(op.getArg());
  r.set(op,
        {memref::ViewOp::create(r.b, leavesOf(op.getType()).front(), view,
                                r.b.toIndex(r.b.number(0)), mlir::ValueRange()),
         slack});
}

static void raiseAssume(Raiser &r, LLVM::AssumeOp op) {
  const auto tags = op.getOpBundleTagsAttr();
  for (auto [index, bundle] : llvm::enumerate(op.getOpBundleOperands())) {
    const std::optional<int64_t> alignment =
        bundle.size() == 2 ? constantOf(bundle[1]) : std::nullopt;
    if (!alignment || !llvm::isPowerOf2_64(*alignment) ||
        tags[index] != r.b.getStringAttr("align") ||
        !mlir::isa<LLVM::LLVMPointerType>(bundle[0].getType()))
      return r.refuse("an assumption about more than an alignment");
    r.b.make(kAssumeAlignedOp, r.pointer(bundle[0]).view, {},
             {{"alignment", r.b.getI64IntegerAttr(*alignment)}});
  }
  LLVM::AssumeOp::create(r.b, op.getCond());
}

void raising::addAddressRules(Rules &rules) {
  rules.add<LLVM::GEPOp>(raiseElementPointer);
  rules.add<LLVM::PtrToIntOp>(raiseToInteger);
  rules.add<LLVM::IntToPtrOp>(raiseToPointer);
  rules.add<LLVM::AddressOfOp>(raiseAddressOf);
  rules.add<LLVM::AddrSpaceCastOp>(raiseSpaceCast);
  rules.add<LLVM::AssumeOp>(raiseAssume);
}
