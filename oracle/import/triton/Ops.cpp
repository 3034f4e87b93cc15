#include "oracle/import/triton/Ops.h"

using namespace memproof::oracle;
using llvm::StringRef;

void tt::add(Registry &registry, StringRef name, Arity arity,
             OpRule::Handler handler) {
  registry.add(name, [arity, handler = std::move(handler)](
                         Importer &importer, mlir::Operation *op) {
    if (!importer.kernel.isTileProgram)
      return importer.unsupported(op, "an op of Triton's outside a tt.func");
    if (require(importer, op,
                op->getNumOperands() >= arity.leastOperands &&
                    op->getNumOperands() <= arity.mostOperands &&
                    (arity.results == Arity::kAny ||
                     op->getNumResults() == arity.results) &&
                    op->getNumRegions() == arity.regions))
      handler(importer, op);
  });
}

void tt::intercept(Registry &registry, StringRef name,
                   std::function<bool(Importer &, mlir::Operation *)> handler) {
  registry.intercept(name, [handler = std::move(handler)](Importer &importer,
                                                          mlir::Operation *op) {
    return importer.kernel.isTileProgram && handler(importer, op);
  });
}

bool tt::require(Importer &importer, mlir::Operation *op, bool isWellFormed) {
  if (!isWellFormed)
    importer.unsupported(op, "a '" + op->getName().getStringRef() +
                                 "' with these operands, types or attributes");
  return isWellFormed;
}

mlir::Attribute tt::attributeOf(mlir::Operation *op, StringRef name) {
  auto properties = mlir::dyn_cast_or_null<mlir::DictionaryAttr>(
      op->getPropertiesAsAttribute());
  const mlir::Attribute found = properties ? properties.get(name) : nullptr;
  // The generic form allows it among the other attributes too.
  return found ? found : op->getDiscardableAttr(name);
}

std::optional<int64_t> tt::numberOf(mlir::Operation *op, StringRef name) {
  auto number =
      mlir::dyn_cast_or_null<mlir::IntegerAttr>(attributeOf(op, name));
  if (!number)
    return std::nullopt;
  const llvm::APInt value = number.getValue();
  return value.getBitWidth() == 1 ? value.getBoolValue() : value.trySExtValue();
}

llvm::ArrayRef<int32_t> tt::numbersOf(mlir::Operation *op, StringRef name) {
  auto numbers =
      mlir::dyn_cast_or_null<mlir::DenseI32ArrayAttr>(attributeOf(op, name));
  return numbers ? numbers.asArrayRef() : llvm::ArrayRef<int32_t>();
}

llvm::SmallVector<mlir::Value> tt::segmentsOf(mlir::Operation *op,
                                              size_t count) {
  const llvm::ArrayRef<int32_t> sizes = numbersOf(op, "operandSegmentSizes");
  llvm::SmallVector<mlir::Value> values(count);
  const size_t present = llvm::count(sizes, 1);
  if (sizes.size() != count || present != op->getNumOperands() ||
      present + llvm::count(sizes, 0) != count)
    return values;
  unsigned next = 0;
  for (auto [value, size] : llvm::zip(values, sizes))
    if (size == 1)
      value = op->getOperand(next++);
  return values;
}

llvm::ArrayRef<int64_t> tt::shapeOf(mlir::Type type) {
  auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(type);
  if (!tensor)
    tensor = triton::sharedCellsOf(type);
  return tensor ? tensor.getShape() : llvm::ArrayRef<int64_t>();
}
