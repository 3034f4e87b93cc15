// Upstream emulates a wide integer by a vector of its halves, the low one
// first.
#include "oracle/import/rewrites/Rewrites.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace memproof;
using mlir::FunctionOpInterface;
using mlir::Value;
using mlir::VectorType;
namespace vector = mlir::vector;

/// The shape of `wide` with one more dimension, of `lanes` integers that share
/// its bits. Null unless it is an integer or a vector of those.
static VectorType inPieces(mlir::Type wide, unsigned lanes) {
  auto shaped = mlir::dyn_cast<VectorType>(wide);
  const mlir::Type element = shaped ? shaped.getElementType() : wide;
  if (!element.isSignlessInteger() ||
      element.getIntOrFloatBitWidth() % lanes != 0 ||
      (shaped && shaped.isScalable()))
    return {};
  llvm::SmallVector<int64_t> shape;
  if (shaped)
    llvm::append_range(shape, shaped.getShape());
  shape.push_back(lanes);
  return VectorType::get(
      shape, mlir::IntegerType::get(wide.getContext(),
                                    element.getIntOrFloatBitWidth() / lanes));
}

bool oracle::halvesIntegers(FunctionOpInterface source,
                            FunctionOpInterface target) {
  auto agree = [](mlir::Type from, mlir::Type to) {
    return from == to || inPieces(from, 2) == to;
  };
  return target && mlir::isa<mlir::func::FuncOp>(*source) &&
         source.getFunctionType() != target.getFunctionType() &&
         std::ranges::equal(source.getArgumentTypes(),
                            target.getArgumentTypes(), agree) &&
         std::ranges::equal(source.getResultTypes(), target.getResultTypes(),
                            agree) &&
         mlir::SymbolTable::symbolKnownUseEmpty(source, source->getParentOp());
}

static Value split(mlir::ImplicitLocOpBuilder &b, Value wide) {
  const VectorType whole = inPieces(wide.getType(), 1);
  return vector::BitCastOp::create(
      b, inPieces(wide.getType(), 2),
      mlir::isa<VectorType>(wide.getType())
          ? vector::ShapeCastOp::create(b, whole, wide).getResult()
          : vector::BroadcastOp::create(b, whole, wide).getResult());
}

std::optional<std::string> oracle::takeHalves(FunctionOpInterface source,
                                              FunctionOpInterface target) {
  if (!halvesIntegers(source, target))
    return std::nullopt;
  source->getContext()->loadDialect<vector::VectorDialect>();
  auto b = mlir::ImplicitLocOpBuilder::atBlockBegin(source.getLoc(),
                                                    &source.front());
  for (auto [argument, type] :
       llvm::zip(source.getArguments(), target.getArgumentTypes())) {
    const mlir::Type wide = argument.getType();
    if (wide == type)
      continue;
    argument.setType(type);
    auto joined = vector::BitCastOp::create(b, inPieces(wide, 1), argument);
    argument.replaceAllUsesExcept(
        mlir::isa<VectorType>(wide)
            ? vector::ShapeCastOp::create(b, wide, joined).getResult()
            : vector::ExtractOp::create(b, joined, 0).getResult(),
        joined);
  }
  for (auto exit : source.getFunctionBody().getOps<mlir::func::ReturnOp>()) {
    b.setInsertionPoint(exit);
    for (auto [result, type] :
         llvm::zip(exit->getOpOperands(), target.getResultTypes()))
      if (result.get().getType() != type)
        result.set(split(b, result.get()));
  }
  source.setType(target.getFunctionType());
  return "wide integers are paired with vectors of their halves, the low one "
         "first";
}
