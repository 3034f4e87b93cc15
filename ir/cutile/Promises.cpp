// `assume`, and the ids of blocks.
#include "ir/cutile/Translator.h"

#include "mlir/IR/TypeUtilities.h"

using namespace memproof;
using namespace memproof::cutile;
using mlir::Value;
namespace arith = mlir::arith;
using Predicate = arith::CmpIPredicate;

namespace {

/// One `assume`.
class Promise {
public:
  Promise(Translator &t, Item &item) : t(t), item(item), lanes(item.value) {
    t.require(mlir::getElementTypeOrSelf(lanes).isIntOrIndex(),
              "needs integers, pointers or a tensor view");
    auto argument =
        mlir::dyn_cast<mlir::BlockArgument>(item.memory ? item.memory : lanes);
    // No mangled name has said what this argument may be.
    if (argument && argument.getOwner() == &t.function.front() &&
        t.b.getBlock() == argument.getOwner() &&
        !mlir::isa<mlir::MemRefType>(argument.getType()))
      input = argument;
  }

  void bound(const Attribute &range) {
    t.require(!item.memory, "cannot bound pointers");
    if (range.first)
      assume(t.compare(Predicate::sge, lanes, *range.first));
    if (range.second)
      assume(t.compare(Predicate::sle, lanes, *range.second));
  }

  void repeat(const Numbers &groups) {
    assume(arith::CmpIOp::create(t.b, Predicate::eq, lanes, firstsOf(groups)));
  }

  /// With `every`, each group counts up from a lane that is divisible.
  void divide(const Attribute &promise) {
    t.require(llvm::isPowerOf2_64(promise.bits), "needs a power of two");
    Value firsts = lanes;
    if (promise.first) {
      const Shape shape = shapeOf(lanes);
      const auto axis = static_cast<size_t>(promise.second.value_or(-1));
      t.require(axis < shape.size(), "has no such dimension");
      Numbers groups(shape.size(), 1);
      groups[axis] = *promise.first;
      firsts = firstsOf(groups);
      const Value steps =
          t.rearrange(t.iota(shape[axis], mlir::getElementTypeOrSelf(lanes)),
                      shape, t.b.getAffineDimExpr(axis) % groups[axis]);
      assume(arith::CmpIOp::create(t.b, Predicate::eq, lanes,
                                   arith::AddIOp::create(t.b, firsts, steps)));
    }
    const uint64_t divisor =
        item.memory ? inElements(promise.bits) : promise.bits;
    const mlir::Type element = mlir::getElementTypeOrSelf(lanes);
    if (divisor <= 1)
      return;
    if (element.isIndex() ||
        llvm::isUIntN(element.getIntOrFloatBitWidth(), divisor))
      firsts = arith::RemUIOp::create(t.b, firsts,
                                      t.constant(lanes.getType(), divisor));
    assume(t.compare(Predicate::eq, firsts, 0));
  }

private:
  void assume(Value condition) {
    tile::AssumeOp::create(t.b, condition, input && !item.memory);
  }

  /// For each lane, the first of its group.
  Value firstsOf(const Numbers &groups) {
    t.require(groups.size() == shapeOf(lanes).size() &&
                  llvm::all_of(groups, [](int64_t size) { return size > 0; }),
              "needs a size of groups for each dimension");
    llvm::SmallVector<mlir::AffineExpr> position;
    for (auto [dim, size] : llvm::enumerate(groups))
      position.push_back(t.b.getAffineDimExpr(dim).floorDiv(size) * size);
    return t.rearrange(lanes, shapeOf(lanes), position);
  }

  /// What offsets have to be multiples of, if addresses are of `bytes`.
  uint64_t inElements(uint64_t bytes) {
    constexpr uint64_t kLargest = 1 << 30;
    if (input && lanes.getDefiningOp<arith::ConstantOp>() &&
        bytes > item.alignment && bytes <= kLargest) {
      item.alignment = bytes;
      t.function.setArgAttr(input.getArgNumber(), "llvm.align",
                            t.b.getI64IntegerAttr(static_cast<int64_t>(bytes)));
    }
    const unsigned size =
        (mlir::getElementTypeOrSelf(item.memory).getIntOrFloatBitWidth() + 7) /
        8;
    if (bytes <= item.alignment || bytes <= size)
      return bytes / size;
    t.note("each `assume` on the alignment of a pointer that has passed a "
           "branch or a loop, or comes from a less aligned one, is true");
    return 1;
  }

  Translator &t;
  Item &item;
  Value lanes;
  mlir::BlockArgument input;
};

} // namespace

static void translateAssume(Translator &t, const Op &op) {
  const ValueId value = t.operand("in");
  t.require(&t.typeOf(value) == &t.typeOf(t.result()), "changes the type");
  Item item = t[value];
  Promise promise(t, item);
  const Attribute &predicate = op["predicate"].attributes.front();
  if (predicate.kind == Attribute::Kind::Bounded)
    promise.bound(predicate);
  else if (predicate.kind == Attribute::Kind::SameElements)
    promise.repeat(predicate.groups);
  else if (predicate.kind == Attribute::Kind::DivBy &&
           t.isIdleStride(t.result()))
    // cutile-python knowingly says that any such stride is aligned.
    t.note("no harm comes of a false `assume` on the stride of a dimension of "
           "size 1");
  else if (predicate.kind == Attribute::Kind::DivBy)
    promise.divide(predicate);
  else
    t.require(false, "has no predicate");
  t[t.result()] = item;
}

template <typename OpT>
static void translateGrid(Translator &t, const Op &op) {
  for (auto [axis, value] : llvm::enumerate(op.results))
    t.define(value, {OpT::create(t.b, t.b.getI32Type(), axis)});
}

void cutile::addPromises(Translator::Handlers &handlers) {
  handlers["assume"] = translateAssume;
  handlers["get_tile_block_id"] = translateGrid<tile::BlockIdOp>;
  handlers["get_num_tile_blocks"] = translateGrid<tile::GridSizeOp>;
}
