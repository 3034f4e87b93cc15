// Entry points with the attribute `tile.kernel`.
#include "ir/cutile/Translate.h"
#include "ir/tile/TileOps.h"
#include "oracle/import/core/Functions.h"
#include "oracle/import/tile/Grid.h"
#include "oracle/import/tile/Tile.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::FunctionOpInterface;
namespace arith = mlir::arith;

/// The parameter that `value` is, or is a size or a stride of.
static Parameter *parameterOf(Kernel &kernel, FunctionOpInterface function,
                              mlir::Value value) {
  while (mlir::isa_and_nonnull<arith::IndexCastOp, mlir::memref::DimOp,
                               mlir::memref::ExtractStridedMetadataOp>(
      value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  auto argument = mlir::dyn_cast<mlir::BlockArgument>(value);
  return argument && argument.getOwner() == &function.front()
             ? &kernel.signature.parameters[argument.getArgNumber()]
             : nullptr;
}

/// Most inputs would break a promise such as `x % 16 == 0`.
static void learnMultiples(Kernel &kernel, FunctionOpInterface function) {
  constexpr uint64_t kLargest = 1 << 12;
  function.walk([&](tile::AssumeOp op) {
    mlir::Value value;
    llvm::APInt divisor;
    if (matchPattern(op.getCondition(), mlir::m_Op<arith::CmpIOp>(
                                            mlir::m_Op<arith::RemUIOp>(
                                                mlir::matchers::m_Any(&value),
                                                mlir::m_ConstantInt(&divisor)),
                                            mlir::m_Zero())) &&
        divisor.ule(kLargest))
      if (Parameter *parameter = parameterOf(kernel, function, value))
        parameter->multipleOf =
            std::max<unsigned>(parameter->multipleOf, divisor.getZExtValue());
  });
}

/// A tile has to start inside its array, so arrays of a few cells test little.
static void learnTileSizes(Kernel &kernel, FunctionOpInterface function) {
  uint64_t longestSide = 1;
  function.walk([&](tile::AccessOpInterface op) {
    llvm::ArrayRef<int64_t> shape;
    for (const mlir::Value value :
         llvm::concat<mlir::Value>(op->getOperands(), op->getResults()))
      if (auto tile = mlir::dyn_cast<mlir::RankedTensorType>(value.getType()))
        shape = tile.getShape();
    for (const uint64_t size : shape)
      longestSide = std::max(longestSide, size);
    Parameter *parameter = parameterOf(kernel, function, op.getBase());
    if (!parameter || parameter->type.sizes.size() != shape.size())
      return;
    parameter->tileSizes.resize(shape.size(), 1);
    for (auto [size, own] : llvm::zip(parameter->tileSizes, shape))
      size = std::max<uint64_t>(size, own);
  });
  for (Parameter &parameter : kernel.signature.parameters)
    if (parameter.tileSizes.empty())
      parameter.tileSizes.assign(parameter.type.sizes.size(), longestSide);
}

void oracle::runTileKernel(Importer &importer, FunctionOpInterface function,
                           const Items &arguments) {
  Kernel &kernel = importer.kernel;
  const ImportOptions &options = importer.options;
  if (function.getNumResults() != 0 || options.blockSize)
    return importer.unsupported(function,
                                "a tile.kernel with results, or with --block,");
  learnMultiples(kernel, function);
  learnTileSizes(kernel, function);
  if (auto notes = function->getAttrOfType<mlir::ArrayAttr>(tile::kAssumesAttr))
    for (const mlir::Attribute note : notes)
      if (auto text = mlir::dyn_cast<mlir::StringAttr>(note))
        importer.assume(text);

  constexpr int64_t kLargestSize = (1 << 24) - 1;
  GridRequest grid{options.gridSize, true,        {},          {},
                   "block_id",       "grid_size", kLargestSize};
  if (auto known =
          function->getAttrOfType<mlir::DenseI32ArrayAttr>(cutile::kGridAttr);
      known && !grid.sizes) {
    if (known.size() != 3 || *llvm::min_element(known.asArrayRef()) <= 0)
      return importer.unsupported(function,
                                  "a known grid without three positive sizes");
    llvm::copy(known.asArrayRef(), grid.sizes.emplace().begin());
  }
  if (!grid.sizes && options.isForOneRun)
    grid.sizes = {1, 1, 1};
  if (!grid.sizes && !options.counterpart)
    kernel.omissions.emplace_back("races between blocks, which need --grid");
  // The check of tokens has one text on both sides, so they print the same.
  const bool isSourceOfPair =
      options.counterpart && !options.isTarget && !options.ignoresTokens;
  for (mlir::ModuleOp side :
       {function->getParentOfType<mlir::ModuleOp>(), options.counterpart})
    if (side)
      side.walk([&](mlir::Operation *op) {
        if (isSourceOfPair && op->hasAttr(cutile::kPrintsAttr))
          importer.unsupported(function, "comparing what kernels print");
        llvm::TypeSwitch<mlir::Operation *>(op)
            .Case<tile::BlockIdOp, tile::GridSizeOp>([&](auto own) {
              grid.asksId[own.getAxis()] = true;
              grid.asksSize[own.getAxis()] |= mlir::isa<tile::GridSizeOp>(op);
            });
      });
  declareGrid(importer, function, grid);
  runGrid(importer, [&] { inlineBody(importer, function, arguments); });
}
