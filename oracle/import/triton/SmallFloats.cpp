#include "oracle/import/triton/SmallFloats.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::oracle;

static bool isSmallFloat(mlir::Type type) {
  return mlir::isa<mlir::Float8E4M3FNType, mlir::Float8E5M2Type,
                   mlir::Float8E4M3FNUZType, mlir::Float8E5M2FNUZType>(type);
}

mlir::FloatType tt::smallFloatOf(mlir::Type type) {
  if (const mlir::RankedTensorType cells = triton::sharedCellsOf(type))
    type = cells;
  type = mlir::getElementTypeOrSelf(mlir::getElementTypeOrSelf(type));
  return isSmallFloat(type) ? mlir::cast<mlir::FloatType>(type) : nullptr;
}

std::function<Reg(Reg)> tt::decoderFor(Builder &b, mlir::FloatType from,
                                       ScalarType to) {
  constexpr unsigned kValues = 256;
  std::vector<uint64_t> cells;
  for (unsigned bits = 0; bits < kValues; ++bits) {
    const llvm::APFloat value(from.getFloatSemantics(), llvm::APInt(8, bits));
    cells.push_back(value.isNaN()
                        ? quietNaN(to.format)
                        : fromDouble(to.format, value.convertToDouble()));
  }
  return [&b, table = b.constantTile(to, {b.index(kValues)}, std::move(cells))](
             Reg bits) {
    const Reg isPoison = b.isPoison(bits);
    const Reg index =
        b.choose(isPoison, b.index(0), b.resize(bits, 8, kIndexWidth));
    return b.poisonIf(b.lane(table, index), isPoison);
  };
}

/// Whether `op` knows of such floats, or treats all types alike.
static bool takesSmallFloats(Importer &importer, mlir::Operation *op) {
  const llvm::StringRef name = op->getName().getStringRef();
  return importer.kernel.isTileProgram &&
         (llvm::is_contained({"tt", "ttg", "ttng", "amdg", "scf", "cf", "ub"},
                             op->getName().getDialectNamespace()) ||
          llvm::is_contained(
              {"arith.constant", "arith.select", "arith.bitcast"}, name));
}

void tt::addSmallFloats(Registry &registry) {
  registry.elementRules.emplace_back(
      [](mlir::Type type) -> std::optional<ScalarType> {
        return isSmallFloat(type) ? std::optional(ScalarType{8}) : std::nullopt;
      });
  registry.guards.emplace_back([](Importer &importer, mlir::Operation *op) {
    auto screen = [&](mlir::TypeRange types) {
      for (const mlir::Type type : types)
        if (isSmallFloat(
                mlir::getElementTypeOrSelf(mlir::getElementTypeOrSelf(type))) &&
            !takesSmallFloats(importer, op))
          importer.unsupported(op, llvm::formatv("the type {0}", type));
    };
    screen(op->getOperandTypes());
    screen(op->getResultTypes());
  });
}
