// The table of profiles.
//
// Add a profile at the end, because corpus files store its index. They hold
// choices and not kernels, so any change to the order or the number of the
// generator's choices changes what they mean.
#include "fuzz/generator/Generator.h"

#include "fuzz/generator/Languages.h"
#include "fuzz/generator/arrays/Chains.h"
#include "ir/tile/TileOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

static ArrayRef<Profile> mlirProfiles() {
  using G = Generator;
  using Aliases = AliasStatements;
  using Allocations = AllocationStatements;
  using Cells = CellStatements;
  using Control = ControlStatements;
  using Regions = RegionStatements;
  using Spaces = SpaceStatements;
  using Tiles = TileStatements;
  using Twins = TwinStatements;
  static const std::vector<Profile> all{
      {"tiles",
       "tile loads and stores with extents and wrap-around, through views, "
       "branches and loops",
       true,
       &G::sequentialKernel,
       {{&G::emit<&Tiles::storeTile>, 8},
        {&G::emit<&Tiles::loadTile>, 5},
        {&G::emit<&Tiles::moveRaggedTile>, 1},
        {&G::emit<&Tiles::touchRanges>, 1},
        {&G::emit<&Tiles::sweepTiles>, 1},
        {&G::emit<&Aliases::makeView>, 2},
        {&G::emit<&Aliases::chooseBuffer>, 1},
        {&G::emit<&Control::branch>, 2},
        {&G::emit<&Control::countedLoop>, 2},
        {&G::emit<&Control::whileLoop>, 1}}},
      {"atomics",
       "tile gathers, scatters and atomics among tile loads and stores",
       true,
       &G::sequentialKernel,
       {{&G::emit<&Tiles::storeTile>, 4},
        {&G::emit<&Tiles::loadTile>, 2},
        {&G::emit<&Tiles::gatherTile>, 2},
        {&G::emit<&Tiles::scatterTile>, 2},
        {&G::emit<&Tiles::updateAtomically>, 4},
        {&G::emit<&Control::branch>, 1},
        {&G::emit<&Control::countedLoop>, 1}}},
      {"sweeps",
       "tiles at constant ranges of one buffer, and at offsets that follow a "
       "loop's counter",
       true,
       &G::sequentialKernel,
       {{&G::emit<&Tiles::storeTile>, 2},
        {&G::emit<&Tiles::sweepTiles>, 6},
        {&G::emit<&Tiles::touchRanges>, 3},
        {&G::emit<&Tiles::loadTile>, 1},
        {&G::emit<&Aliases::makeView>, 2},
        {&G::emit<&Aliases::chooseBuffer>, 1},
        {&G::emit<&Control::countedLoop>, 1}}},
      {"scratch",
       "tiles that pass through temporary buffers",
       true,
       &G::sequentialKernel,
       {{&G::emit<&Tiles::storeTile>, 3},
        {&G::emit<&Tiles::spillTile>, 7},
        {&G::emit<&Tiles::allocateTile>, 3},
        {&G::emit<&Tiles::loadTile>, 1},
        {&G::emit<&Aliases::makeView>, 1},
        {&G::emit<&Aliases::chooseBuffer>, 1},
        {&G::emit<&Control::branch>, 1},
        {&G::emit<&Control::countedLoop>, 2}}},
      {"allocs",
       "temporary buffers of mixed types whose lifetimes cross and nest",
       false,
       &G::emit<&Allocations::allocatingKernel>,
       {{&G::emit<&Cells::updateCell>, 5},
        {&G::emit<&Allocations::allocate>, 5},
        {&G::emit<&Allocations::copy>, 4},
        {&G::emit<&Cells::loadCell>, 1},
        {&G::emit<&Allocations::deallocate>, 2},
        {&G::emit<&Aliases::makeView>, 2},
        {&G::emit<&Aliases::chooseBuffer>, 1},
        {&G::emit<&Control::branch>, 1},
        {&G::emit<&Control::countedLoop>, 2},
        {&G::emit<&Control::whileLoop>, 1},
        {&G::emit<&Allocations::readInNest>, 1}}},
      {"escapes",
       "buffers that are returned, or outlive the iteration that made them",
       false,
       &G::emit<&Allocations::returningKernel>,
       {{&G::emit<&Cells::updateCell>, 3},
        {&G::emit<&Allocations::allocate>, 3},
        {&G::emit<&Allocations::carryAllocation>, 4},
        {&G::emit<&Allocations::copy>, 2},
        {&G::emit<&Allocations::deallocate>, 1},
        {&G::emit<&Aliases::makeView>, 1},
        {&G::emit<&Control::branch>, 1}}},
      {"copies",
       "windows that are copied to a buffer and read from there",
       false,
       &G::sequentialKernel,
       {{&G::emit<&Allocations::stage>, 6},
        {&G::emit<&Allocations::restage>, 1},
        {&G::emit<&Cells::updateCell>, 3},
        {&G::emit<&Cells::loadCell>, 2},
        {&G::emit<&Allocations::copy>, 1},
        {&G::emit<&Aliases::makeView>, 1},
        {&G::emit<&Aliases::chooseBuffer>, 1},
        {&G::emit<&Control::branch>, 1},
        {&G::emit<&Control::countedLoop>, 2}}},
      {"scf",
       "scalar loads and stores through every kind of view, branch and loop",
       false,
       &G::sequentialKernel,
       {{&G::emit<&Cells::updateCell>, 14},
        {&G::emit<&Cells::loadCell>, 5},
        {&G::emit<&Aliases::makeView>, 6},
        {&G::emit<&Aliases::chooseBuffer>, 2},
        {&G::emit<&Allocations::allocate>, 2},
        {&G::emit<&Allocations::copy>, 2},
        {&G::emit<&Control::branch>, 4},
        {&G::emit<&Control::countedLoop>, 4},
        {&G::emit<&Control::whileLoop>, 2},
        {&G::emit<&Control::steppedLoops>, 3},
        {&G::emit<&Control::switchOnIndex>, 1},
        {&G::emit<&Aliases::makeRareView>, 4},
        {&G::emit<&Aliases::viewBytes>, 1},
        {&G::emit<&Aliases::sweepWindow>, 1},
        {&G::emit<&Cells::accessIndirectly>, 1}}},
      {"parallel",
       "parallel loops with private buffers, atomics and reductions",
       false,
       &G::sequentialKernel,
       {{&G::emit<&Control::parallelLoop>, 6},
        {&G::emit<&Cells::updateCell>, 2},
        {&G::emit<&Allocations::stage>, 1},
        {&G::emit<&Allocations::deallocate>, 1},
        {&G::emit<&Allocations::allocate>, 2},
        {&G::emit<&Aliases::makeView>, 1},
        {&G::emit<&Control::branch>, 1},
        {&G::emit<&Control::countedLoop>, 1}}},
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
       {{&G::emit<&Cells::updateCell>, 6},
        {&G::emit<&Cells::loadCell>, 3},
        {&G::emit<&Aliases::makeView>, 1},
        {&G::emit<&Control::branch>, 1},
        {&G::emit<&Control::countedLoop>, 2}}},
      {"affine",
       "affine nests over shared and local buffers, among plain accesses and "
       "views",
       false,
       &G::affineKernel,
       {{&G::emit<&Cells::updateCell>, 5},
        {&G::emit<&Cells::accessIndirectly>, 2},
        {&G::emit<&Aliases::makeView>, 4},
        {&G::emit<&Aliases::makeRareView>, 3},
        {&G::emit<&Aliases::chooseBuffer>, 1},
        {&G::emit<&Aliases::viewBytes>, 1},
        {&G::emit<&Allocations::copy>, 2},
        {&G::emit<&Control::branch>, 1},
        {&G::emit<&Control::countedLoop>, 1}}},
      {"long",
       "longer runs of scalar accesses, views, copies, branches and loops",
       false,
       &G::longKernel,
       {{&G::emit<&Cells::updateCell>, 12},
        {&G::emit<&Cells::loadCell>, 3},
        {&G::emit<&Aliases::makeView>, 3},
        {&G::emit<&Allocations::stage>, 2},
        {&G::emit<&Allocations::copy>, 1},
        {&G::emit<&Control::branch>, 1},
        {&G::emit<&Control::countedLoop>, 2}}},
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
       {{&G::emit<&Cells::updateCell>, 8},
        {&G::emit<&Cells::loadCell>, 2},
        {&G::emit<&Regions::enclose>, 3},
        {&G::emit<&Regions::handOver>, 2},
        {&G::emit<&Regions::callFunction>, 4},
        {&G::emit<&Regions::declareVariable>, 3},
        {&G::emit<&Regions::resizeBuffer>, 1},
        {&G::emit<&Cells::modifyCell>, 2},
        {&G::emit<&Allocations::allocate>, 1},
        {&G::emit<&Allocations::deallocate>, 2},
        {&G::emit<&Aliases::makeView>, 2},
        {&G::emit<&Aliases::makeRareView>, 1},
        {&G::emit<&Aliases::chooseBuffer>, 1},
        {&G::emit<&Control::branch>, 2},
        {&G::emit<&Control::countedLoop>, 2},
        {&G::emit<&Control::whileLoop>, 1}}},
      {"grids",
       "neighbouring parallel loops and perfect nests, with any bounds and "
       "steps",
       false,
       &G::gridKernel,
       {{&G::emit<&Cells::updateCell>, 1},
        {&G::emit<&Aliases::makeView>, 3},
        {&G::emit<&Aliases::chooseBuffer>, 1}}},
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
       /*isSpecial=*/true},
      {"linalg",
       "structured linalg ops on buffers and their subviews",
       false,
       &G::linalgKernel,
       {},
       /*isSpecial=*/true},
      {"vectors",
       "vector transfers, masks, shuffles and reductions, on buffers or "
       "tensors",
       false,
       &G::vectorKernel,
       {},
       /*isSpecial=*/true},
      {"stages",
       "chains of affine stencils, reductions and recurrences that differ in "
       "depth and bounds",
       false,
       &G::stagedKernel,
       {}},
      {"twins",
       "ops that are repeated with and without a mask, in nested bodies, and "
       "across stores",
       false,
       &G::twinKernel,
       {{&G::emit<&Cells::updateCell>, 2},
        {&G::emit<&Twins::computeOnLanes>, 3},
        {&G::emit<&Twins::computeInBody>, 4},
        {&G::emit<&Twins::repeatEarlier>, 6},
        {&G::emit<&Control::branch>, 1},
        {&G::emit<&Control::countedLoop>, 1}},
       /*isSpecial=*/true},
      {"spaces",
       "scalar accesses and copies to one buffer through several memory spaces",
       false,
       &G::emit<&Spaces::spaceKernel>,
       {{&G::emit<&Cells::updateCell>, 6},
        {&G::emit<&Cells::loadCell>, 2},
        {&G::emit<&Twins::repeatEarlier>, 5},
        {&G::emit<&Allocations::stage>, 3},
        {&G::emit<&Spaces::castSpace>, 1},
        {&G::emit<&Control::branch>, 1},
        {&G::emit<&Control::countedLoop>, 3}}},
      {"tile-spaces",
       "tile loads and stores to one buffer through several memory spaces",
       true,
       &G::emit<&Spaces::spaceKernel>,
       {{&G::emit<&Tiles::storeTile>, 8},
        {&G::emit<&Tiles::loadTile>, 4},
        {&G::emit<&Spaces::castSpace>, 1},
        {&G::emit<&Control::branch>, 1},
        {&G::emit<&Control::countedLoop>, 2}}},
      {"sharing",
       "launches that allocate workgroup memory in their bodies, loops and "
       "callees",
       false,
       &G::sharingKernel,
       {}},
      {"pipelined",
       "launches whose asynchronous copies run ahead of a loop, through a ring "
       "of buffers",
       false,
       &G::pipelinedKernel,
       {},
       /*isSpecial=*/true},
      {"unpipelined",
       "launches whose loops copy to workgroup memory, and wait for it at once",
       false,
       &G::unpipelinedKernel,
       {},
       /*isSpecial=*/true},
      {"dma",
       "affine loops that bring tiles into a fast memory, by DMA or by copies",
       false,
       &G::dmaKernel,
       {},
       /*isSpecial=*/true},
      {"subgroups",
       "launches of whole subgroups that shuffle and reduce",
       false,
       &G::subgroupKernel,
       {},
       /*isSpecial=*/true},
      {"all-reduce",
       "launches of any size that reduce over the block, and shuffle",
       false,
       &G::allReduceKernel,
       {},
       /*isSpecial=*/true},
      {"lookalikes",
       "one linalg.generic whose maps and body are almost those of a named op",
       false,
       &G::lookalikeKernel,
       {},
       /*isSpecial=*/true},
      {"widths",
       "accesses of several widths to one buffer, masked and not, in loops "
       "with steps",
       false,
       &G::widthKernel,
       {},
       /*isSpecial=*/true},
      {"counters",
       "loops with narrow and unsigned counters that carry constants, among "
       "several returns",
       false,
       &G::counterKernel,
       {},
       /*isSpecial=*/true},
      Profile::of(Language::Mlir, "tensor-chains",
                  "chains of slices, pads, reshapes, packs and transposes",
                  writeTensorChain),
      Profile::of(
          Language::Mlir, "vector-chains",
          "chains of ops that move, widen and combine the lanes of a vector",
          writeVectorChain),
  };
  return all;
}

ArrayRef<Profile> fuzz::profiles(Language language) {
  switch (language) {
  case Language::Mlir:
    return mlirProfiles();
  case Language::Transform:
    return transformProfiles();
  case Language::Triton:
    return tritonProfiles();
  case Language::CuTile:
    return cuTileProfiles();
  }
  llvm_unreachable("unknown language");
}

const Profile *fuzz::findProfile(StringRef name) {
  for (const Language language : kLanguages)
    for (const Profile &profile : profiles(language))
      if (profile.name == name)
        return &profile;
  return nullptr;
}

const Profile &fuzz::nestedLaunchProfile() {
  static const Profile profile{"nested-launches",
                               "launches whose threads start launches",
                               false,
                               &Generator::nestedLaunchKernel,
                               {}};
  return profile;
}

OwningModule fuzz::generate(MLIRContext &context, const Profile &profile,
                            Choices &choices) {
  context.loadDialect<arith::ArithDialect, func::FuncDialect, gpu::GPUDialect,
                      memref::MemRefDialect, scf::SCFDialect,
                      tensor::TensorDialect, tile::TileDialect>();
  // The parser would, on meeting `llvm.noalias`.
  context.getOrLoadDialect("llvm");
  OwningModule module = ModuleOp::create(UnknownLoc::get(&context));
  if (profile.write)
    profile.write(*module, choices);
  else
    (Generator(*module, profile, choices).*profile.kernel)();
  return module;
}
