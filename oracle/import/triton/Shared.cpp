#include "oracle/import/triton/Shared.h"

#include "ir/triton/Launch.h"
#include "oracle/import/core/Walks.h"
#include "oracle/import/triton/Pointers.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::oracle::tt;
using mlir::Value;

namespace {

constexpr llvm::StringLiteral kOffsetAttr = "allocation.offset",
                              kBytesAttr = "ttg.shared";

struct SharedMemory {
  triton::FuncOp kernel;
  bool hasBarriers = false;
  /// All of it, once its buffers have offsets.
  std::optional<View> arena;
  /// How many asynchronous dots have started, how many each warp has awaited,
  /// and how many are known to be over in all warps.
  std::optional<View> dotsStarted, dotsAwaited, dotsEnded;
};

} // namespace

static bool isNamed(mlir::Operation *op, llvm::StringRef name) {
  return op->getName().getStringRef() == name;
}

static bool contains(mlir::Operation *root, llvm::StringRef name) {
  return hasOp(*root, [&](mlir::Operation *op) { return isNamed(op, name); });
}

/// A module that does not say so shows it by its offsets and a barrier.
static bool hasBarriers(mlir::ModuleOp module) {
  if (auto stated =
          module->getAttrOfType<mlir::BoolAttr>(triton::kBarriersAttr))
    return stated.getValue();
  return module->hasAttr(kBytesAttr) && contains(module, "ttg.local_barrier");
}

static Reg readCount(Builder &b, const View &counter) {
  return b.lane(b.read(counter), b.index(0));
}

static void writeCount(Builder &b, const View &counter, Reg count) {
  b.write(b.list({kIndexWidth}, counter.sizes, {count}), counter);
}

void tt::prepareSharedMemory(Importer &importer, triton::FuncOp kernel) {
  Builder &b = importer.b;
  auto module = kernel->getParentOfType<mlir::ModuleOp>();
  auto &shared = importer.state<SharedMemory>();
  shared.kernel = kernel;
  shared.hasBarriers =
      hasBarriers(module) ||
      (importer.options.isTarget && hasBarriers(importer.options.counterpart));
  if (const int64_t bytes = numberOf(module, kBytesAttr).value_or(0);
      bytes > 0) {
    const View arena = b.denseView(b.newScalar(), {8}, {b.index(bytes)});
    b.append(
        ops::Allocate{{Allocation::Kind::Stack, arena.object, b.index(bytes),
                       arena.element, kDefaultAlignment, "shared memory"}});
    shared.arena = arena;
  }
  if (contains(module, "ttng.warp_group_dot"))
    for (std::optional<View> *counter :
         {&shared.dotsStarted, &shared.dotsAwaited, &shared.dotsEnded})
      writeCount(b,
                 counter->emplace(b.allocate({kIndexWidth}, {b.index(1)},
                                             Allocation::Kind::Stack)),
                 b.index(0));
}

static void endAwaitedDots(Importer &importer) {
  Builder &b = importer.b;
  const auto &shared = importer.state<SharedMemory>();
  if (!shared.dotsStarted || !shared.dotsAwaited || !shared.dotsEnded)
    return;
  const Reg first = readCount(b, *shared.dotsEnded),
            end = readCount(b, *shared.dotsAwaited);
  b.branch(
      b.less(first, end),
      [&] {
        b.loops(b.sub(end, first), [&](Point step) {
          b.waitFor(
              {shared.dotsStarted->object, b.add(first, step[0]), b.index(1)});
        });
        writeCount(b, *shared.dotsEnded, end);
        return Regs{};
      },
      [] { return Regs{}; });
}

void tt::finishSharedMemory(Importer &importer) { endAwaitedDots(importer); }

static void fence(Importer &importer) {
  endAwaitedDots(importer);
  importer.b.emit(Opcode::Fence);
}

static void access(Importer &importer, llvm::function_ref<void()> body) {
  Builder &b = importer.b;
  if (!importer.state<SharedMemory>().hasBarriers)
    return body();
  b.emit(Opcode::BeginAccess, {}, /*detail=*/1);
  body();
  b.append(ops::Simple{Opcode::EndAccess, {}, b.newToken()});
}

/// The view of a `!ttg.memdesc`, if `value` is one with the cells of `tile`.
static std::optional<View> viewFor(Importer &importer, mlir::Operation *op,
                                   Value value, Value tile = nullptr) {
  std::optional<View> view = value && triton::sharedCellsOf(value.getType())
                                 ? importer.get(value).view
                                 : std::nullopt;
  if (!require(importer, op,
               view && (!tile || shapeOf(tile) == shapeOf(value)) &&
                   (!tile || triton::pointeeOf(tile.getType()) ||
                    elementOf(tile.getType()) == view->element)) ||
      !view)
    return std::nullopt;
  view->isShared = true;
  return view;
}

static Reg readShared(Importer &importer, const View &view) {
  Reg tile{};
  access(importer, [&] { tile = importer.b.read(view); });
  return tile;
}

/// Where `op` has its memory, if it has been given an offset.
static std::optional<View> placeOf(Importer &importer, mlir::Operation *op,
                                   ScalarType element, const Regs &sizes) {
  const auto &shared = importer.state<SharedMemory>();
  const std::optional<int64_t> offset = numberOf(op, kOffsetAttr);
  if (!offset || !require(importer, op, shared.arena.has_value()) ||
      !shared.arena)
    return std::nullopt;
  if (op->getParentOfType<triton::FuncOp>() != shared.kernel)
    importer.unsupported(op, "shared memory with an offset in a function that "
                             "is not inlined");
  View view = importer.b.denseView(shared.arena->object, element, sizes);
  view.base = importer.b.index(*offset);
  view.isInside = false;
  view.isShared = true;
  return view;
}

static void barrier(Importer &importer) {
  Builder &b = importer.b;
  fence(importer);
  // A new node of the order shows that a barrier lies between two accesses.
  b.emit(Opcode::BeginAccess);
  b.emit(Opcode::EndAccess);
}

void tt::useScratch(Importer &importer, mlir::Operation *op) {
  Builder &b = importer.b;
  const std::optional<View> first = placeOf(importer, op, {8}, {b.index(1)});
  if (!first)
    return;
  importer.assume("an op that exchanges lanes through shared memory touches "
                  "just the byte at its offset, and has a barrier of its own");
  access(importer, [&] { b.write(b.poisonTile({8}, first->sizes), *first); });
  fence(importer);
  readShared(importer, *first);
}

static void importAlloc(Importer &importer, mlir::Operation *op) {
  Builder &b = importer.b;
  const Value result = op->getResult(0);
  const mlir::RankedTensorType cells = triton::sharedCellsOf(result.getType());
  if (!require(importer, op, cells != nullptr))
    return;
  const Regs sizes = b.indices(cells.getShape());
  const std::optional<View> placed =
      placeOf(importer, op, elementOf(cells), sizes);
  importer.set(result, {placed ? *placed
                               : b.allocate(elementOf(cells), sizes,
                                            Allocation::Kind::Heap),
                        /*isInjective=*/true});
  if (op->getNumOperands() != 0)
    if (const auto view = viewFor(importer, op, result, op->getOperand(0)))
      access(importer,
             [&] { b.write(importer.scalar(op->getOperand(0)), *view); });
}

/// The result starts at `offsets`, and has the last dimensions of the operand.
static void importPart(Importer &importer, mlir::Operation *op,
                       const Regs &offsets) {
  Builder &b = importer.b;
  const llvm::ArrayRef<int64_t> shape = shapeOf(op->getResult(0));
  std::optional<View> view = viewFor(importer, op, op->getOperand(0));
  if (!view || !require(importer, op,
                        offsets.size() == view->sizes.size() &&
                            shape.size() <= offsets.size()))
    return;
  Window window{{}, {}, b.indices(shape), Regs(shape.size(), b.index(1))};
  const size_t dropped = offsets.size() - shape.size();
  for (auto [dim, given, size] : llvm::enumerate(offsets, view->sizes)) {
    const Reg offset = b.resize(given, b.widthOf(given), kIndexWidth, Op::SExt),
              own = b.index(dim < dropped ? 1 : shape[dim - dropped]);
    view->object =
        b.poisonIf(view->object, b.either(b.less(offset, b.index(0)),
                                          b.less(b.sub(size, own), offset)));
    window.offsets.push_back(offset);
    if (dim >= dropped)
      window.dims.push_back(dim);
  }
  importer.set(op->getResult(0),
               {b.windowOf(*view, window), /*isInjective=*/true});
}

bool tt::isTransposition(mlir::Operation *op) {
  const llvm::ArrayRef<int32_t> order = numbersOf(op, "order");
  const llvm::ArrayRef<int64_t> from = shapeOf(op->getOperand(0));
  return std::ranges::is_permutation(
             order, llvm::to_vector(llvm::seq<int32_t>(std::ssize(from)))) &&
         std::ranges::equal(order, shapeOf(op->getResult(0)), {},
                            [&](int32_t dim) { return from[dim]; });
}

static void addViews(Registry &registry) {
  add(registry, "ttg.memdesc_index", {2},
      [](Importer &importer, mlir::Operation *op) {
        Regs offsets(shapeOf(op->getResult(0)).size() + 1, importer.b.index(0));
        offsets.front() = importer.scalar(op->getOperand(1));
        importPart(importer, op, offsets);
      });
  add(registry, "ttg.memdesc_subview", {1, Arity::kAny},
      [](Importer &importer, mlir::Operation *op) {
        importPart(importer, op,
                   importer.scalars(op->getOperands().drop_front()));
      });
  add(registry, "ttg.memdesc_subslice", {1},
      [](Importer &importer, mlir::Operation *op) {
        importPart(importer, op,
                   importer.b.indices(
                       llvm::to_vector_of<int64_t>(numbersOf(op, "offsets"))));
      });
  add(registry, "ttg.memdesc_trans", {1},
      [](Importer &importer, mlir::Operation *op) {
        Builder &b = importer.b;
        const std::optional<View> view =
            viewFor(importer, op, op->getOperand(0));
        if (view && require(importer, op, isTransposition(op)))
          importer.set(
              op->getResult(0),
              {b.windowOf(*view, {{},
                                  llvm::to_vector_of<unsigned, 4>(
                                      numbersOf(op, "order")),
                                  b.indices(shapeOf(op->getResult(0))),
                                  Regs(view->sizes.size(), b.index(1))}),
               /*isInjective=*/true});
      });
}

static void giveToken(Importer &importer, mlir::Operation *op) {
  importer.set(op->getResults(), {importer.b.truth(false)});
}

static void importCopy(Importer &importer, mlir::Operation *op) {
  const auto in = segmentsOf(op, 4);
  const std::optional<Access> from =
      accessThrough(importer, op, in[0], in[2], in[3]);
  const std::optional<View> to = viewFor(importer, op, in[1], in[0]);
  if (numberOf(op, "isVolatile").value_or(0) != 0)
    return importer.unsupported(op, "a volatile load");
  if (from && to && require(importer, op, from->element == to->element))
    importer.b.start(Completion::ByGroup,
                     [&] { importer.b.write(load(importer, *from), *to); });
  giveToken(importer, op);
}

static bool actsAsBarrier(mlir::Operation *op) {
  return isNamed(op, "ttg.local_barrier") || isNamed(op, "gpu.barrier") ||
         (op->hasAttr(kOffsetAttr) && !isNamed(op, "ttg.local_alloc"));
}

/// A thread waits only for its own part of a copy. So once barriers count, the
/// wait takes effect at the next of those.
static void importWait(Importer &importer, mlir::Operation *op) {
  Builder &b = importer.b;
  int64_t left = numberOf(op, "num").value_or(-1);
  giveToken(importer, op);
  mlir::Operation *next = op->getNextNode();
  if (!require(importer, op, left >= 0 && next != nullptr))
    return;
  if (importer.state<SharedMemory>().hasBarriers) {
    for (; !actsAsBarrier(next) && next->getNextNode() &&
           next->getNumRegions() == 0 && !isNamed(next, "tt.call");
         next = next->getNextNode())
      left += int64_t{isNamed(next, "ttg.async_commit_group")};
    if (!actsAsBarrier(next) && !isNamed(next, "tt.return"))
      importer.kernel.obstacle = {b.site.location,
                                  "no barrier follows this wait in its block"};
    // An op with a barrier of its own writes before that.
    if (next->hasAttr(kOffsetAttr) && next->getNextNode())
      next = next->getNextNode();
  }
  importer.doBefore(next, [&b, left] { b.emit(Opcode::WaitGroups, {}, left); });
}

/// An asynchronous dot goes on reading until it is awaited. Each has its number
/// for a tag.
Regs tt::readForDot(Importer &importer, mlir::Operation *op) {
  Builder &b = importer.b;
  Regs factors;
  llvm::SmallVector<View, 2> views;
  for (const Value operand : op->getOperands().take_front(2)) {
    const std::optional<View> view = importer.get(operand).view;
    if (view)
      views.push_back(*view);
    factors.push_back(view ? readShared(importer, *view)
                           : importer.scalar(operand));
  }
  const std::optional<View> &started =
      importer.state<SharedMemory>().dotsStarted;
  if (numberOf(op, "isAsync") != 1 || !started)
    return factors;
  importer.assume("the result of an asynchronous dot is used only after its "
                  "wait, and no ttng.fence_async_shared is missing");
  const Reg number = readCount(b, *started);
  writeCount(b, *started, b.add(number, b.index(1)));
  b.start(Completion::ByTag,
          [&] {
            for (const View &view : views)
              b.read(view);
          },
          {}, {started->object, number, b.index(1)});
  return factors;
}

static void importDotWait(Importer &importer, mlir::Operation *op) {
  Builder &b = importer.b;
  const auto &shared = importer.state<SharedMemory>();
  const int64_t left = numberOf(op, "pendings").value_or(-1);
  if (!require(importer, op,
               left >= 0 &&
                   llvm::equal(op->getOperandTypes(), op->getResultTypes())))
    return;
  importer.set(op->getResults(), importer.get(op->getOperands()));
  if (!shared.dotsStarted || !shared.dotsAwaited)
    return;
  writeCount(b, *shared.dotsAwaited,
             b.max(readCount(b, *shared.dotsAwaited),
                   b.sub(readCount(b, *shared.dotsStarted), b.index(left))));
  // Other warps may still be reading, up to the next barrier.
  if (!shared.hasBarriers)
    endAwaitedDots(importer);
}

void tt::addSharedMemory(Registry &registry) {
  constexpr unsigned kAny = Arity::kAny;
  add(registry, "ttg.local_alloc", {0, 1}, importAlloc);
  add(registry, "ttg.local_dealloc", {1, 1, 0},
      [](Importer &importer, mlir::Operation *op) {
        // With offsets, only the next buffer in its place ends it.
        if (const auto view = viewFor(importer, op, op->getOperand(0));
            view && !importer.state<SharedMemory>().arena)
          importer.b.emit(Opcode::Free, view->object);
      });
  add(registry, "ttg.local_load", {1, 2},
      [](Importer &importer, mlir::Operation *op) {
        if (const auto view =
                viewFor(importer, op, op->getOperand(0), op->getResult(0)))
          importer.set(op->getResult(0), readShared(importer, *view));
      });
  add(registry, "ttg.local_store", {2, 2, 0},
      [](Importer &importer, mlir::Operation *op) {
        if (const auto view =
                viewFor(importer, op, op->getOperand(1), op->getOperand(0)))
          access(importer, [&] {
            importer.b.write(importer.scalar(op->getOperand(0)), *view);
          });
      });
  addViews(registry);
  add(registry, "ttg.async_copy_global_to_local", {2, 4}, importCopy);
  add(registry, "ttg.async_commit_group", {0, kAny},
      [](Importer &importer, mlir::Operation *op) {
        importer.b.emit(Opcode::CommitGroup);
        giveToken(importer, op);
      });
  add(registry, "ttg.async_wait", {0, kAny}, importWait);
  add(registry, "ttng.warp_group_dot_wait", {0, kAny, kAny}, importDotWait);
  add(registry, "ttng.fence_async_shared", {0, 0, 0},
      [](Importer &, mlir::Operation *) {});
  add(registry, "ttg.local_barrier", {0, 0, 0},
      [](Importer &importer, mlir::Operation *) { barrier(importer); });
  intercept(registry, "gpu.barrier", [](Importer &importer, mlir::Operation *) {
    barrier(importer);
    return true;
  });
}
