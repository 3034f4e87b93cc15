#include "oracle/import/core/Tiles.h"

using namespace memproof;
using namespace memproof::oracle;

Regs oracle::sizesOf(Importer &importer, mlir::Type type,
                     mlir::ValueRange dynamicSizes) {
  auto next = dynamicSizes.begin();
  return llvm::map_to_vector<4>(
      convertType(type).value_or(ValueType{}).sizes, [&](Extent size) {
        return size ? importer.b.index(*size) : importer.scalar(*next++);
      });
}

void oracle::fixSizes(Builder &b, Regs &sizes, mlir::ShapedType type) {
  for (auto [size, fixed] : llvm::zip(sizes, type.getShape()))
    if (!mlir::ShapedType::isDynamic(fixed))
      b.requireEqual(std::exchange(size, b.index(fixed)), b.index(fixed));
}

void oracle::define(Importer &importer, mlir::Value result,
                    llvm::function_ref<Reg(Point)> laneAt) {
  const mlir::Type type = result.getType();
  const bool isTile =
      convertType(type).value_or(ValueType{}).kind == ValueType::Kind::Tile;
  importer.set(result, isTile ? importer.b.map(elementOf(type),
                                               sizesOf(importer, type), laneAt)
                              : laneAt({}));
}

void oracle::defineLanes(Importer &importer, mlir::Value result, Regs lanes) {
  const mlir::Type type = result.getType();
  importer.set(result, importer.b.list(elementOf(type), sizesOf(importer, type),
                                       std::move(lanes)));
}

Reg oracle::copyOf(Importer &importer, mlir::Value value) {
  const View view = importer.view(value);
  return importer.b.map(view.element, view.sizes,
                        [&](Point at) { return importer.lane(value, at); });
}

void oracle::overwrite(Importer &importer, mlir::Value old) {
  if (importer.conventions.hasLeases)
    importer.b.append(ops::Overwrite{{}, importer.scalar(old), std::nullopt});
}

Reg oracle::overwrite(Importer &importer, mlir::Value old, Reg value) {
  if (!importer.conventions.hasLeases)
    return value;
  const Reg result = importer.b.newLike(value);
  importer.b.append(ops::Overwrite{result, importer.scalar(old), value});
  return result;
}

Builder::Extent oracle::extentOf(mlir::Type part, mlir::Type whole) {
  auto countCells = [](mlir::Type type) -> std::optional<int64_t> {
    auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
    if (shaped && !shaped.hasStaticShape())
      return std::nullopt;
    return shaped ? shaped.getNumElements() : 1;
  };
  const auto written = countCells(part), all = countCells(whole);
  return written && all && *written < *all ? Builder::Extent::Some
                                           : Builder::Extent::SomeOrAll;
}

void oracle::importElementwise(
    Importer &importer, mlir::Operation *op,
    llvm::function_ref<Regs(llvm::ArrayRef<Reg>)> function) {
  Builder &b = importer.b;
  const Regs operands = importer.scalars(op->getOperands());
  if (!importer.kernel.isTile(operands.back())) {
    for (auto [result, value] :
         llvm::zip_equal(op->getResults(), function(operands)))
      importer.set(result, value);
    return;
  }
  // A select's condition may be a scalar, which has no sizes.
  Regs sizes = b.sizesOf(operands.back());
  for (const Reg operand : operands)
    for (auto [size, own] : llvm::zip(sizes, b.sizesOf(operand)))
      b.requireEqual(size, own);
  if (auto type = mlir::dyn_cast<mlir::ShapedType>(op->getResult(0).getType()))
    fixSizes(b, sizes, type);
  const Regs tiles =
      b.sweep(sizes, {}, llvm::map_to_vector(op->getResultTypes(), elementOf),
              [&](Point point, const Regs &) {
                return function(llvm::map_to_vector<4>(
                    op->getOperands(), [&](mlir::Value operand) {
                      return importer.lane(operand, point);
                    }));
              });
  for (auto [result, tile] : llvm::zip(op->getResults(), tiles)) {
    // As a linalg op, it would work in its first operand of that type.
    const auto old = llvm::find_if(op->getOperands(), [&](mlir::Value operand) {
      return operand.getType() == result.getType() &&
             mlir::isa<mlir::TensorType>(operand.getType());
    });
    importer.set(result, old == op->operand_end()
                             ? tile
                             : overwrite(importer, *old, tile));
  }
}

void oracle::awaitBeforeUse(Importer &importer, mlir::Value value,
                            Reg pending) {
  mlir::Block *block = value.getParentBlock();
  mlir::Operation *first = &block->back();
  for (mlir::Operation *user : value.getUsers())
    if (mlir::Operation *inBlock = block->findAncestorOpInBlock(*user);
        inBlock && inBlock->isBeforeInBlock(first))
      first = inBlock;
  importer.doBefore(first, [&importer, value, pending] {
    const Reg result = importer.b.newLike(pending);
    importer.b.append(ops::Await{result, pending});
    importer.set(value, result);
  });
}
