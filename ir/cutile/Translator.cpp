#include "ir/cutile/Translator.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace memproof;
using namespace memproof::cutile;
using llvm::StringRef;
using llvm::Twine;
using mlir::Value;
namespace arith = mlir::arith;

Shape cutile::shapeOf(Value value) {
  auto tile = mlir::dyn_cast<mlir::RankedTensorType>(value.getType());
  return tile ? tile.getShape() : Shape();
}

void Translator::markUses(const Block &block) {
  for (const Op &op : block.ops) {
    for (const Op::Field &field : op.fields) {
      llvm::ArrayRef<ValueId> values = field.values;
      if (op.name == "make_tensor_view" && field.name == "strides" &&
          op.results.size() == 1)
        for (auto [size, stride] : llvm::zip(typeOf(op.results[0]).shape,
                                             typeOf(op.results[0]).strides))
          if (stride == Type::kDynamic && !values.empty())
            (size == 1 ? idleStrides : used)
                .set(static_cast<unsigned>(values.consume_front()));
      for (const ValueId value : values)
        used.set(static_cast<unsigned>(value));
    }
    for (const Block &region : op.regions)
      markUses(region);
  }
}

Translator::Translator(const Module &module, const Function &source,
                       mlir::ImplicitLocOpBuilder &b, Shared &shared)
    : module(module), source(source), b(b), shared(shared),
      items(source.values.size()), used(source.values.size()),
      idleStrides(source.values.size()) {
  markUses(source.body);
}

void Translator::translate(const Op &op) {
  static const Handlers kHandlers = [] {
    Handlers all;
    for (auto add :
         {addAccesses, addArithmetic, addMemory, addPromises, addShapes})
      add(all);
    return all;
  }();
  const auto handler = kHandlers.find(op.name);
  if (handler == kHandlers.end())
    lack("the op '" + op.name + "'");
  for (const ValueId value : op.results)
    (*this)[value] = {};
  handler->second(*this, op);
  require(llvm::all_of(op.results,
                       [&](ValueId value) { return (*this)[value].value; }),
          "has too many results");
}

void Translator::enter(const Op &op) {
  current = &op;
  b.setLoc(locationOf(op.source));
  spend(1);
}

mlir::Location Translator::locationOf(const SourceLine &line) const {
  if (line.line == 0)
    return b.getUnknownLoc();
  // Python counts columns from 0.
  return mlir::FileLineColLoc::get(b.getStringAttr(line.file), line.line,
                                   line.column +
                                       unsigned{line.file.ends_with(".py")});
}

void Translator::require(bool holds, const Twine &cause) const {
  if (!holds)
    throw Failure(true, current ? "'" + current->name + "' " + cause : cause);
}

void Translator::lack(const Twine &what) { throw Failure(false, what); }

void Translator::spend(uint64_t ops) {
  shared.work += ops;
  if (shared.work > 2 * kMostOps)
    lack("a file that comes to more than " + Twine(2 * kMostOps) + " ops");
}

void Translator::note(StringRef assumption) {
  llvm::SmallVector<mlir::Attribute> notes;
  if (auto old = function->getAttrOfType<mlir::ArrayAttr>(tile::kAssumesAttr))
    notes.append(old.begin(), old.end());
  if (const auto text = b.getStringAttr(assumption);
      !llvm::is_contained(notes, text))
    notes.push_back(text);
  function->setAttr(tile::kAssumesAttr, b.getArrayAttr(notes));
}

mlir::Type Translator::convert(TypeId number) const {
  using enum TypeKind;
  switch (module[number].kind) {
  case I1:
    return b.getI1Type();
  case I8:
  case F8E4M3FN:
  case F8E5M2:
  case F8E8M0FNU:
    return b.getI8Type();
  case I16:
    return b.getI16Type();
  case I32:
  case TF32:
    return b.getI32Type();
  case I64:
    return b.getI64Type();
  case F16:
    return b.getF16Type();
  case BF16:
    return b.getBF16Type();
  case F32:
    return b.getF32Type();
  case F64:
    return b.getF64Type();
  default:
    require(module[number].isNumber(), "needs a type of numbers");
    lack("a type of 4 bits");
  }
}

bool Translator::isLackingFloat(TypeId number) const {
  return module[number].kind > TypeKind::I64 && convert(number).isInteger();
}

mlir::Type Translator::tileOf(Shape shape, mlir::Type element) {
  constexpr uint64_t kMostLanes = 1 << 20;
  uint64_t lanes = 1;
  for (const uint64_t size : shape)
    lanes = llvm::SaturatingMultiply(lanes, size);
  if (lanes > kMostLanes)
    lack("a tile of more than " + Twine(kMostLanes) + " lanes");
  return shape.empty() ? element : mlir::RankedTensorType::get(shape, element);
}

mlir::Type Translator::convert(const Type &type) const {
  if (type.kind == TypeKind::Token)
    return tile::TokenType::get(b.getContext());
  require(type.kind == TypeKind::Tile, "needs a tile or a token");
  return tileOf(type.shape,
                isPointer(type) ? b.getIndexType() : convert(type.inner));
}

bool Translator::isPointer(const Type &type) const {
  return type.kind == TypeKind::Tile &&
         module[type.inner].kind == TypeKind::Pointer;
}

TypeId Translator::elementOf(const Type &type) const {
  return isPointer(type) || type.isTileView() ? module[type.inner].inner
                                              : type.inner;
}

ValueId Translator::operand(StringRef field, size_t position) const {
  const auto &values = (*current)[field].values;
  require(position < values.size(), "has too few operands");
  return values[position];
}

ValueId Translator::result(size_t position) const {
  require(position < current->results.size(), "has too few results");
  return current->results[position];
}

const Item &Translator::tile(ValueId value) {
  require(typeOf(value).kind == TypeKind::Tile, "needs a tile");
  return (*this)[value];
}

Value Translator::numbers(ValueId value) {
  require(!tile(value).memory, "needs numbers, and not pointers");
  return (*this)[value].value;
}

const Item &Translator::pointers(ValueId value) {
  require(isPointer(typeOf(value)), "needs pointers");
  return (*this)[value];
}

Value Translator::token(ValueId value) {
  require(typeOf(value).kind == TypeKind::Token, "needs a token");
  return (*this)[value].value;
}

Value Translator::index(ValueId value) {
  const Value own = numbers(value);
  require(own.getType().isInteger(), "needs a scalar integer");
  return arith::IndexCastUIOp::create(b, b.getIndexType(), own);
}

void Translator::define(ValueId value, const Item &item) {
  const Type &type = typeOf(value);
  require(item.value.getType() == convert(type) &&
              isPointer(type) == static_cast<bool>(item.memory) &&
              (!item.memory || mlir::getElementTypeOrSelf(item.memory) ==
                                   convert(elementOf(type))),
          "has a value of the wrong type");
  (*this)[value] = item;
}

Value Translator::create(StringRef name, mlir::ValueRange operands,
                         mlir::Type type,
                         llvm::ArrayRef<mlir::NamedAttribute> attributes) {
  return b.create({b.getLoc(), name, operands, type, attributes})->getResult(0);
}

mlir::TypedAttr Translator::attributeOf(mlir::Type type,
                                        llvm::ArrayRef<uint64_t> lanes) {
  spend(lanes.size() / 64);
  const mlir::Type element = mlir::getElementTypeOrSelf(type);
  const unsigned width =
      element.isIndex() ? 64 : element.getIntOrFloatBitWidth();
  const auto values = llvm::map_to_vector(lanes, [&](uint64_t lane) {
    const llvm::APInt bits(width, lane, false, /*implicitTrunc=*/true);
    auto real = mlir::dyn_cast<mlir::FloatType>(element);
    return real ? mlir::Attribute(b.getFloatAttr(
                      real, llvm::APFloat(real.getFloatSemantics(), bits)))
                : b.getIntegerAttr(element, bits);
  });
  auto tile = mlir::dyn_cast<mlir::ShapedType>(type);
  return mlir::cast<mlir::TypedAttr>(
      tile ? mlir::DenseElementsAttr::get(tile, values) : values[0]);
}

Value Translator::constant(mlir::Type type, llvm::ArrayRef<uint64_t> lanes) {
  return arith::ConstantOp::create(b, attributeOf(type, lanes));
}

Value Translator::compare(arith::CmpIPredicate predicate, Value a,
                          int64_t number) {
  return arith::CmpIOp::create(
      b, predicate, a, constant(a.getType(), static_cast<uint64_t>(number)));
}

Value Translator::iota(int64_t size, mlir::Type element) {
  const mlir::Type type = tileOf(size, element);
  return constant(type, llvm::to_vector(llvm::seq<uint64_t>(size)));
}

Value Translator::splat(Value scalar, Shape shape) {
  require(shapeOf(scalar).empty(), "needs a scalar");
  return shape.empty() ? scalar
                       : mlir::tensor::SplatOp::create(
                             b, scalar, tileOf(shape, scalar.getType()));
}

Value Translator::rearrange(Value from, Shape shape,
                            llvm::ArrayRef<mlir::AffineExpr> position,
                            mlir::ValueRange symbols) {
  if (shapeOf(from).empty())
    return splat(from, shape);
  if (shape.empty())
    return mlir::tensor::ExtractOp::create(
        b, from, llvm::SmallVector<Value>(position.size(), indexConstant(0)));
  const auto map = mlir::AffineMap::get(shape.size(), symbols.size(), position,
                                        b.getContext());
  if (map.isIdentity() && shape == shapeOf(from))
    return from;
  return tile::RearrangeOp::create(
      b, tileOf(shape, mlir::getElementTypeOrSelf(from)), from, map, symbols);
}

Value Translator::spread(Value line, Shape shape, size_t axis) {
  return rearrange(line, shape, b.getAffineDimExpr(axis));
}

Value Translator::reshape(Value from, Shape shape) {
  const Shape old = shapeOf(from);
  tileOf(shape, b.getIndexType());
  require(llvm::product_of(old) == llvm::product_of(shape),
          "changes the number of lanes");
  // Dimensions are matched from the last on, in runs of equally many lanes.
  llvm::SmallVector<mlir::AffineExpr> position(old.size(),
                                               b.getAffineConstantExpr(0));
  mlir::AffineExpr lane = b.getAffineConstantExpr(0);
  int64_t taken = 1, given = 1;
  size_t next = shape.size();
  for (size_t dim = old.size(); dim-- > 0;) {
    if (old[dim] == 1)
      continue;
    while (given % (taken * old[dim]) != 0)
      if (const int64_t size = shape[--next]; size != 1)
        lane = lane +
               b.getAffineDimExpr(next) * std::exchange(given, given * size);
    position[dim] = lane.floorDiv(taken);
    taken *= old[dim];
    if (taken != given) {
      position[dim] = position[dim] % old[dim];
    } else {
      lane = b.getAffineConstantExpr(0);
      taken = given = 1;
    }
  }
  return rearrange(from, shape, position);
}

Value Translator::baseOf(Value memory) {
  const auto type =
      mlir::MemRefType::get({}, mlir::getElementTypeOrSelf(memory));
  if (memory.getType() == type)
    return memory;
  return mlir::memref::ReinterpretCastOp::create(b, type, memory, 0, Shape(),
                                                 Shape());
}
