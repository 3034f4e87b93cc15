#include "oracle/import/triton/Triton.h"

#include "oracle/import/triton/Pointers.h"

using namespace memproof;
using namespace memproof::oracle;

static std::optional<ScalarType> convertPointer(mlir::Type type) {
  const mlir::Type pointee = triton::pointeeOf(type);
  if (!pointee || !convertElement(pointee))
    return std::nullopt;
  return ScalarType{kIndexWidth};
}

static std::optional<ValueType> convertTritonType(mlir::Type type) {
  // An encoding says which thread holds which lane, and changes no value.
  if (auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(type)) {
    auto encoding =
        mlir::dyn_cast_or_null<mlir::OpaqueAttr>(tensor.getEncoding());
    if (!encoding || encoding.getDialectNamespace() != "ttg")
      return std::nullopt;
    return convertType(tensor.dropEncoding());
  }
  ValueType result;
  // A wait counts groups, so its tokens say nothing.
  if (triton::isAsyncToken(type)) {
    result.element = {1};
    return result;
  }
  if (const mlir::RankedTensorType block = triton::blockOf(type);
      block && convertElement(block)) {
    result.kind = ValueType::Kind::Tile;
    result.element = {kIndexWidth};
    result.sizes = {tt::Block::wordsFor(block.getRank())};
    return result;
  }
  const mlir::RankedTensorType cells = triton::sharedCellsOf(type);
  const std::optional<ScalarType> element =
      cells ? convertElement(cells) : std::nullopt;
  constexpr int64_t kMostCells = 1 << 24;
  if (!element || cells.getNumElements() > kMostCells)
    return std::nullopt;
  result.kind = ValueType::Kind::MemRef;
  result.element = *element;
  result.sizes.assign(cells.getShape().begin(), cells.getShape().end());
  result.strides.resize(cells.getRank());
  result.offset.reset();
  return result;
}

void oracle::addTritonFrontEnd(Registry &registry) {
  registry.elementRules.emplace_back(convertPointer);
  registry.typeRules.emplace_back(convertTritonType);
  registry.addDialect("tt", {"allow_reorder",
                             "arg_attrs",
                             "asm_string",
                             "atomic_rmw_op",
                             "axis",
                             "boundaryCheck",
                             "cache",
                             "callee",
                             "constraints",
                             "efficient_layout",
                             "end",
                             "evict",
                             "function_type",
                             "hex",
                             "inputPrecision",
                             "isSigned",
                             "isVolatile",
                             "libname",
                             "libpath",
                             "maxNumImpreciseAcc",
                             "message",
                             "order",
                             "packed_element",
                             "padding",
                             "prefix",
                             "propagateNan",
                             "pure",
                             "res_attrs",
                             "reverse",
                             "rounding",
                             "scope",
                             "sem",
                             "start",
                             "sym_name",
                             "sym_visibility",
                             "symbol"});
  registry.addDialect("ttg", {"alignment", "cache", "contiguity", "evict",
                              "isVolatile", "num", "offsets", "order"});
  registry.addDialect("ttng", {"bCluster", "inputPrecision", "isAsync",
                               "maxNumImpreciseAcc", "pendings"});
  registry.addDialect("amdg",
                      {"atomic_rmw_op", "cache", "contiguity", "scope", "sem"});
  registry.addDialect("rocdl", {"mask", "priority"});
  for (auto add : {tt::addAccesses, tt::addFunctions, tt::addReductions,
                   tt::addScalarOps, tt::addShapeOps, tt::addSharedMemory})
    add(registry);
}
