// Loads, stores and atomics.
#include "ir/cutile/Translator.h"

#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::cutile;
using llvm::StringRef;
using mlir::Value;
namespace arith = mlir::arith;
namespace memref = mlir::memref;
using Predicate = arith::CmpIPredicate;
using Values = llvm::SmallVector<Value, 4>;

namespace {

/// One cell for each lane. A tile of rank 0 has one lane in one dimension.
struct Lanes {
  Value base;
  Values indices;
  /// Null if all are on.
  Value mask;
  Numbers shape;
};

/// A load, a store or an atomic, through pointers or a view.
class Access {
public:
  Access(Translator &t, const Op &op)
      : t(t), b(t.b), op(op), type(t.typeOf(t.operand("in"))),
        tokenType(t.rootToken.getType()),
        after(op.has("token") ? t.token(t.operand("token")) : t.rootToken) {
    t.require(op.name.contains("view") ? type.isTileView() : t.isPointer(type),
              "needs pointers or a view, as its name says");
    element = t.convert(t.elementOf(type));
    const auto order = static_cast<uint64_t>(op.number("ordering"));
    const auto reach = static_cast<uint64_t>(op.number("scope", -1));
    t.require(order == 0 || (order <= 4 && reach <= 2),
              "needs a known ordering, and a scope unless that is weak");
    if (order == 0)
      return;
    ordering = tile::Ordering(order - 1);
    scope = tile::Scope(reach);
  }

  void load() {
    // Pointers have a tile of padding.
    const Value padding = op.has("padding") ? valueOf("padding") : Value();
    const Value other = viewPadding();
    if (isRectangle()) {
      const auto [offsets, extents] = rectangle();
      auto load = tile::LoadOp::create(
          b, t.tileOf(inViewOrder(type.shape), element), tokenType,
          t[t.operand("in")].memory, offsets, extents, other, after);
      const Value all = other ? Value(load.getTile()) : freeze(load.getTile());
      llvm::SmallVector<mlir::AffineExpr> position;
      for (const int64_t dim : inViewOrder(tileDimensions()))
        position.push_back(b.getAffineDimExpr(dim));
      return finish(t.rearrange(all, type.shape, position), load.getDone());
    }
    const Lanes at = lanes();
    const mlir::Type loaded = t.tileOf(at.shape, element);
    mlir::Operation *load =
        ordering ? tile::AtomicLoadOp::create(b, loaded, tokenType, *ordering,
                                              at.base, at.indices, at.mask,
                                              after, scope)
                       .getOperation()
                 : tile::GatherOp::create(b, loaded, tokenType, at.base,
                                          at.indices, at.mask, Value(), after);
    finish(
        pad(load->getResult(0), at, other ? t.splat(other, at.shape) : padding),
        load->getResult(1));
  }

  void store() {
    const Value value = valueOf("value");
    if (isRectangle()) {
      const auto [offsets, extents] = rectangle();
      llvm::SmallVector<mlir::AffineExpr> position;
      for (const int64_t dim : type.dimensions)
        position.push_back(b.getAffineDimExpr(dim));
      const Value all = t.rearrange(value, inViewOrder(type.shape), position);
      return finish({}, tile::StoreOp::create(b, tokenType, all,
                                              t[t.operand("in")].memory,
                                              offsets, extents, after)
                            .getDone());
    }
    const Lanes at = lanes();
    finish({}, ordering ? tile::AtomicStoreOp::create(
                              b, tokenType, *ordering, value, at.base,
                              at.indices, at.mask, after, scope)
                              .getDone()
                        : tile::ScatterOp::create(b, tokenType, value, at.base,
                                                  at.indices, at.mask, after)
                              .getDone());
  }

  void update() {
    using enum tile::AtomicKind;
    static constexpr std::array kModes{And,  Or,   Xor,  Add,  AddF,
                                       MaxS, MinS, MaxU, MinU, Exchange};
    const auto mode = static_cast<uint64_t>(op.number("mode"));
    t.require(ordering && mode < kModes.size(),
              "needs an ordering other than weak, and a known mode");
    const tile::Ordering order = ordering.value_or(tile::Ordering::Relaxed);
    const Value value = valueOf("value");
    const Lanes at = lanes();
    if (op.has("expected")) {
      const Value expected = valueOf("expected");
      auto swap = tile::AtomicCASOp::create(
          b, value.getType(), tokenType, order, expected, value, at.base,
          at.indices, at.mask, after, scope, /*fails_as_load=*/true);
      return finish(oldValues(swap.getOld(), at, expected), swap.getDone());
    }
    auto update = tile::AtomicRMWOp::create(b, value.getType(), tokenType,
                                            kModes[mode], order, value, at.base,
                                            at.indices, at.mask, after, scope);
    finish(type.isTileView() ? Value() : oldValues(update.getOld(), at, {}),
           update.getDone());
  }

private:
  Numbers laneShape() const {
    return type.shape.empty() ? Numbers{1} : type.shape;
  }

  /// An operand with a lane for each of the access.
  Value valueOf(StringRef field) {
    const Value own = t.numbers(t.operand(field));
    t.require(shapeOf(own) == Shape(type.shape), "needs tiles of one shape");
    return t.reshape(own, laneShape());
  }

  void finish(Value lanes, Value done) {
    if (lanes)
      t.define(t.result(), {t.reshape(lanes, type.shape)});
    t.define(t.result(lanes ? 1 : 0), {done});
  }

  Value freeze(Value lanes) { return tile::FreezeOp::create(b, lanes); }

  /// Without `padding`, the lanes that are off are unspecified.
  Value pad(Value lanes, const Lanes &at, Value padding) {
    if (!at.mask)
      return lanes;
    return padding ? t.create("arith.select", {at.mask, lanes, padding},
                              lanes.getType())
                   : freeze(lanes);
  }

  /// Atomics whose results are not used may commute, so those must stay unused.
  Value oldValues(Value lanes, const Lanes &at, Value padding) {
    return t.isUsed(t.result()) ? pad(lanes, at, padding)
                                : t.constant(lanes.getType(), 0);
  }

  Value viewPadding() {
    if (!type.padding)
      return {};
    if (type.padding == Padding::Zero)
      return t.constant(element, 0);
    if (t.isLackingFloat(t.elementOf(type)))
      return tile::OpaqueOp::create(
          b, element,
          llvm::formatv("padding {0}", static_cast<int>(*type.padding)).str(),
          t.constant(element, 0), Value());
    auto real = mlir::dyn_cast<mlir::FloatType>(element);
    t.require(real != nullptr, "pads integers with a float");
    const llvm::fltSemantics &format = real.getFloatSemantics();
    const llvm::APFloat value =
        type.padding == Padding::MinusZero
            ? llvm::APFloat::getZero(format, true)
        : type.padding == Padding::NaN
            ? llvm::APFloat::getQNaN(format)
            : llvm::APFloat::getInf(format, type.padding != Padding::Infinity);
    return t.constant(element, value.bitcastToAPInt().getZExtValue());
  }

  bool isRectangle() const {
    return !ordering && !type.shape.empty() && type.isTileView() &&
           type.kind != TypeKind::GatherScatterView;
  }

  Numbers tileDimensions() const {
    return Numbers(llvm::to_vector(llvm::seq(std::ssize(type.shape))));
  }

  /// `list` has an entry for each dimension of the tile.
  template <typename List>
  List inViewOrder(const List &list) const {
    List sorted = list;
    for (auto [dim, entry] : llvm::zip(type.dimensions, list))
      sorted[dim] = entry;
    return sorted;
  }

  /// Where the tile starts along its dimension `dim`.
  Value startOf(size_t dim) {
    t.require(op["indices"].values.size() == type.shape.size(),
              "needs an index for each dimension");
    const ValueId id = t.operand("indices", dim);
    const Value index = t.index(id);
    if (type.kind == TypeKind::GatherScatterView)
      return index;
    // A narrower index cannot overflow.
    return arith::MulIOp::create(b, index, t.indexConstant(type.strides[dim]),
                                 t.numbers(id).getType().isInteger(64)
                                     ? arith::IntegerOverflowFlags::nsw
                                     : arith::IntegerOverflowFlags::none);
  }

  /// How many lanes from `start` on lie in the view. The first is always on,
  /// which makes a tile that lies wholly outside undefined.
  Value extentOf(size_t dim, Value start) {
    const Value rest = arith::SubIOp::create(
        b,
        memref::DimOp::create(t.b, t[t.operand("in")].memory,
                              type.dimensions[dim]),
        start);
    return arith::MaxSIOp::create(b, rest, t.indexConstant(1));
  }

  std::pair<Values, Values> rectangle() {
    Values offsets, extents;
    for (size_t dim = 0; dim < type.shape.size(); ++dim) {
      offsets.push_back(startOf(dim));
      extents.push_back(extentOf(dim, offsets.back()));
    }
    return {inViewOrder(offsets), inViewOrder(extents)};
  }

  /// The indices along the tile's dimension `dim`, and which are on.
  std::pair<Value, Value> lineOf(size_t dim) {
    const int64_t size = type.shape[dim];
    auto isBelow = [&](Value line, Value end) {
      return arith::CmpIOp::create(b, Predicate::ult, line, t.splat(end, size));
    };
    if (type.kind != TypeKind::GatherScatterView ||
        dim != type.sparseDimension) {
      const Value start = startOf(dim), steps = t.iota(size, b.getIndexType());
      return {arith::AddIOp::create(b, t.splat(start, size), steps),
              isBelow(steps, extentOf(dim, start))};
    }
    const Value rows = t.numbers(t.operand("indices", dim));
    t.require(shapeOf(rows) == Shape(size), "needs an index for each row");
    const Value line =
        t.create("arith.index_castui", rows, t.tileOf(size, b.getIndexType()));
    return {line,
            isBelow(line, memref::DimOp::create(t.b, t[t.operand("in")].memory,
                                                type.dimensions[dim]))};
  }

  Lanes lanes() {
    const Item &through = t[t.operand("in")];
    Lanes at{through.memory, {}, {}, laneShape()};
    if (!type.isTileView()) {
      at.indices = {t.reshape(through.value, at.shape)};
      at.mask = op.has("mask") ? valueOf("mask") : Value();
      flatten(at);
      return at;
    }
    for (size_t dim = 0; dim < type.shape.size(); ++dim) {
      const auto [line, isOn] = lineOf(dim);
      at.indices.push_back(t.spread(line, at.shape, dim));
      const Value mask = t.spread(isOn, at.shape, dim);
      at.mask = at.mask ? arith::AndIOp::create(b, at.mask, mask) : mask;
    }
    at.indices = inViewOrder(at.indices);
    return at;
  }

  /// Makes the base a row in which each offset is an index. The checker still
  /// holds each access to its allocation.
  void flatten(Lanes &at) {
    constexpr int64_t kFar = int64_t{1} << 41;
    auto own = mlir::dyn_cast<mlir::MemRefType>(at.base.getType());
    if (own && own.getRank() == 1 && own.getLayout().isIdentity())
      return;
    // A bare pointer may be into the middle of its allocation.
    const Value start = t.indexConstant(-kFar);
    at.base = memref::ReinterpretCastOp::create(
        b,
        mlir::MemRefType::get(
            2 * kFar, element,
            b.getAttr<mlir::StridedLayoutAttr>(Type::kDynamic, 1)),
        at.base, mlir::OpFoldResult(start),
        mlir::OpFoldResult(b.getIndexAttr(2 * kFar)),
        mlir::OpFoldResult(b.getIndexAttr(1)));
    at.indices[0] = arith::AddIOp::create(
        b, at.indices[0], t.constant(at.indices[0].getType(), kFar));
  }

  Translator &t;
  mlir::ImplicitLocOpBuilder &b;
  const Op &op;
  /// Of the pointers or the view.
  const Type &type;
  mlir::Type tokenType, element;
  Value after;
  /// Nothing if it is weak.
  std::optional<tile::Ordering> ordering;
  tile::Scope scope = tile::Scope::Device;
};

} // namespace

void cutile::addAccesses(Translator::Handlers &handlers) {
  auto addAccess = [&](std::initializer_list<StringRef> names,
                       void (Access::*run)()) {
    for (const StringRef name : names)
      handlers[name] = [run](Translator &t, const Op &op) {
        (Access(t, op).*run)();
      };
  };
  addAccess({"load_ptr_tko", "load_view_tko"}, &Access::load);
  addAccess({"store_ptr_tko", "store_view_tko"}, &Access::store);
  addAccess({"atomic_cas_tko", "atomic_rmw_tko", "atomic_red_view_tko"},
            &Access::update);
}
