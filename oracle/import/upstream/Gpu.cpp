// Launches, thread ids and barriers.
#include "oracle/import/upstream/Gpu.h"
#include "oracle/import/core/Functions.h"
#include "oracle/import/upstream/Memory.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using namespace memproof::oracle;
namespace gpu = mlir::gpu;
using Sizes = std::array<Reg, 3>;

namespace {

struct Launch {
  /// What a thread can ask for; x, y, z.
  Sizes blockId{}, threadId{}, gridSize{}, blockSize{};
  ops::Fork fork;
  /// Builder::forkDepth() in it.
  unsigned depth = 0;
  /// The size of its dynamic shared memory, if that is known, and the object
  /// once something has asked for it.
  std::optional<Reg> dynamicBytes, dynamicObject;
  /// See shareInBlock().
  llvm::DenseMap<mlir::Operation *, Item> shared;
};

struct OpenLaunch {
  Launch *launch = nullptr;
};

} // namespace

/// Null outside any.
static Launch *launchOf(Importer &importer) {
  return importer.state<OpenLaunch>().launch;
}

bool oracle::isInsideLaunch(Importer &importer) { return launchOf(importer); }

static std::optional<unsigned> alignmentOf(gpu::LaunchOp, mlir::BlockArgument) {
  return std::nullopt;
}

static std::optional<unsigned> alignmentOf(gpu::GPUFuncOp kernel,
                                           mlir::BlockArgument memory) {
  const unsigned index =
      memory.getArgNumber() - kernel.getFunctionType().getNumInputs();
  const unsigned shared = kernel.getNumWorkgroupAttributions();
  const mlir::Attribute align =
      index < shared
          ? kernel.getWorkgroupAttributionAttr(index, kAlignAttr)
          : kernel.getPrivateAttributionAttr(index - shared, kAlignAttr);
  return align ? std::optional(alignmentOf(align)) : std::nullopt;
}

/// Emits a launch. `body` gets the workgroup and then the private attributions.
template <typename OpT>
static void emitLaunch(Importer &importer, OpT op, Sizes gridSize,
                       Sizes blockSize, std::optional<Reg> dynamicBytes,
                       llvm::function_ref<void(const Items &)> body) {
  Builder &b = importer.b;
  if (launchOf(importer))
    return importer.unsupported(op, "a launch inside a launch");
  Launch ids;
  ids.gridSize = gridSize;
  ids.blockSize = blockSize;
  ids.depth = b.forkDepth() + 1;
  ids.dynamicBytes = dynamicBytes;
  ops::Fork &fork = ids.fork;
  fork.isLaunch = true;
  // x comes last, so that threads start in the order of their linear ids.
  for (size_t dim = 3; dim-- > 0;) {
    b.addLandmark(static_cast<int64_t>(b.known(gridSize[dim]).value_or(1) *
                                       b.known(blockSize[dim]).value_or(1)));
    ids.blockId[dim] = b.newScalar();
    ids.threadId[dim] = b.newScalar();
    fork.blocks.push_back(
        {ids.blockId[dim], b.index(0), gridSize[dim], b.index(1)});
    fork.threads.push_back(
        {ids.threadId[dim], b.index(0), blockSize[dim], b.index(1)});
  }
  for (const mlir::Value memory : llvm::concat<const mlir::BlockArgument>(
           op.getWorkgroupAttributions(), op.getPrivateAttributions()))
    if (auto type = mlir::dyn_cast<mlir::MemRefType>(memory.getType());
        !type || !type.hasStaticShape() || !convertType(type))
      return importer.unsupported(
          op, llvm::formatv("an attribution of type {0}", memory.getType()));

  auto describe = [&](mlir::BlockArgument memory, Allocation::Kind kind) {
    auto result = describeAllocation(
        importer, op, mlir::cast<mlir::MemRefType>(memory.getType()), {}, kind);
    result.first.alignment =
        alignmentOf(op, memory).value_or(result.first.alignment);
    result.first.name = nameOf(memory, importer.options.text);
    return result;
  };
  Items attributions;
  for (const mlir::BlockArgument memory : op.getWorkgroupAttributions()) {
    auto [allocation, item] = describe(memory, Allocation::Kind::Workgroup);
    fork.workgroupMemory.push_back(allocation);
    attributions.push_back(item);
  }
  const llvm::SaveAndRestore inside(importer.state<OpenLaunch>().launch, &ids);
  b.buildThreads(fork, [&] {
    b.emit(Opcode::EnterScope);
    for (const mlir::BlockArgument memory : op.getPrivateAttributions()) {
      auto [allocation, item] = describe(memory, Allocation::Kind::Stack);
      b.append(ops::Allocate{allocation});
      attributions.push_back(item);
    }
    body(attributions);
    b.emit(Opcode::LeaveScope);
    return Regs{};
  });
  b.append(std::move(fork));
}

/// The launch, if the op being imported is in no parallel loop inside it.
static Launch *directLaunchOf(Importer &importer) {
  Launch *launch = launchOf(importer);
  return launch && launch->depth == importer.b.forkDepth() ? launch : nullptr;
}

Item oracle::shareInBlock(Importer &importer, mlir::Operation *op,
                          mlir::Operation *key, mlir::MemRefType type) {
  Launch *launch = directLaunchOf(importer);
  if (!launch || !type.hasStaticShape()) {
    importer.unsupported(
        op, "workgroup memory that has a dynamic size, or that is a "
            "global outside a launch, or is allocated in a parallel "
            "loop inside one");
    return importer.fresh(type);
  }
  const auto [slot, isNew] = launch->shared.try_emplace(key);
  if (!isNew && key != op)
    return slot->second;
  auto [allocation, item] =
      describeAllocation(importer, key, type, {}, Allocation::Kind::Workgroup);
  launch->fork.workgroupMemory.push_back(allocation);
  if (key == op)
    importer.kernel.assumes.emplace_back(
        "workgroup memory that is allocated inside a launch is one buffer for "
        "each block, as if it were an attribution");
  return slot->second = item;
}

bool oracle::isAllocatedForBlock(Importer &importer, mlir::Value memref) {
  const Launch *launch = launchOf(importer);
  return launch && llvm::any_of(launch->shared, [&](const auto &entry) {
           return entry.second.root == importer.get(memref).root &&
                  !mlir::isa<mlir::memref::GlobalOp, mlir::memref::AllocaOp>(
                      entry.first);
         });
}

Item oracle::shareDynamically(Importer &importer, mlir::Operation *op,
                              mlir::memref::GlobalOp global) {
  Item item = importer.fresh(global.getType());
  Launch *launch = directLaunchOf(importer);
  if (!launch || !launch->dynamicBytes || !item.view) {
    importer.unsupported(op,
                         "dynamic shared memory whose size no launch gives");
    return item;
  }
  // All such globals are the same bytes.
  if (!launch->dynamicObject) {
    launch->dynamicObject = importer.b.newScalar();
    launch->fork.workgroupMemory.push_back(
        {Allocation::Kind::Workgroup, *launch->dynamicObject,
         *launch->dynamicBytes, ScalarType{8},
         std::max(clampAlignment(global.getAlignment().value_or(1)),
                  kDefaultAlignment),
         nameOf(global, importer.options.text)});
    importer.kernel.punsAllocations = true;
  }
  item.view->object = *launch->dynamicObject;
  item.view->base = importer.b.index(0);
  item.view->isInside = false;
  return item;
}

void oracle::requireKnownSizes(Importer &importer, mlir::Operation *function) {
  Builder &b = importer.b;
  const Launch *launch = launchOf(importer);
  if (!launch)
    return;
  for (const auto &[sizes, name] :
       {std::pair(launch->gridSize, "gpu.known_grid_size"),
        std::pair(launch->blockSize, "gpu.known_block_size")})
    if (auto known = function->getAttrOfType<mlir::DenseI32ArrayAttr>(name))
      for (auto [size, promised] : llvm::zip(sizes, known.asArrayRef()))
        b.faultIf(b.differ(size, b.index(promised)),
                  FaultKind::FalseLaunchSize);
}

static void launchKernel(Importer &importer, gpu::GPUFuncOp kernel,
                         const Items &arguments, Sizes gridSize,
                         Sizes blockSize, std::optional<Reg> dynamicBytes) {
  emitLaunch(importer, kernel, gridSize, blockSize, dynamicBytes,
             [&](const Items &attributions) {
               Items all = arguments;
               all.append(attributions);
               inlineBody(importer, kernel, all);
             });
}

static Sizes sizesOf(Importer &importer, gpu::KernelDim3 values) {
  Sizes sizes{};
  for (auto [size, value] :
       llvm::zip(sizes, std::array{values.x, values.y, values.z}))
    size = importer.b.resize(importer.scalar(value),
                             elementOf(value.getType()).width, kIndexWidth);
  return sizes;
}

template <typename OpT>
static bool isPlainLaunch(Importer &importer, OpT op) {
  if (op.getAsyncToken() || !op.getAsyncDependencies().empty() ||
      op.hasClusterSize())
    importer.unsupported(op, "a launch that is asynchronous or has clusters");
  return !importer.hasFailed();
}

template <typename OpT>
static Reg dynamicBytesOf(Importer &importer, OpT op) {
  const mlir::Value bytes = op.getDynamicSharedMemorySize();
  return bytes
             ? importer.b.resize(importer.scalar(bytes),
                                 elementOf(bytes.getType()).width, kIndexWidth)
             : importer.b.index(0);
}

static void importLaunch(Importer &importer, gpu::LaunchOp op) {
  if (!isPlainLaunch(importer, op))
    return;
  emitLaunch(importer, op, sizesOf(importer, op.getGridSizeOperandValues()),
             sizesOf(importer, op.getBlockSizeOperandValues()),
             dynamicBytesOf(importer, op), [&](const Items &attributions) {
               const Launch &ids = *launchOf(importer);
               Items arguments;
               for (const Sizes &three :
                    {ids.blockId, ids.threadId, ids.gridSize, ids.blockSize})
                 arguments.append(three.begin(), three.end());
               arguments.append(attributions);
               importer.importRegion(op.getBody(), arguments, {});
             });
}

static void importLaunchFunc(Importer &importer, gpu::LaunchFuncOp op) {
  Builder &b = importer.b;
  auto kernel = importer.symbols.lookupNearestSymbolFrom<gpu::GPUFuncOp>(
      op, op.getKernel());
  if (!kernel || op.getAsyncObject())
    return importer.unsupported(op, "a launch on a stream, or of anything but "
                                    "a gpu.func");
  if (!isPlainLaunch(importer, op))
    return;
  const Sizes grid = sizesOf(importer, op.getGridSizeOperandValues());
  const Sizes block = sizesOf(importer, op.getBlockSizeOperandValues());
  for (const auto &[sizes, known] :
       {std::pair(grid, kernel.getKnownGridSize()),
        std::pair(block, kernel.getKnownBlockSize())})
    if (known)
      for (auto [size, promised] : llvm::zip(sizes, *known))
        b.faultIf(b.differ(size, b.index(promised)),
                  FaultKind::FalseLaunchSize);
  launchKernel(importer, kernel, importer.passOn(op.getKernelOperands()), grid,
               block, dynamicBytesOf(importer, op));
}

static void launchEntry(Importer &importer, mlir::Operation *op,
                        const Items &arguments) {
  auto kernel = mlir::cast<gpu::GPUFuncOp>(op);
  auto sizes = [&](std::optional<Dim3> given,
                   std::optional<llvm::ArrayRef<int32_t>> known,
                   llvm::StringRef what) {
    if (!given && !known)
      importer.unsupported(kernel, "a kernel without known_" + what +
                                       "_size, and without --" + what +
                                       "=X,Y,Z,");
    Sizes regs{};
    for (auto [dim, reg] : llvm::enumerate(regs))
      if (given || known)
        reg = importer.b.index(given ? (*given)[dim] : (*known)[dim]);
    return regs;
  };
  const auto grid =
      sizes(importer.options.gridSize, kernel.getKnownGridSize(), "grid");
  const auto block =
      sizes(importer.options.blockSize, kernel.getKnownBlockSize(), "block");
  launchKernel(importer, kernel, arguments, grid, block, std::nullopt);
}

/// `value(builder, ids, dimension)` is an id, or a size if `isSize`.
template <typename OpT, typename Function>
static void addId(Registry &registry, bool isSize, Function value) {
  registry.add<OpT>([=](Importer &importer, OpT op) {
    const Launch *launch = launchOf(importer);
    if (!launch)
      return importer.unsupported(op, "a thread id or size outside any launch");
    Builder &b = importer.b;
    const Reg result =
        value(b, *launch, static_cast<size_t>(op.getDimension()));
    if (const std::optional<llvm::APInt> bound = op.getUpperBound())
      b.faultIf(b.less(b.index(bound->getSExtValue() - !isSize), result),
                FaultKind::FalseLaunchSize);
    importer.set(op, result);
  });
}

void oracle::addGpuOps(Registry &registry) {
  using Ids = const Launch &;
  addId<gpu::BlockIdOp>(registry, false, [](Builder &, Ids ids, size_t dim) {
    return ids.blockId[dim];
  });
  addId<gpu::ThreadIdOp>(registry, false, [](Builder &, Ids ids, size_t dim) {
    return ids.threadId[dim];
  });
  addId<gpu::GridDimOp>(registry, true, [](Builder &, Ids ids, size_t dim) {
    return ids.gridSize[dim];
  });
  addId<gpu::BlockDimOp>(registry, true, [](Builder &, Ids ids, size_t dim) {
    return ids.blockSize[dim];
  });
  addId<gpu::GlobalIdOp>(registry, false, [](Builder &b, Ids ids, size_t dim) {
    return b.add(b.mul(ids.blockId[dim], ids.blockSize[dim]),
                 ids.threadId[dim]);
  });
  registry.add<gpu::LaunchOp>(importLaunch);
  registry.add<gpu::LaunchFuncOp>(importLaunchFunc, Trait::TakesUnranked);
  OpRule &kernel = registry.add(gpu::GPUFuncOp::getOperationName(), nullptr,
                                Trait::TakesUnranked);
  kernel.prologue = requireKnownSizes;
  kernel.enter = launchEntry;
  registry.add(gpu::GPUModuleOp::getOperationName(), nullptr);
  registry.add<gpu::BarrierOp>([](Importer &importer, gpu::BarrierOp op) {
    if (!importer.b.isInLaunch())
      return importer.unsupported(
          op, "a barrier outside any launch, or inside a parallel loop");
    importer.b.emit(Opcode::Barrier);
  });
  registry.addTerminators<gpu::TerminatorOp, gpu::ReturnOp>();
}
