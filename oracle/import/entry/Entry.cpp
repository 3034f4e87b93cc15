#include "oracle/import/entry/Entry.h"

#include "ir/tile/TileOps.h"
#include "oracle/import/core/Functions.h"
#include "oracle/import/core/Names.h"
#include "oracle/import/core/Screening.h"
#include "oracle/import/entry/Parameters.h"
#include "oracle/import/tile/Tile.h"
#include "oracle/import/triton/Triton.h"
#include "oracle/kernel/Homes.h"
#include "oracle/kernel/Lower.h"
#include "oracle/kernel/TileUses.h"

#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::FunctionOpInterface;

/// The memory of `item` with the static layout of `type`.
static Item relaid(Importer &importer, const Item &item, mlir::Type type) {
  Item result = item;
  const std::optional<View> view = importer.fresh(type).view;
  if (result.view && view) {
    result.view->offset = view->offset;
    result.view->sizes = view->sizes;
    result.view->strides = view->strides;
    result.view->isInside = result.isInjective = false;
  }
  return result;
}

/// The input `item` as the argument of type `type` that it stands for.
static Item enter(Importer &importer, const Item &item,
                  const Boundary::Argument &given, mlir::Type type) {
  if (!item.view || importer.hasFailed())
    return item;
  if (!mlir::isa<mlir::TensorType>(type))
    return given.type == type ? item : relaid(importer, item, type);
  if (given.origin != Origin::Result)
    return importer.b.adopt(
        *item.view,
        convertPassed(given.type, true).value_or(ValueType{}).isDense,
        /*mayBeOverwritten=*/given.origin == Origin::Tensor);
  Item tensor = importer.b.read(*item.view);
  tensor.place = item.view;
  return tensor;
}

static void leave(Importer &importer, FunctionOpInterface function,
                  const Boundary &boundary, const Items &inputs,
                  const Items &results) {
  Kernel &kernel = importer.kernel;
  Builder &b = importer.b;
  b.site = {kernel.exit};
  const bool asBuffer = importer.conventions.passesBuffers;
  for (auto [item, type, result] :
       llvm::zip(results, function.getResultTypes(), boundary.results)) {
    if (!convertPassed(type, asBuffer) || item.isOpaque ||
        mlir::isa<mlir::UnrankedMemRefType, mlir::UnrankedTensorType>(type))
      importer.unsupported(function,
                           llvm::formatv("a result of type {0}", type));
    if (importer.hasFailed())
      return;
    requireSizes(b, item);
    if (result.destination)
      b.copy(item.view ? *item.view : b.viewOf(item.value),
             inputs[*result.destination].view.value_or(View{}));
    if (!result.type)
      continue;
    kernel.results.push_back(result.type == type ||
                                     mlir::isa<mlir::TensorType>(type)
                                 ? describe(item, type, asBuffer)
                                 : describe(relaid(importer, item, result.type),
                                            result.type, asBuffer));
    kernel.signature.results.push_back(kernel.results.back().type);
  }
  b.finish();
}

static void importBody(Importer &importer, FunctionOpInterface function,
                       const Boundary &boundary, const ModuleFacts &facts) {
  const OpRule *rule = Registry::get().find(function);
  const Items inputs =
      rule && rule->parameters
          ? rule->parameters(importer, function)
          : importParameters(importer, function, boundary, facts);
  if (!importer.options.isTarget)
    noteAssumptions(importer.kernel, boundary, facts);
  Items arguments, results;
  for (auto [item, given, type] :
       llvm::zip(inputs, boundary.arguments, function.getArgumentTypes()))
    arguments.push_back(enter(importer, item, given, type));
  if (importer.kernel.isTileKernel)
    runTileKernel(importer, function, arguments);
  else if (!rule || !rule->enter || !rule->enter(importer, function, arguments))
    results = inlineBody(importer, function, arguments);
  leave(importer, function, boundary, inputs, results);
}

/// A broken kernel is our fault, and must not become a verdict.
static std::optional<Unsupported> inspect(const Kernel &kernel,
                                          const ImportOptions &options) {
  if (llvm::Error error = verify(kernel))
    return Unsupported{kernel[kernel.entry],
                       "a kernel that memproof imports wrongly (" +
                           toString(std::move(error)) +
                           "; please report this)"};
  if (options.onKernel)
    options.onKernel(kernel);
  return std::nullopt;
}

std::variant<Program, Unsupported>
oracle::importEntry(FunctionOpInterface function, const Boundary &boundary,
                    bool bufferizes, const ModuleFacts &facts,
                    const ImportOptions &options) {
  Kernel kernel;
  kernel.isTileProgram = has(function, Trait::IsTileProgram);
  kernel.isTileKernel = function->hasAttr(tile::kKernelAttr);
  const bool hasOnlyTiles = kernel.isTileProgram || kernel.isTileKernel;
  Conventions conventions = facts.conventions;
  conventions.passesBuffers =
      (conventions.passesBuffers || bufferizes) && !hasOnlyTiles;
  kernel.name = function.getName().str();
  constexpr size_t kUsualOps = 96;
  kernel.locations.reserve(kUsualOps);
  for (mlir::Operation *op : {&*function, &function.back().back()})
    kernel.locations.push_back(locationOf(op));
  kernel.exit = LocationId{1};
  kernel.punsAllocations = facts.punsAllocations;
  kernel.hasPoisonSizes = facts.hasPoisonSizes;
  kernel.hasUnboundedViews = facts.hasUnboundedViews;
  kernel.isStructured = facts.isStructured || conventions.passesBuffers;
  if (options.counterpart)
    kernel.excuse = facts.elided.excuse;
  if (boundary.isGuessed)
    kernel.excuse =
        "it is a guess in which argument it leaves a result that it "
        "no longer returns";

  const Reading &reading = options.reading;
  Builder builder(kernel, reading.reassociates);
  Importer importer(builder, options, conventions);
  importBody(importer, function, boundary, facts);
  kernel.hasTensors |= bufferizes;
  std::optional<Unsupported> failure = importer.failure();
  if (!failure)
    failure = inspect(kernel, options);
  if (!failure && kernel.hasDiscards)
    if (const std::optional<LocationId> at = TileUses(kernel).findOpenDiscard())
      kernel.obstacle = {*at, "a tensor that may share the buffer which this "
                              "op frees is used afterwards"};
  if (!failure && conventions.hasLeases) {
    failure =
        expandHomes(builder, {reading.distrustsBuffers && !options.isTarget,
                              reading.unwrittenTensors,
                              reading.faultsOnChange && options.isTarget,
                              facts.keepsWriteBacks});
    if (!failure)
      failure = inspect(kernel, options);
  }
  if (failure)
    return std::move(*failure);
  // Such a kernel seldom runs lane by lane, so unrolling would mostly be
  // wasted.
  constexpr uint64_t kMostUnrolledInTiles = 64;
  const uint64_t mostUnrolled =
      hasOnlyTiles ? std::min(options.mostUnrolled, kMostUnrolledInTiles)
                   : options.mostUnrolled;
  auto lowered = lower(std::move(kernel), mostUnrolled);
  if (auto *program = std::get_if<Program>(&lowered);
      program && importer.state<tt::Dots>().areLarge &&
      (options.isTarget || !options.counterpart)) {
    ImportOptions quick = options;
    quick.omitsDots = true;
    quick.onKernel = nullptr;
    auto other = importEntry(function, boundary, bufferizes, facts, quick);
    if (auto *sketch = std::get_if<Program>(&other))
      program->withoutDots =
          std::make_shared<const Program>(std::move(*sketch));
  }
  return lowered;
}
