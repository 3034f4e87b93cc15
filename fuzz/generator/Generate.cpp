#include "fuzz/generator/Generator.h"

#include "ir/contract/Contract.h"
#include "ir/tile/TileOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

ArrayRef<Profile> fuzz::profiles() {
  using G = Generator;
  static const std::vector<Profile> all{
      {"tiles",
       "tile loads and stores with extents and wrap-around, through views, "
       "branches and loops",
       true,
       &G::sequentialKernel,
       {{&G::storeTile, 8},
        {&G::loadTile, 5},
        {&G::moveRaggedTile, 1},
        {&G::touchRanges, 1},
        {&G::sweepTiles, 1},
        {&G::makeView, 2},
        {&G::chooseBuffer, 1},
        {&G::branch, 2},
        {&G::countedLoop, 2},
        {&G::whileLoop, 1}}},
      {"atomics",
       "tile gathers, scatters and atomics among tile loads and stores",
       true,
       &G::sequentialKernel,
       {{&G::storeTile, 4},
        {&G::loadTile, 2},
        {&G::gatherTile, 2},
        {&G::scatterTile, 2},
        {&G::updateAtomically, 4},
        {&G::branch, 1},
        {&G::countedLoop, 1}}},
      {"sweeps",
       "tiles at constant ranges of one buffer, and at offsets that follow a "
       "loop's counter",
       true,
       &G::sequentialKernel,
       {{&G::storeTile, 2},
        {&G::sweepTiles, 6},
        {&G::touchRanges, 3},
        {&G::loadTile, 1},
        {&G::makeView, 2},
        {&G::chooseBuffer, 1},
        {&G::countedLoop, 1}}},
      {"scratch",
       "tiles that pass through temporary buffers",
       true,
       &G::sequentialKernel,
       {{&G::storeTile, 3},
        {&G::spillTile, 7},
        {&G::allocateTile, 3},
        {&G::loadTile, 1},
        {&G::makeView, 1},
        {&G::chooseBuffer, 1},
        {&G::branch, 1},
        {&G::countedLoop, 2}}},
      {"allocs",
       "temporary buffers of mixed types whose lifetimes cross and nest",
       false,
       &G::allocatingKernel,
       {{&G::updateCell, 5},
        {&G::allocate, 5},
        {&G::copy, 4},
        {&G::loadCell, 1},
        {&G::deallocate, 2},
        {&G::makeView, 2},
        {&G::chooseBuffer, 1},
        {&G::branch, 1},
        {&G::countedLoop, 2},
        {&G::whileLoop, 1},
        {&G::readInNest, 1}}},
      {"escapes",
       "buffers that are returned, or outlive the iteration that made them",
       false,
       &G::returningKernel,
       {{&G::updateCell, 3},
        {&G::allocate, 3},
        {&G::carryAllocation, 4},
        {&G::copy, 2},
        {&G::deallocate, 1},
        {&G::makeView, 1},
        {&G::branch, 1}}},
      {"copies",
       "windows that are copied to a buffer and read from there",
       false,
       &G::sequentialKernel,
       {{&G::stage, 6},
        {&G::restage, 1},
        {&G::updateCell, 3},
        {&G::loadCell, 2},
        {&G::copy, 1},
        {&G::makeView, 1},
        {&G::chooseBuffer, 1},
        {&G::branch, 1},
        {&G::countedLoop, 2}}},
      {"scf",
       "scalar loads and stores through every kind of view, branch and loop",
       false,
       &G::sequentialKernel,
       {{&G::updateCell, 14},
        {&G::loadCell, 5},
        {&G::makeView, 6},
        {&G::chooseBuffer, 2},
        {&G::allocate, 2},
        {&G::copy, 2},
        {&G::branch, 4},
        {&G::countedLoop, 4},
        {&G::whileLoop, 2},
        {&G::steppedLoops, 3},
        {&G::switchOnIndex, 1},
        {&G::makeRareView, 4},
        {&G::viewBytes, 1},
        {&G::sweepWindow, 1},
        {&G::accessIndirectly, 1}}},
      {"parallel",
       "parallel loops with private buffers, atomics and reductions",
       false,
       &G::sequentialKernel,
       {{&G::parallelLoop, 6},
        {&G::updateCell, 2},
        {&G::stage, 1},
        {&G::deallocate, 1},
        {&G::allocate, 2},
        {&G::makeView, 1},
        {&G::branch, 1},
        {&G::countedLoop, 1}}},
      {"threads",
       "launches that stage, exchange and reduce across barriers",
       false,
       &G::launchKernel,
       {}},
      {"workgroups",
       "launches with several workgroup buffers across barriers, and buffers "
       "that each thread allocates",
       false,
       &G::workgroupKernel,
       {}},
      {"messages",
       "launches whose threads also pass messages through atomic flags",
       false,
       &G::messageKernel,
       {}},
      {"promotions",
       "launches whose threads read the same cells of global memory",
       false,
       &G::promotionKernel,
       {}},
      {"loops",
       "counted loops with invariants, address chains, constants and dead code",
       false,
       &G::loopKernel,
       {{&G::updateCell, 6},
        {&G::loadCell, 3},
        {&G::makeView, 1},
        {&G::branch, 1},
        {&G::countedLoop, 2}}},
      {"affine",
       "affine nests over shared and local buffers, among plain accesses and "
       "views",
       false,
       &G::affineKernel,
       {{&G::updateCell, 5},
        {&G::accessIndirectly, 2},
        {&G::makeView, 4},
        {&G::makeRareView, 3},
        {&G::chooseBuffer, 1},
        {&G::viewBytes, 1},
        {&G::copy, 2},
        {&G::branch, 1},
        {&G::countedLoop, 1}}},
      {"long",
       "longer runs of scalar accesses, views, copies, branches and loops",
       false,
       &G::longKernel,
       {{&G::updateCell, 12},
        {&G::loadCell, 3},
        {&G::makeView, 3},
        {&G::stage, 2},
        {&G::copy, 1},
        {&G::branch, 1},
        {&G::countedLoop, 2}}},
      {"integers",
       "integer, index and affine arithmetic of every kind, under branches and "
       "loops",
       false,
       &G::integerKernel,
       {}},
      {"floats",
       "float arithmetic, rounding, comparisons and conversions",
       false,
       &G::floatKernel,
       {}},
      {"regions",
       "buffers that cross calls, scopes and loops, variables on the stack, "
       "and atomics",
       false,
       &G::regionKernel,
       {{&G::updateCell, 8},
        {&G::loadCell, 2},
        {&G::enclose, 3},
        {&G::handOver, 2},
        {&G::callFunction, 4},
        {&G::declareVariable, 3},
        {&G::resizeBuffer, 1},
        {&G::modifyCell, 2},
        {&G::allocate, 1},
        {&G::deallocate, 2},
        {&G::makeView, 2},
        {&G::makeRareView, 1},
        {&G::chooseBuffer, 1},
        {&G::branch, 2},
        {&G::countedLoop, 2},
        {&G::whileLoop, 1}}},
      {"grids",
       "neighbouring parallel loops and perfect nests, with any bounds and "
       "steps",
       false,
       &G::gridKernel,
       {{&G::updateCell, 1}, {&G::makeView, 3}, {&G::chooseBuffer, 1}}},
      {"barriers",
       "launches that reach their buffers through views, with few barriers to "
       "spare",
       false,
       &G::barrierKernel,
       {}},
      {"tensors",
       "tensor and linalg ops in destination style, for bufferization",
       false,
       &G::tensorKernel,
       {},
       /*usesArrays=*/true},
      {"linalg",
       "structured linalg ops on buffers and their subviews",
       false,
       &G::linalgKernel,
       {},
       /*usesArrays=*/true},
      {"vectors",
       "vector transfers, masks, shuffles and reductions, on buffers or "
       "tensors",
       false,
       &G::vectorKernel,
       {},
       /*usesArrays=*/true},
      {"stages",
       "chains of affine stencils, reductions and recurrences that differ in "
       "depth and bounds",
       false,
       &G::stagedKernel,
       {}},
  };
  return all;
}

const Profile *fuzz::findProfile(StringRef name) {
  const auto *found = llvm::find_if(
      profiles(), [&](const Profile &p) { return p.name == name; });
  return found == profiles().end() ? nullptr : found;
}

OwningModule fuzz::generate(MLIRContext &context, const Profile &profile,
                            Choices &choices) {
  context.loadDialect<arith::ArithDialect, func::FuncDialect, gpu::GPUDialect,
                      memref::MemRefDialect, scf::SCFDialect,
                      tensor::TensorDialect, tile::TileDialect>();
  // The parser would, on meeting `llvm.noalias`.
  context.getOrLoadDialect("llvm");
  OwningModule module = ModuleOp::create(UnknownLoc::get(&context));
  Generator generator(*module, profile, choices);
  (generator.*profile.kernel)();
  return module;
}

Generator::Generator(ModuleOp module, const Profile &profile, Choices &choices)
    : b(OpBuilder::atBlockEnd(module.getBody())), profile(profile),
      choices(choices), swarm(choices), mainElement(b.getI32Type()) {}

void Generator::beginFunction(ArrayRef<Type> arguments) {
  function = make<func::FuncOp>("kernel", b.getFunctionType(arguments, {}));
  b.setInsertionPointToStart(function.addEntryBlock());
}

void Generator::declareArguments() {
  mainElement = b.getIntegerType(choices.among({32, 32, 32, 8, 16, 64}));
  SmallVector<Type> types;
  for (int64_t count = choices.between(1, 3) + (choices.below(3) > 0);
       count > 0; --count) {
    const Type element = uses(Feature::MixedTypes, 8)
                             ? b.getIntegerType(choices.among({8, 16, 32}))
                             : mainElement;
    const Shape shape = anyShape();
    MemRefLayoutAttrInterface layout;
    if (shape.size() == 1 && uses(Feature::Layouts, 8))
      layout = StridedLayoutAttr::get(
          b.getContext(), ShapedType::kDynamic,
          {choices.among<int64_t>(
              {1, 2, ShapedType::kDynamic, ShapedType::kDynamic})});
    // Twins are what a select or a loop can choose between.
    types.push_back(!types.empty() && choices.oneIn(3)
                        ? types.back()
                        : MemRefType::get(shape, element, layout));
  }
  if (profile.usesTiles && choices.oneIn(6))
    types.push_back(MemRefType::get({ShapedType::kDynamic}, mainElement));
  for (const Type type :
       {Type(b.getIndexType()), mainElement, Type(b.getI1Type())})
    if (choices.below(3) > 0)
      types.push_back(type);
  beginFunction(types);

  const unsigned distinctness = choices.below(4);
  for (const BlockArgument argument : function.getArguments()) {
    auto memref = dyn_cast<MemRefValue>(Value(argument));
    if (!memref) {
      scope.scalars.push_back(argument);
      continue;
    }
    if (memref.getType().hasStaticShape())
      scope.buffers.push_back({memref});
    else
      scope.ragged.push_back(memref);
    if (ShapedType::isDynamicShape(
            memref.getType().getStridesAndOffset().first) &&
        choices.below(3) > 0) {
      scope.buffers.back().roots |= Buffer::kSelfOverlap;
      function.setArgAttr(argument.getArgNumber(), kSelfOverlapAttr,
                          b.getUnitAttr());
    }
    const unsigned promise = choices.below(4);
    if (promise < distinctness + (distinctness == 3))
      function.setArgAttr(argument.getArgNumber(), kNoAliasAttr,
                          b.getUnitAttr());
    else if (promise == 3)
      function.setArgAttr(argument.getArgNumber(), kAliasGroupsAttr,
                          b.getI64ArrayAttr({choices.between(0, 1)}));
  }
}

void Generator::endFunction(Value returned) {
  SmallVector<Value> results;
  if (returned)
    results.push_back(returned);
  if (!scope.scalars.empty() && choices.oneIn(2))
    results.push_back(scope.scalars.back());
  while (!scope.owned.empty())
    release(scope.owned.back());
  make<func::ReturnOp>(results);
  function.setType(b.getFunctionType(function.getArgumentTypes(),
                                     ValueRange(results).getTypes()));
}

void Generator::statements(unsigned least, unsigned most) {
  const auto weights = llvm::map_to_vector<16>(
      profile.statements, [](const Profile::Statement &s) { return s.weight; });
  for (int64_t count = choices.between(least, most); count > 0 && budget > 0;
       --count) {
    --budget;
    (this->*profile.statements[swarm.pick(choices, weights)].emit)();
  }
}

void Generator::inside(Block *block, function_ref<void()> body) {
  const OpBuilder::InsertionGuard guard(b);
  const llvm::SaveAndRestore<Scope> outer(scope);
  const llvm::SaveAndRestore deeper(depth, depth + 1);
  scope.owned.clear();
  // Some builders make a terminator, but the body brings its own.
  block->clear();
  b.setInsertionPointToEnd(block);
  body();
  b.setInsertionPoint(&block->back());
  while (!scope.owned.empty())
    release(scope.owned.back());
}

void Generator::sequentialKernel() {
  declareArguments();
  budget = 14;
  statements(1, 8);
  endFunction();
}

void Generator::longKernel() {
  declareArguments();
  // An unrolled open loop would cost more than all the rest.
  isInOpenLoop = true;
  budget = 20;
  statements(11, 15);
  endFunction();
}

void Generator::allocatingStatements() {
  budget = 16;
  for (int round = 0; round < 2; ++round) {
    allocate();
    statements(0, 4);
  }
  // What is still live has to reach the outside, or no mistake would show.
  for (const Buffer &buffer : std::vector(scope.owned)) {
    const Buffer out = scope.buffers.front();
    const Value kept = make<memref::LoadOp>(buffer.value, indicesInto(buffer));
    make<memref::StoreOp>(convert(kept, out.type().getElementType()), out.value,
                          indicesInto(out));
  }
}

void Generator::allocatingKernel() {
  declareArguments();
  allocatingStatements();
  endFunction();
}

void Generator::returningKernel() {
  declareArguments();
  allocatingStatements();
  if (scope.owned.empty() || choices.oneIn(3))
    return endFunction();
  const Buffer kept = choices.among(scope.owned);
  llvm::erase_if(scope.owned, [&](const Buffer &buffer) {
    return buffer.value == kept.value;
  });
  endFunction(choices.oneIn(3) ? stridedView(kept) : Value(kept.value));
}
