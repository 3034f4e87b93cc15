// Loads and stores, with and without masks, and `memcpy`.
#include "oracle/import/llvm/Raiser.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace memproof::oracle;
using namespace memproof::oracle::raising;
using mlir::VectorType;
namespace memref = mlir::memref;
namespace vector = mlir::vector;

namespace {

/// A number or a vector in memory.
class Place {
public:
  Place(Raiser &r, Value pointer, Type type, int64_t alignment)
      : r(r), b(r.b), type(type), lanes(mlir::dyn_cast<VectorType>(type)),
        alignment(alignment) {
    const Type element = mlir::getElementTypeOrSelf(type);
    const std::optional<Layout> cell = layoutOf(element);
    const unsigned width =
        element.isIntOrFloat() ? element.getIntOrFloatBitWidth() : 0;
    // The machine aligns each cell to its size.
    if (!layoutOf(type) || !llvm::isPowerOf2_32(width) ||
        alignment < cell.value_or(Layout{}).size) {
      r.refuse(llvm::formatv("an access to {0} with an alignment of {1}", type,
                             alignment));
      return;
    }
    isPacked = lanes && width < 8;
    stored = isPacked ? VectorType::get(llvm::divideCeilSigned(
                                            lanes.getNumElements() * width, 8),
                                        b.getI8Type())
                      : lanes;
    cells = stored
                ? r.cellsAt(pointer, stored.getShape(), stored.getElementType())
                : r.cellsAt(pointer, {}, type);
    if (stored)
      first.push_back(b.toIndex(b.number(0)));
  }

  Value load() {
    if (!cells)
      return b.poison(type);
    if (!lanes)
      return aligned(memref::LoadOp::create(b, cells));
    const Value value =
        aligned(vector::LoadOp::create(b, stored, cells, first));
    if (!isPacked)
      return value;
    return vector::ExtractStridedSliceOp::create(
        b, vector::BitCastOp::create(b, padded(), value), 0, lanes.getShape(),
        1);
  }

  void store(Value value) {
    if (!cells)
      return;
    if (isPacked)
      value =
          vector::BitCastOp::create(b, stored,
                                    vector::InsertStridedSliceOp::create(
                                        b, value, b.number(padded(), 0), 0, 1));
    if (lanes)
      aligned(vector::StoreOp::create(b, value, cells, first));
    else
      aligned(memref::StoreOp::create(b, value, cells));
  }

  /// The op `name` of `vector` that takes a mask, and `value` to store or to
  /// pass through.
  Value mask(llvm::StringRef name, Value mask, Value value) {
    if (isPacked)
      r.refuse("a masked access to lanes of less than a byte");
    const bool loads = name.ends_with("load");
    if (!cells || isPacked)
      return b.poison(type);
    mlir::Operation *op =
        aligned(b.make(name, {cells, first.front(), mask, value},
                       loads ? mlir::TypeRange(type) : mlir::TypeRange()));
    return loads ? op->getResult(0) : Value();
  }

private:
  template <typename OpT>
  OpT aligned(OpT op) {
    op->setAttr("alignment", b.getI64IntegerAttr(alignment));
    return op;
  }

  /// With the lanes that fill up the last byte.
  VectorType padded() {
    return VectorType::get(stored.getNumElements() * 8 /
                               lanes.getElementTypeBitWidth(),
                           lanes.getElementType());
  }

  Raiser &r;
  RaisedBuilder &b;
  Type type;
  VectorType lanes, stored;
  int64_t alignment;
  /// LLVM packs lanes of less than a byte, from the low bits up.
  bool isPacked = false;
  Value cells;
  Leaves first;
};

} // namespace

static int64_t alignmentOf(mlir::Operation *op, Type type) {
  const auto given = op->getAttrOfType<mlir::IntegerAttr>("alignment");
  return given && given.getInt() != 0
             ? given.getInt()
             : layoutOf(type).value_or(Layout{}).alignment;
}

/// One for each leaf of `type`, which has a layout.
static std::vector<Place> placesOf(Raiser &r, mlir::Operation *op,
                                   Value pointer, Type type) {
  std::vector<Place> places;
  int64_t offset = 0;
  for (const Type leaf : leavesOf(type)) {
    places.emplace_back(r,
                        offset == 0 ? pointer
                                    : r.b.view(pointer, r.b.number(offset), {},
                                               r.b.getI8Type()),
                        leaf, llvm::MinAlign(alignmentOf(op, type), offset));
    offset += layoutOf(leaf).value_or(Layout{}).size;
  }
  return places;
}

static void raiseLoad(Raiser &r, LLVM::LoadOp op) {
  const Value pointer = r.pointer(op.getAddr()).view;
  if (op.getOrdering() != LLVM::AtomicOrdering::not_atomic)
    return r.refuse("an atomic load");
  if (layoutOf(op.getType()))
    return r.set(op,
                 llvm::map_to_vector(placesOf(r, op, pointer, op.getType()),
                                     [](Place place) { return place.load(); }));
  if (op.getAlignment() > kBoxAlignment)
    return r.refuse("such an alignment of a descriptor");
  const Leaves contents = r.unbox(pointer);
  if (!areAlike(mlir::ValueRange(contents).getTypes(), leavesOf(op.getType())))
    return r.refuse("loading a part of a descriptor");
  r.setResult(op, contents);
}

static void raiseStore(Raiser &r, LLVM::StoreOp op) {
  const Value pointer = r.pointer(op.getAddr()).view;
  const Type type = op.getValue().getType();
  const Leaves leaves = r.get(op.getValue());
  if (op.getOrdering() != LLVM::AtomicOrdering::not_atomic)
    return r.refuse("an atomic store");
  if (layoutOf(type)) {
    for (auto [place, leaf] : llvm::zip(placesOf(r, op, pointer, type), leaves))
      place.store(leaf);
    return;
  }
  if (op.getAlignment() > kBoxAlignment)
    return r.refuse("such an alignment of a descriptor");
  // With one store, next to the `alloca`, every later load sees just that.
  const auto box = r.boxes.find(pointer);
  auto alloca = op.getAddr().getDefiningOp<LLVM::AllocaOp>();
  if (box == r.boxes.end() || !box->second.contents.empty() ||
      box->second.block != op->getBlock() ||
      (alloca ? alloca.getElemType() != type : pointer != r.resultBox))
    return r.refuse(llvm::formatv(
        "storing {0}, but once to memory that is made for it,", type));
  box->second.contents = leaves;
}

/// For an op on consecutive lanes.
static Value accessLanes(Raiser &r, mlir::Operation *op, llvm::StringRef name,
                         Value pointer, Value mask, Value value) {
  const Type element = mlir::getElementTypeOrSelf(value);
  return Place(r, r.pointer(pointer).view, value.getType(),
               alignmentOf(op, element))
      .mask(name, mask, value);
}

/// For an op with a pointer in each lane. It takes them in their order.
static Leaves accessEach(Raiser &r, mlir::Operation *op, llvm::StringRef name,
                         Value pointers, Value mask, Value value) {
  RaisedBuilder &b = r.b;
  if (!fallsApart(pointers.getType())) {
    r.refuse(llvm::formatv("the type {0}", pointers.getType()));
    return {};
  }
  auto only = [&](Value vector, size_t lane) {
    return vector::ExtractStridedSliceOp::create(
        b, vector, static_cast<int64_t>(lane), 1, 1);
  };
  const Leaves leaves = r.get(pointers);
  Leaves loaded;
  for (size_t lane = 0; lane < leaves.size() / Pointer::kLeaves; ++lane) {
    const Value own = only(value, lane);
    if (const Value result =
            Place(r, Pointer::in(leaves, lane).view, own.getType(),
                  alignmentOf(op, own.getType()))
                .mask(name, only(mask, lane), own))
      loaded.push_back(b.lane(result, 0));
  }
  return loaded;
}

template <typename OpT>
static Value passedThrough(Raiser &r, OpT op) {
  return op->getNumOperands() > 2 ? op->getOperand(2)
                                  : r.b.poison(op.getType());
}

static void addMaskedRules(Rules &rules) {
  rules.add<LLVM::MaskedLoadOp>([](Raiser &r, LLVM::MaskedLoadOp op) {
    r.setResult(op, {accessLanes(r, op, "vector.maskedload", op.getData(),
                                 op.getMask(), passedThrough(r, op))});
  });
  rules.add<LLVM::MaskedStoreOp>([](Raiser &r, LLVM::MaskedStoreOp op) {
    accessLanes(r, op, "vector.maskedstore", op.getData(), op.getMask(),
                op.getValue());
  });
  rules.add<LLVM::masked_expandload>([](Raiser &r, LLVM::masked_expandload op) {
    r.setResult(op, {accessLanes(r, op, "vector.expandload", op.getPtr(),
                                 op.getMask(), op.getPassthru())});
  });
  rules.add<LLVM::masked_compressstore>(
      [](Raiser &r, LLVM::masked_compressstore op) {
        accessLanes(r, op, "vector.compressstore", op.getPtr(), op.getMask(),
                    op.getValue());
      });
  rules.add<LLVM::masked_gather>([](Raiser &r, LLVM::masked_gather op) {
    const Leaves lanes = accessEach(r, op, "vector.maskedload", op.getPtrs(),
                                    op.getMask(), passedThrough(r, op));
    if (!lanes.empty())
      r.setResult(op,
                  {vector::FromElementsOp::create(r.b, op.getType(), lanes)});
  });
  rules.add<LLVM::masked_scatter>([](Raiser &r, LLVM::masked_scatter op) {
    accessEach(r, op, "vector.maskedstore", op.getPtrs(), op.getMask(),
               op.getValue());
  });
}

static void raiseMemcpy(Raiser &r, LLVM::MemcpyOp op) {
  if (op.getIsVolatile() || !op.getLen().getType().isInteger(64))
    return r.refuse("a memcpy that is volatile, or has no length of 64 bits,");
  r.cells.copies.push_back(
      {memref::CopyOp::create(r.b, r.pointer(op.getSrc()).view,
                              r.pointer(op.getDst()).view),
       op.getLen()});
}

void raising::addAccessRules(Rules &rules) {
  rules.add<LLVM::AtomicCmpXchgOp>([](Raiser &r, mlir::Operation *) {
    r.refuse("a cmpxchg outside the very loop that memref.generic_atomic_rmw "
             "is lowered to");
  });
  rules.add<LLVM::LoadOp>(raiseLoad);
  rules.add<LLVM::StoreOp>(raiseStore);
  rules.add<LLVM::MemcpyOp>(raiseMemcpy);
  rules.add<LLVM::Prefetch>([](Raiser &, mlir::Operation *) {});
  rules.add<LLVM::AtomicRMWOp>(raiseAtomic);
  addMaskedRules(rules);
}
