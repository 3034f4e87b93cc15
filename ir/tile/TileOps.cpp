#include "ir/tile/TileOps.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace memproof::tile;

using ParsedOperand = OpAsmParser::UnresolvedOperand;

static ParseResult parseDone(OpAsmParser &parser,
                             const std::optional<ParsedOperand> &after,
                             Type &done) {
  if (after)
    done = TokenType::get(parser.getContext());
  return success();
}

static void printDone(OpAsmPrinter &, Operation *, Value, Type) {}

static ParseResult parseLaneTypes(OpAsmParser &parser, Type tile,
                                  ArrayRef<ParsedOperand> indices,
                                  const std::optional<ParsedOperand> &mask,
                                  SmallVectorImpl<Type> &indexTypes,
                                  Type &maskType) {
  auto shaped = dyn_cast<RankedTensorType>(tile);
  if (!shaped)
    return parser.emitError(parser.getNameLoc(), "expected a tile, but got ")
           << tile;
  Builder &builder = parser.getBuilder();
  indexTypes.assign(indices.size(), shaped.clone(builder.getIndexType()));
  if (mask)
    maskType = shaped.clone(builder.getI1Type());
  return success();
}

static void printLaneTypes(OpAsmPrinter &, Operation *, Type, ValueRange, Value,
                           TypeRange, Type) {}

#include "ir/tile/TileDialect.cpp.inc"
#include "ir/tile/TileEnums.cpp.inc"
#include "ir/tile/TileInterfaces.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "ir/tile/TileTypes.cpp.inc"

#define GET_OP_CLASSES
#include "ir/tile/TileOps.cpp.inc"

void TileDialect::initialize() {
  addTypes<TokenType>();
  addOperations<
#define GET_OP_LIST
#include "ir/tile/TileOps.cpp.inc"
      >();
}

/// The first access in `scope`, in the order of `Iterator`.
template <typename Iterator, typename Scope>
static AccessOpInterface findAccess(Scope &scope) {
  AccessOpInterface found;
  scope.template walk<WalkOrder::PostOrder, Iterator>(
      [&](AccessOpInterface access) {
        found = access;
        return WalkResult::interrupt();
      });
  return found;
}

bool memproof::tile::isInTokenForm(Operation *function) {
  AccessOpInterface first = findAccess<ForwardIterator>(*function);
  return first && first.getAfter();
}

/// The access before `op` in the text of `function`. Comparing each access with
/// that one, and not with the first, keeps verification linear.
static AccessOpInterface previousAccess(Operation *op, Operation *function) {
  for (; op != function; op = op->getParentOp()) {
    for (Operation *at = op->getPrevNode(); at; at = at->getPrevNode())
      if (AccessOpInterface found = findAccess<ReverseIterator>(*at))
        return found;
    for (Block *at = op->getBlock()->getPrevNode(); at; at = at->getPrevNode())
      if (AccessOpInterface found = findAccess<ReverseIterator>(*at))
        return found;
    for (Region &at : llvm::reverse(op->getParentOp()->getRegions().take_front(
             op->getParentRegion()->getRegionNumber())))
      if (AccessOpInterface found = findAccess<ReverseIterator>(at))
        return found;
  }
  return {};
}

LogicalResult memproof::tile::verifyTokenForm(Operation *op) {
  auto access = cast<AccessOpInterface>(op);
  const bool waits = access.getAfter() != nullptr;
  if (waits != (access.getDone() != nullptr))
    return op->emitOpError("must give a token exactly if it takes one");
  auto function = op->getParentOfType<FunctionOpInterface>();
  AccessOpInterface previous =
      function ? previousAccess(op, function) : AccessOpInterface();
  if (!previous || (previous.getAfter() != nullptr) == waits)
    return success();
  InFlightDiagnostic error =
      op->emitOpError(waits ? "takes a token" : "takes no token")
      << ", but a function's tile accesses either all take one or none does";
  error.attachNote(previous.getLoc())
      << (waits ? "this access takes none" : "this access takes one");
  return error;
}

static LogicalResult verifyElements(AccessOpInterface op, ShapedType tile,
                                    Value other) {
  const Type element = op.getBase().getType().getElementType();
  if (tile.getElementType() != element)
    return op.emitOpError("has a tile of ")
           << tile.getElementType() << " but a memref of " << element;
  if (other && other.getType() != element)
    return op.emitOpError("pads a tile of ")
           << element << " with a value of type " << other.getType();
  return success();
}

template <typename OpT>
static LogicalResult verifyRectangle(OpT op, Value other = {}) {
  const ShapedType tile = op.getTile().getType();
  const int64_t rank = op.getBase().getType().getRank();
  if (tile.getRank() != rank)
    return op.emitOpError("has a tile of rank ")
           << tile.getRank() << " but a memref of rank " << rank;
  if (std::ssize(op.getOffsets()) != rank)
    return op.emitOpError("needs ")
           << rank << " offsets, but has " << op.getOffsets().size();
  if (!op.getExtents().empty() && std::ssize(op.getExtents()) != rank)
    return op.emitOpError("needs ")
           << rank << " extents, but has " << op.getExtents().size();
  return verifyElements(op, tile, other);
}

template <typename OpT>
static LogicalResult verifyWrapped(OpT op, Value other = {}) {
  const int64_t rank = op.getBase().getType().getRank();
  if (op.getWrap() >= static_cast<uint64_t>(rank))
    return op.emitOpError("wraps dimension ")
           << op.getWrapAttr().getInt() << " of a memref of rank " << rank;
  return verifyRectangle(op, other);
}

template <typename OpT>
static LogicalResult verifyLanewise(OpT op, Value other = {}) {
  const ShapedType tile = op.getTile().getType();
  const int64_t rank = op.getBase().getType().getRank();
  if (std::ssize(op.getIndices()) != rank)
    return op.emitOpError("needs ")
           << rank << " tiles of indices, but has " << op.getIndices().size();
  auto hasOtherShape = [&](Value lanes) {
    return lanes &&
           cast<ShapedType>(lanes.getType()).getShape() != tile.getShape();
  };
  if (llvm::any_of(op.getIndices(), hasOtherShape) ||
      hasOtherShape(op.getMask()))
    return op.emitOpError("needs indices and a mask of the tile's shape");
  return verifyElements(op, tile, other);
}

LogicalResult LoadOp::verify() { return verifyRectangle(*this, getOther()); }
LogicalResult StoreOp::verify() { return verifyRectangle(*this); }
LogicalResult WrappedLoadOp::verify() {
  return verifyWrapped(*this, getOther());
}
LogicalResult WrappedStoreOp::verify() { return verifyWrapped(*this); }
LogicalResult GatherOp::verify() { return verifyLanewise(*this, getOther()); }
LogicalResult ScatterOp::verify() { return verifyLanewise(*this); }
LogicalResult AtomicCASOp::verify() { return verifyLanewise(*this); }

LogicalResult AtomicRMWOp::verify() {
  const Type element = getTile().getType().getElementType();
  if (getKind() != AtomicKind::Exchange &&
      isa<FloatType>(element) != (getKind() == AtomicKind::AddF))
    return emitOpError("cannot apply '")
           << stringifyEnum(getKind()) << "' to " << element;
  return verifyLanewise(*this);
}

LogicalResult AtomicLoadOp::verify() {
  return releases(getOrdering()) ? emitOpError("cannot release")
                                 : verifyLanewise(*this);
}

LogicalResult AtomicStoreOp::verify() {
  return acquires(getOrdering()) ? emitOpError("cannot acquire")
                                 : verifyLanewise(*this);
}
