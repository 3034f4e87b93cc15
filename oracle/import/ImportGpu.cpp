// Launches, thread ids and barriers.
#include "oracle/import/Importer.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using namespace memproof::oracle;
namespace gpu = mlir::gpu;
using Sizes = std::array<Reg, 3>;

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
  if (importer.launch)
    return importer.unsupported(op, "a launch inside a launch");
  LaunchIds ids{{},
                {},
                gridSize,
                blockSize,
                static_cast<uint32_t>(importer.program.parallels.size()),
                importer.parallelDepth + 1,
                dynamicBytes};
  ParallelRegion region;
  region.isLaunch = true;
  // x comes last, so that threads start in the order of their linear ids.
  for (size_t dim = 3; dim-- > 0;) {
    b.addLandmark(static_cast<int64_t>(b.known(gridSize[dim]).value_or(1) *
                                       b.known(blockSize[dim]).value_or(1)));
    ids.blockId[dim] = b.newReg();
    ids.threadId[dim] = b.newReg();
    region.blocks.push_back(
        {ids.blockId[dim], b.index(0), gridSize[dim], b.index(1)});
    region.threads.push_back(
        {ids.threadId[dim], b.index(0), blockSize[dim], b.index(1)});
  }
  for (const mlir::Value memory : llvm::concat<const mlir::BlockArgument>(
           op.getWorkgroupAttributions(), op.getPrivateAttributions()))
    if (auto type = mlir::dyn_cast<mlir::MemRefType>(memory.getType());
        !type || !type.hasStaticShape() || !convertType(type))
      return importer.unsupported(
          op, llvm::formatv("an attribution of type {0}", memory.getType()));

  auto describe = [&](mlir::BlockArgument memory, Allocation::Kind kind) {
    auto result = importer.describeAllocation(
        op, mlir::cast<mlir::MemRefType>(memory.getType()), {}, kind);
    result.first.alignment =
        alignmentOf(op, memory).value_or(result.first.alignment);
    result.first.name = nameOf(memory, importer.options.text);
    return result;
  };
  Items attributions;
  for (const mlir::BlockArgument memory : op.getWorkgroupAttributions()) {
    auto [allocation, item] = describe(memory, Allocation::Kind::Workgroup);
    region.workgroupMemory.push_back(allocation);
    attributions.push_back(item);
  }
  const llvm::SaveAndRestore<std::optional<LaunchIds>> inside(importer.launch,
                                                              ids);
  importer.emitFork(std::move(region), [&] {
    b.emit(Opcode::EnterScope);
    for (const mlir::BlockArgument memory : op.getPrivateAttributions()) {
      auto [allocation, item] = describe(memory, Allocation::Kind::Stack);
      b.emitWith(Opcode::Allocate, importer.program.allocations, allocation);
      attributions.push_back(item);
    }
    body(attributions);
    b.emit(Opcode::LeaveScope);
    return Regs{};
  });
}

Item Importer::shareInBlock(mlir::Operation *op, mlir::Operation *key,
                            mlir::MemRefType type) {
  if (!launch || launch->depth != parallelDepth || !type.hasStaticShape()) {
    unsupported(op, "workgroup memory that has a dynamic size, or that is a "
                    "global outside a launch, or is allocated in a parallel "
                    "loop inside one");
    return fresh(type);
  }
  const auto [slot, isNew] = sharedInBlocks.try_emplace({launch->region, key});
  if (!isNew && key != op)
    return slot->second;
  auto [allocation, item] =
      describeAllocation(key, type, {}, Allocation::Kind::Workgroup);
  program.parallels[launch->region].workgroupMemory.push_back(allocation);
  if (key == op)
    program.assumes.emplace_back(
        "workgroup memory that is allocated inside a launch is one buffer for "
        "each block, as if it were an attribution");
  return slot->second = item;
}

Item Importer::shareDynamically(mlir::Operation *op,
                                mlir::memref::GlobalOp global) {
  Item item = fresh(global.getType());
  if (!launch || launch->depth != parallelDepth || !launch->dynamicBytes ||
      !item.view) {
    unsupported(op, "dynamic shared memory whose size no launch gives");
    return item;
  }
  // All such globals are the same bytes.
  if (!launch->dynamicObject) {
    launch->dynamicObject = b.newReg();
    program.parallels[launch->region].workgroupMemory.push_back(
        {Allocation::Kind::Workgroup, *launch->dynamicObject,
         *launch->dynamicBytes, ScalarType{8},
         std::max(clampAlignment(global.getAlignment().value_or(1)),
                  kDefaultAlignment),
         nameOf(global, options.text)});
    program.punsAllocations = true;
  }
  item.view->object = *launch->dynamicObject;
  item.view->base = b.index(0);
  item.view->isInside = false;
  return item;
}

void Importer::requireKnownSizes(mlir::Operation *function) {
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

void Importer::launchKernel(gpu::GPUFuncOp kernel, const Items &arguments,
                            Sizes gridSize, Sizes blockSize,
                            std::optional<Reg> dynamicBytes) {
  emitLaunch(*this, kernel, gridSize, blockSize, dynamicBytes,
             [&](const Items &attributions) {
               Items all = arguments;
               all.append(attributions);
               inlineBody(kernel, all);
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
  return !importer.failure;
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
               const LaunchIds ids = importer.launch.value_or(LaunchIds{});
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
  importer.launchKernel(kernel, importer.get(op.getKernelOperands()), grid,
                        block, dynamicBytesOf(importer, op));
}

/// `value(builder, ids, dimension)` is an id, or a size if `isSize`.
template <typename OpT, typename Function>
static void addId(OpTable &table, bool isSize, Function value) {
  table.add<OpT>([=](Importer &importer, OpT op) {
    if (!importer.launch)
      return importer.unsupported(op, "a thread id or size outside any launch");
    Builder &b = importer.b;
    const Reg result =
        value(b, *importer.launch, static_cast<size_t>(op.getDimension()));
    if (const std::optional<llvm::APInt> bound = op.getUpperBound())
      b.faultIf(b.less(b.index(bound->getSExtValue() - !isSize), result),
                FaultKind::FalseLaunchSize);
    importer.set(op, result);
  });
}

void oracle::addGpuOps(OpTable &table) {
  using Ids = const LaunchIds &;
  addId<gpu::BlockIdOp>(table, false, [](Builder &, Ids ids, size_t dim) {
    return ids.blockId[dim];
  });
  addId<gpu::ThreadIdOp>(table, false, [](Builder &, Ids ids, size_t dim) {
    return ids.threadId[dim];
  });
  addId<gpu::GridDimOp>(table, true, [](Builder &, Ids ids, size_t dim) {
    return ids.gridSize[dim];
  });
  addId<gpu::BlockDimOp>(table, true, [](Builder &, Ids ids, size_t dim) {
    return ids.blockSize[dim];
  });
  addId<gpu::GlobalIdOp>(table, false, [](Builder &b, Ids ids, size_t dim) {
    return b.add(b.mul(ids.blockId[dim], ids.blockSize[dim]),
                 ids.threadId[dim]);
  });
  table.add<gpu::LaunchOp>(importLaunch);
  table.add<gpu::LaunchFuncOp>(importLaunchFunc);
  table.add<gpu::BarrierOp>([](Importer &importer, gpu::BarrierOp op) {
    if (!importer.mayHaveBarriers)
      return importer.unsupported(
          op, "a barrier outside any launch, or inside a parallel loop");
    importer.b.emit(Opcode::Barrier);
  });
  table.addTerminators<gpu::TerminatorOp, gpu::ReturnOp>();
}
