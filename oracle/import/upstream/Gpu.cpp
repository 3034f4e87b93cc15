// Launches, thread ids, barriers and workgroup memory.
#include "oracle/import/upstream/Gpu.h"
#include "ir/tile/TileOps.h"
#include "oracle/import/core/Functions.h"
#include "oracle/import/upstream/Memory.h"
#include "oracle/import/upstream/Streams.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/SetVector.h"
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

static constexpr const char *kOutside =
    "outside any launch, or inside a parallel loop (a func.func is a kernel "
    "by gpu.known_block_size, or by --block)";

/// Null outside any.
static Launch *launchOf(Importer &importer) {
  return importer.state<OpenLaunch>().launch;
}

bool oracle::isInsideLaunch(Importer &importer) { return launchOf(importer); }

static std::optional<unsigned> alignmentOf(mlir::BlockArgument memory) {
  auto kernel =
      mlir::dyn_cast<gpu::GPUFuncOp>(memory.getOwner()->getParentOp());
  if (!kernel)
    return std::nullopt;
  const unsigned index =
      memory.getArgNumber() - kernel.getFunctionType().getNumInputs();
  const unsigned shared = kernel.getNumWorkgroupAttributions();
  const mlir::Attribute align =
      index < shared
          ? kernel.getWorkgroupAttributionAttr(index, kAlignAttr)
          : kernel.getPrivateAttributionAttr(index - shared, kAlignAttr);
  return align ? std::optional(oracle::alignmentOf(align)) : std::nullopt;
}

/// Those in workgroup memory, and the private ones.
using Attributions = std::array<llvm::ArrayRef<mlir::BlockArgument>, 2>;

static Attributions attributionsOf(mlir::Operation *op) {
  return llvm::TypeSwitch<mlir::Operation *, Attributions>(op)
      .Case<gpu::LaunchOp, gpu::GPUFuncOp>([](auto own) {
        return Attributions{own.getWorkgroupAttributions(),
                            own.getPrivateAttributions()};
      })
      .Default(Attributions{});
}

/// Emits a launch. `body` gets the workgroup and then the private attributions.
static void emitLaunch(Importer &importer, mlir::Operation *op, Sizes gridSize,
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
  const auto [shared, own] = attributionsOf(op);
  for (const mlir::Value memory :
       llvm::concat<const mlir::BlockArgument>(shared, own))
    if (auto type = mlir::dyn_cast<mlir::MemRefType>(memory.getType());
        !type || !type.hasStaticShape() || !convertType(type))
      return importer.unsupported(
          op, llvm::formatv("an attribution of type {0}", memory.getType()));

  auto describe = [&](mlir::BlockArgument memory, Allocation::Kind kind) {
    auto result = describeAllocation(
        importer, op, mlir::cast<mlir::MemRefType>(memory.getType()), {}, kind);
    result.first.alignment =
        ::alignmentOf(memory).value_or(result.first.alignment);
    result.first.name = nameOf(memory, importer.options.text);
    return result;
  };
  Items attributions;
  for (const mlir::BlockArgument memory : shared) {
    auto [allocation, item] = describe(memory, Allocation::Kind::Workgroup);
    fork.workgroupMemory.push_back(allocation);
    attributions.push_back(item);
  }
  const llvm::SaveAndRestore inside(importer.state<OpenLaunch>().launch, &ids);
  b.buildThreads(fork, [&] {
    b.emit(Opcode::EnterScope);
    for (const mlir::BlockArgument memory : own) {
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

std::optional<PlaceInBlock> oracle::placeInBlock(Importer &importer,
                                                 mlir::Operation *op) {
  Builder &b = importer.b;
  const Launch *launch = directLaunchOf(importer);
  const std::optional<uint64_t> threads =
      launch ? importer.kernel.pointsIn(launch->blockSize) : std::nullopt;
  if (!threads || *threads > kHuge) {
    importer.unsupported(
        op, "'" + op->getName().getStringRef() + "' " +
                (launch ? "in a block whose size is no constant" : kOutside));
    return std::nullopt;
  }
  Reg thread = b.index(0);
  for (auto [id, size] :
       llvm::reverse(llvm::zip(launch->threadId, launch->blockSize)))
    thread = b.add(b.mul(thread, size), id);
  return PlaceInBlock{thread, static_cast<int64_t>(*threads)};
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

/// All that ask for it get the same bytes. `key` names them.
static Item shareAllBytes(Importer &importer, mlir::Operation *op,
                          mlir::Operation *key, mlir::MemRefType type,
                          unsigned alignment) {
  Item item = importer.fresh(type);
  Launch *launch = directLaunchOf(importer);
  if (!launch || !launch->dynamicBytes || !item.view) {
    importer.unsupported(op,
                         "dynamic shared memory whose size no launch gives, "
                         "nor --shared-bytes,");
    return item;
  }
  if (!launch->dynamicObject) {
    launch->dynamicObject = importer.b.newScalar();
    launch->fork.workgroupMemory.push_back(
        {Allocation::Kind::Workgroup, *launch->dynamicObject,
         *launch->dynamicBytes, ScalarType{8},
         std::max(alignment, kDefaultAlignment),
         nameOf(key, importer.options.text)});
  }
  item.view->object = *launch->dynamicObject;
  item.view->base = importer.b.index(0);
  if (type.hasStaticShape())
    item.view->isInside = false;
  else
    item.view->sizes = {*launch->dynamicBytes};
  return item;
}

Item oracle::shareDynamically(Importer &importer, mlir::Operation *op,
                              mlir::memref::GlobalOp global) {
  importer.kernel.punsAllocations = true;
  return shareAllBytes(importer, op, global, global.getType(),
                       clampAlignment(global.getAlignment().value_or(1)));
}

static void importDynamicMemory(Importer &importer,
                                gpu::DynamicSharedMemoryOp op) {
  if (!op.getType().getLayout().isIdentity())
    return importer.unsupported(op, "dynamic shared memory with a layout");
  importer.set(op, shareAllBytes(importer, op, op, op.getType(), 1));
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

static void launchKernel(Importer &importer, mlir::FunctionOpInterface kernel,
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
static Reg dynamicBytesOf(Importer &importer, OpT op) {
  const mlir::Value bytes = op.getDynamicSharedMemorySize();
  return bytes
             ? importer.b.resize(importer.scalar(bytes),
                                 elementOf(bytes.getType()).width, kIndexWidth)
             : importer.b.index(0);
}

static void importLaunch(Importer &importer, gpu::LaunchOp op) {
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

template <typename OpT>
static void addLaunch(Registry &registry, void (*launch)(Importer &, OpT),
                      Trait traits = Trait::None) {
  registry.add<OpT>(
      [=](Importer &importer, OpT op) {
        if (op.hasClusterSize())
          return importer.unsupported(op, "a launch with clusters");
        runInStream(importer, op, [&] { launch(importer, op); });
      },
      traits);
}

static mlir::DenseI32ArrayAttr knownSize(mlir::Operation *function,
                                         llvm::StringRef what) {
  return function->getAttrOfType<mlir::DenseI32ArrayAttr>(
      ((mlir::isa<gpu::GPUFuncOp>(function) ? "known_" : "gpu.known_") + what +
       "_size")
          .str());
}

bool oracle::isKernel(mlir::Operation *function, const LaunchOptions &options) {
  if (mlir::isa<gpu::GPUFuncOp>(function) ||
      has(function, Trait::IsTileProgram) ||
      function->hasAttr(tile::kKernelAttr))
    return true;
  const bool isMarked = knownSize(function, "block") != nullptr;
  if ((!isMarked && !options.blockSize) ||
      mlir::cast<mlir::FunctionOpInterface>(function).getNumResults() != 0)
    return false;
  bool usesThreads = false, startsThreads = false;
  llvm::SetVector<mlir::Operation *> reached;
  reached.insert(function);
  for (size_t next = 0; next < reached.size(); ++next)
    reached[next]->walk([&](mlir::Operation *op) {
      auto forall = mlir::dyn_cast<mlir::scf::ForallOp>(op);
      usesThreads |= has(op, Trait::NeedsLaunch);
      startsThreads |= mlir::isa<gpu::LaunchOp, gpu::LaunchFuncOp>(op) ||
                       (forall && forall.getMapping());
      if (auto call = mlir::dyn_cast<mlir::CallOpInterface>(op))
        if (mlir::Operation *callee = call.resolveCallable())
          reached.insert(callee);
    });
  return !startsThreads && (isMarked || usesThreads);
}

bool oracle::launchIfKernel(Importer &importer, mlir::Operation *kernel,
                            const Items &arguments) {
  const ImportOptions &options = importer.options;
  if (!isKernel(kernel, options))
    return false;
  auto sizes = [&](std::optional<Dim3> given, llvm::StringRef what) {
    const mlir::DenseI32ArrayAttr known = knownSize(kernel, what);
    if (!given && !known)
      importer.unsupported(kernel, "a kernel without known_" + what +
                                       "_size, and without --" + what +
                                       "=X,Y,Z,");
    Sizes regs{};
    for (auto [dim, reg] : llvm::enumerate(regs))
      if (given || known)
        reg = importer.b.index(given ? (*given)[dim] : known[dim]);
    return regs;
  };
  const auto grid = sizes(options.gridSize, "grid"),
             block = sizes(options.blockSize, "block");
  launchKernel(importer, mlir::cast<mlir::FunctionOpInterface>(kernel),
               arguments, grid, block,
               options.dynamicSharedBytes ? std::optional(importer.b.index(
                                                *options.dynamicSharedBytes))
                                          : std::nullopt);
  return true;
}

template <typename OpT>
static void addBarrier(Registry &registry, Scope scope) {
  registry.add<OpT>(
      [=](Importer &importer, OpT op) {
        if (!importer.b.isInLaunch())
          return importer.unsupported(op, llvm::Twine("a barrier ") + kOutside);
        importer.b.emit(Opcode::Barrier, {}, static_cast<uint32_t>(scope));
      },
      Trait::NeedsLaunch);
}

void oracle::setId(Importer &importer, mlir::Value result, Reg value,
                   const std::optional<llvm::APInt> &bound, bool isSize) {
  Builder &b = importer.b;
  if (bound)
    b.faultIf(b.less(b.index(bound->getSExtValue() - !isSize), value),
              FaultKind::FalseLaunchSize);
  importer.set(result, value);
}

/// `value(builder, ids, dimension)` is an id, or a size if `isSize`.
template <typename OpT, typename Function>
static void addId(Registry &registry, bool isSize, Function value) {
  registry.add<OpT>(
      [=](Importer &importer, OpT op) {
        const Launch *launch = launchOf(importer);
        if (!launch)
          return importer.unsupported(op, llvm::Twine("a thread id or size ") +
                                              kOutside);
        Builder &b = importer.b;
        setId(importer, op,
              value(b, *launch, static_cast<size_t>(op.getDimension())),
              op.getUpperBound(), isSize);
      },
      Trait::NeedsLaunch);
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
  addLaunch(registry, importLaunch);
  addLaunch(registry, importLaunchFunc, Trait::TakesUnranked);
  registry.add<gpu::DynamicSharedMemoryOp>(importDynamicMemory,
                                           Trait::NeedsLaunch);
  OpRule &kernel = registry.add(gpu::GPUFuncOp::getOperationName(), nullptr,
                                Trait::TakesUnranked);
  kernel.prologue = requireKnownSizes;
  kernel.enter = launchIfKernel;
  registry.add(gpu::GPUModuleOp::getOperationName(), nullptr);
  addBarrier<gpu::BarrierOp>(registry, Scope::AllMemory);
  addBarrier<mlir::amdgpu::LDSBarrierOp>(registry, Scope::WorkgroupMemory);
  registry.addTerminators<gpu::TerminatorOp, gpu::ReturnOp>();
}
