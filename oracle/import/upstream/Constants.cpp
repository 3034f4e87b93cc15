// Constants, poison and globals.
#include "oracle/import/upstream/Constants.h"
#include "oracle/import/tile/OpenValues.h"

#include "oracle/import/core/Attributes.h"
#include "oracle/import/core/Tiles.h"
#include "oracle/import/upstream/Gpu.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace memproof;
using namespace memproof::oracle;
namespace arith = mlir::arith;
namespace memref = mlir::memref;

bool oracle::isElided(mlir::Attribute data) {
  auto resource = mlir::dyn_cast<mlir::DenseResourceElementsAttr>(data);
  return resource && !resource.getRawHandle().getBlob();
}

static std::optional<std::vector<uint64_t>> cellsOf(mlir::Attribute attr) {
  constexpr int64_t kMostCells = 1 << 24;
  auto data = mlir::dyn_cast_or_null<mlir::ElementsAttr>(attr);
  if (!data || data.size() > kMostCells || isElided(data) ||
      !convertElement(data.getElementType()))
    return std::nullopt;
  const ScalarType element = elementOf(data.getElementType());
  std::vector<uint64_t> cells;
  cells.reserve(data.size());
  if (auto resource = mlir::dyn_cast<mlir::DenseResourceElementsAttr>(attr)) {
    const llvm::ArrayRef<char> bytes = resource.getData();
    if (std::ssize(bytes) != data.size() * element.bytes())
      return std::nullopt;
    for (size_t at = 0; at < bytes.size(); at += element.bytes()) {
      std::memcpy(&cells.emplace_back(), &bytes[at], element.bytes());
      cells.back() &= maskOf(element.width);
    }
    return cells;
  }
  if (auto sparse = mlir::dyn_cast<mlir::SparseElementsAttr>(attr)) {
    const auto values = cellsOf(sparse.getValues()),
               indices = cellsOf(sparse.getIndices());
    const size_t rank = sparse.getType().getRank();
    if (!values || !indices || rank == 0 ||
        indices->size() != rank * values->size())
      return std::nullopt;
    cells.resize(data.size());
    // Of two values for one cell, MLIR takes the first.
    for (size_t entry = values->size(); entry-- > 0;)
      cells[mlir::ElementsAttr::getFlattenedIndex(
          data, llvm::ArrayRef(*indices).slice(entry * rank, rank))] =
          (*values)[entry];
    return cells;
  }
  auto dense = mlir::dyn_cast<mlir::DenseElementsAttr>(attr);
  if (!dense)
    return std::nullopt;
  if (dense.getElementType().isFloat())
    for (const llvm::APFloat &value : dense.getValues<llvm::APFloat>())
      cells.push_back(value.bitcastToAPInt().getZExtValue());
  else
    for (const llvm::APInt &value : dense.getValues<llvm::APInt>())
      cells.push_back(value.getZExtValue());
  return cells;
}

std::optional<std::vector<uint64_t>>
oracle::initialCellsOf(memref::GlobalOp global) {
  if (!convertType(global.getType()) ||
      !global.getType().getLayout().isIdentity())
    return std::nullopt;
  return cellsOf(global.getInitialValueAttr());
}

static Item addConstantData(Importer &importer, mlir::Type type,
                            std::vector<uint64_t> cells, unsigned alignment) {
  View view = importer.fresh(type).view.value_or(View{});
  view.base = importer.b.index(0);
  view.isInside = true;
  importer.kernel.constantGlobals.push_back(
      {view.object, view.element, alignment, std::move(cells)});
  return {view, /*isInjective=*/true, view.object};
}

static void importConstant(Importer &importer, arith::ConstantOp op) {
  Builder &b = importer.b;
  const ScalarType element = elementOf(op.getType());
  auto scalarOf = [&](mlir::Attribute attr) {
    auto real = mlir::dyn_cast<mlir::FloatAttr>(attr);
    const llvm::APInt bits =
        real ? real.getValue().bitcastToAPInt()
             : mlir::cast<mlir::IntegerAttr>(attr).getValue();
    if (!real)
      b.addLandmark(bits.getSExtValue());
    else if (const double size = std::abs(real.getValueAsDouble());
             size <= kHuge)
      b.addLandmark(static_cast<int64_t>(size));
    return b.constant(element.width, bits.getZExtValue());
  };
  if (mlir::isa<mlir::IntegerAttr, mlir::FloatAttr>(op.getValue()))
    return importer.set(op, scalarOf(op.getValue()));
  // MLIR verifies one that a pass has built, though it cannot parse it.
  if (auto shaped = mlir::dyn_cast<mlir::ShapedType>(op.getType());
      shaped && !shaped.hasStaticShape())
    return importer.unsupported(op, "a constant of dynamic size");
  if (op->use_empty())
    return;
  const auto &globals = importer.state<GlobalViews>().items;
  if (const auto elided = globals.find(op); elided != globals.end())
    return importer.set(op,
                        b.adopt(elided->second.view.value_or(View{}),
                                /*isDense=*/true, /*mayBeOverwritten=*/false));
  const bool isMemRef = mlir::isa<mlir::BaseMemRefType>(op.getType());
  if (auto splat = mlir::dyn_cast<mlir::SplatElementsAttr>(op.getValue());
      splat && !isMemRef)
    return define(importer, op, [&](Point) {
      return scalarOf(splat.getSplatValue<mlir::Attribute>());
    });
  std::optional<std::vector<uint64_t>> cells = cellsOf(op.getValue());
  if (!cells || isMemRef)
    return importer.unsupported(op,
                                "a constant that is too large, or a memref,");
  importer.set(op, b.constantTile(element, sizesOf(importer, op.getType()),
                                  std::move(*cells)));
}

static void importPoison(Importer &importer, mlir::ub::PoisonOp op) {
  if (!mlir::isa<mlir::ub::PoisonAttr>(op.getValue()))
    return importer.unsupported(op, "the attribute 'value' of 'ub.poison'");
  auto type = mlir::dyn_cast<mlir::RankedTensorType>(op.getType());
  if (!type)
    return importer.set(op, importer.poison(op.getType()));
  Builder &b = importer.b;
  importer.set(op, b.poisonTile(elementOf(type),
                                llvm::map_to_vector<4>(
                                    type.getShape(), [&](int64_t size) {
                                      return mlir::ShapedType::isDynamic(size)
                                                 ? b.poison(kIndexWidth)
                                                 : b.index(size);
                                    })));
}

static void importGetGlobal(Importer &importer, memref::GetGlobalOp op) {
  auto global = importer.symbols.lookupNearestSymbolFrom<memref::GlobalOp>(
      op, op.getNameAttr());
  if (const std::optional<std::string> attribute = findUnknownAttribute(global))
    return importer.unsupported(global, *attribute);
  if (isWorkgroupMemory(global.getType())) {
    if (global.getInitialValue() && !global.isUninitialized())
      return importer.unsupported(op, "workgroup memory with an initial value");
    return importer.set(op,
                        op.getType().getNumElements() == 0
                            ? shareDynamically(importer, op, global)
                            : shareInBlock(importer, op, global, op.getType()));
  }
  // What is no parameter is a constant, if not by name.
  auto &globals = importer.state<GlobalViews>().items;
  if (!globals.contains(global)) {
    if (op->use_empty())
      return;
    std::optional<std::vector<uint64_t>> cells = initialCellsOf(global);
    if (!cells)
      return importer.unsupported(
          op, "a constant global whose data is absent or too large");
    globals[global] =
        addConstantData(importer, global.getType(), std::move(*cells),
                        clampAlignment(global.getAlignment().value_or(1)));
  }
  importer.set(op, globals[global]);
}

/// How often ops compute on an undef directly. Nothing if there is no undef.
static std::optional<size_t> countUndefUses(mlir::ModuleOp module) {
  std::optional<size_t> count;
  auto computes = [](mlir::Operation *user) {
    return user->getNumResults() != 0 && user->getNumRegions() == 0 &&
           !mlir::isa<arith::SelectOp>(user);
  };
  module.walk([&](mlir::Operation *op) {
    if (op->getName().getStringRef() == "llvm.mlir.undef")
      count = count.value_or(0) + llvm::count_if(op->getUsers(), computes);
  });
  return count;
}

/// Polygeist fills each new variable with one.
static void importUndef(Importer &importer, mlir::Operation *op) {
  const mlir::Value result = op->getResult(0);
  if (!mlir::getElementTypeOrSelf(result).isIntOrIndexOrFloat() ||
      mlir::isa<mlir::BaseMemRefType>(result.getType()))
    return importer.unsupported(op, "an undef that is no number");
  // Where two runs would seem to give the same, poison stands for all values.
  if (importer.options.isTarget &&
      !areRunsToldApart(importer, op, /*trustsWhile=*/false))
    return importer.set(result, importer.poison(result.getType()));
  // LLVM lets each use see another value. One value serves only as far as the
  // source has such uses too.
  struct Undefs {
    std::optional<bool> areNew;
  };
  auto &[areNew] = importer.state<Undefs>();
  if (!areNew)
    areNew = importer.options.isTarget &&
             countUndefUses(op->getParentOfType<mlir::ModuleOp>()) >
                 countUndefUses(importer.options.counterpart);
  if (*areNew) {
    importer.kernel.excuse =
        "an undef with new uses is taken for poison, which is worse";
    return importer.set(result, importer.poison(result.getType()));
  }
  const Regs place = keysOfRun(importer, op);
  define(importer, result, [&](Point point) {
    Regs keys = place;
    llvm::append_range(keys, point);
    return anyValue(importer, "undef", keys, elementOf(result.getType()).width);
  });
}

void oracle::addConstantOps(Registry &registry) {
  registry.add("llvm.mlir.undef", importUndef);
  registry.add<arith::ConstantOp>(importConstant);
  registry.add<mlir::ub::PoisonOp>(importPoison);
  registry.add<memref::GetGlobalOp>(importGetGlobal);
  registry.add(memref::GlobalOp::getOperationName(), nullptr);
}
