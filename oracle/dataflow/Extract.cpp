// The program is lowered once more with no tile unrolled, and then read once
// from top to bottom. A value that a loop carries is kept in a cell of its own,
// so that one analysis follows both those and memory.
#include "oracle/dataflow/Extract.h"

#include "oracle/kernel/Lower.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;
using isl::pw_aff;
using Item = memproof::oracle::dataflow::Value;

namespace {

class Extractor {
public:
  Extractor(Frame &frame, const Program &program, const Summary &summary,
            Graph &graph)
      : program(program), b(graph, summary), boundary(frame, b, buffers),
        regs(program.registerCount), isConstant(program.registerCount) {
    for (const ConstantReg &constant : program.constants) {
      Item &value = at(constant.reg);
      value = Item::ofBits(b.ctx(), constant.width, constant.bits);
      if (constant.isPoison)
        value.poison = b.instances;
      isConstant[static_cast<uint32_t>(constant.reg)] = true;
    }
    boundary.enter(program, summary, [&](Reg reg, Item value) {
      if (!isConstant[static_cast<uint32_t>(reg)])
        at(reg) = std::move(value);
    });
  }

  void run(const Program &source, LocationId exit) {
    readUntil(program.code.size() - 1);
    b.location = exit;
    boundary.leave();
    for (auto [result, original] : llvm::zip(program.results, source.results)) {
      for (const Reg reg : result.scalars)
        boundary.giveScalar(get(reg));
      if (result.view)
        boundary.giveCells(result, layoutOf(*result.view), original.isTensor);
    }
  }

private:
  Item &at(Reg reg) { return regs[static_cast<uint32_t>(reg)]; }
  Item get(Reg reg) { return at(reg).deepened(b.depth()); }
  const Node *nodeOf(Reg reg) { return b.nodeOf(get(reg)); }

  Layout layoutOf(const View &view) {
    Layout layout{get(view.object), get(view.base), get(view.offset), {}, {},
                  view.element};
    for (auto [size, stride] : llvm::zip(view.sizes, view.strides)) {
      layout.sizes.push_back(get(size));
      layout.strides.push_back(get(stride));
    }
    return layout;
  }

  void readUntil(size_t end) {
    while (pc < end) {
      const Instruction &instruction = program.code[pc++];
      b.location = instruction.location;
      read(instruction);
    }
  }

  void read(const Instruction &instruction) {
    const uint32_t detail = instruction.detail;
    switch (instruction.code) {
    case Opcode::Compute:
    case Opcode::Select:
    case Opcode::PoisonIf:
    case Opcode::Inherit:
    case Opcode::UnspecifiedIf:
    case Opcode::Approximate:
    case Opcode::OverflowIf:
    case Opcode::IsPoison:
      at(instruction.dst) = evaluate(instruction);
      return;
    case Opcode::Move:
    case Opcode::Refine:
      if (instruction.dst != Reg{})
        at(instruction.dst) = at(instruction.a);
      return;
    case Opcode::FaultIf:
      return b.faultAt(b.truthOf(get(instruction.a), "a check"));
    case Opcode::ExcludeIf:
      return b.note(b.graph.excluded, definedTruth(instruction.a));
    case Opcode::AmbiguousIf:
      return b.note(b.graph.ambiguous
                        .try_emplace(Ambiguity(detail),
                                     isl::set::empty(b.graph.inputs.space()))
                        .first->second,
                    definedTruth(instruction.a));
    case Opcode::Assert:
      return b.note(b.graph.diverted,
                    b.truthOf(get(instruction.a), "an assertion").complement());
    case Opcode::Load:
    case Opcode::Store:
      return access(instruction, program.cells[detail]);
    case Opcode::Copy:
      return copy(program.copies[detail]);
    case Opcode::Allocate:
      return allocate(program.allocations[detail]);
    case Opcode::Free:
      return free(instruction);
    case Opcode::EnterScope:
      return scopes.push_back(buffers.size());
    case Opcode::LeaveScope:
      for (Buffer &buffer : llvm::drop_begin(buffers, scopes.pop_back_val()))
        buffer.isLive &= buffer.kind != Allocation::Kind::Stack;
      return;
    case Opcode::If:
      return branch(instruction);
    case Opcode::For:
      return loop(instruction, program.loops[detail]);
    case Opcode::Fork:
      return fork(instruction, program.parallels[detail]);
    case Opcode::Barrier:
      return barrier();
    case Opcode::BeginAccess:
      if (detail != 0)
        b.giveUp("a token");
      b.firstLane = b.levels.size();
      laneAccesses = 0;
      return;
    case Opcode::EndAccess:
      b.firstLane.reset();
      return;
    case Opcode::Fence:
      return;
    case Opcode::Atomic:
      b.giveUp("an atomic");
    case Opcode::Call:
      b.giveUp("an external call");
    case Opcode::While:
      b.giveUp("a while loop, or unstructured control flow");
    default:
      b.giveUp("a token, an address, or a promise about aliases");
    }
  }

  /// Where a condition holds and is not poison.
  isl::set definedTruth(Reg reg) {
    Item condition = get(reg);
    const std::optional<isl::set> poison = std::exchange(condition.poison, {});
    const isl::set holds = b.truthOf(condition, "a check");
    return poison ? holds.subtract(*poison) : holds;
  }

  std::optional<Item> evaluateAffine(const Instruction &instruction) {
    const Item x = get(instruction.a), y = get(instruction.b);
    switch (instruction.code) {
    case Opcode::Compute:
      return compute(instruction.operation, x, y, b.instances);
    case Opcode::Select:
      if (!x.truth)
        return std::nullopt;
      if (const auto chosen = choose(*x.truth, y, get(instruction.c)))
        return chosen->poisonedAt(x.poison);
      return poisoned({.data = b.choice(*x.truth, nodeOf(instruction.b),
                                        nodeOf(instruction.c))},
                      x.poison);
    case Opcode::PoisonIf:
      if (!y.truth)
        return std::nullopt;
      return poisoned(poisoned(x, y.truth), y.poison);
    case Opcode::Inherit:
      return y.data ? std::nullopt : std::optional(poisoned(x, y.poison));
    case Opcode::OverflowIf:
      return withoutOverflow(x, definedTruth(instruction.b));
    case Opcode::IsPoison:
      // No function of data may tell poison, or less poison could be wrong.
      if (x.data)
        b.giveUp("an op on data that can be undefined");
      return Item{.truth =
                      x.poison.value_or(isl::set::empty(b.instances.space()))};
    default:
      return std::nullopt;
    }
  }

  Item poisoned(Item value, const std::optional<isl::set> &where) {
    if (!where || where->intersect(b.instances).is_empty())
      return value;
    if (!value.data)
      return value.poisonedAt(where);
    return {.data = b.choice(*where, &b.add(Node::Kind::Poison), value.data)};
  }

  /// No input on which it overflows is compared, so it need not wrap.
  Item withoutOverflow(Item value, const isl::set &overflows) {
    b.note(b.graph.overflowing, overflows);
    if (value.unwrapped && !value.poison &&
        value.unwrapped->wraps.intersect(b.instances).is_subset(overflows))
      return {.number = value.unwrapped->number};
    return value;
  }

  Item evaluate(const Instruction &instruction) {
    Item result = evaluateAffine(instruction).value_or(Item{});
    if (result.isAffine() || result.buffer || result.data)
      return result;
    const Operation &op = instruction.operation;
    const std::vector operands{nodeOf(instruction.a), nodeOf(instruction.b),
                               nodeOf(instruction.c)};
    Node &node = b.add(Node::Kind::Function);
    node.label = llvm::formatv(
        "{0} {1} {2} {3} {4} {5} {6} {7}", static_cast<int>(instruction.code),
        instruction.detail, static_cast<int>(op.op), op.width, op.operandWidth,
        op.detail, static_cast<int>(op.format),
        static_cast<int>(op.operandFormat));
    node.operands = operands;
    node.isCommutative =
        instruction.code == Opcode::Compute && isCommutative(op.op);
    node.onlyAddsPoison = instruction.code == Opcode::PoisonIf ||
                          instruction.code == Opcode::Inherit;
    if (instruction.code == Opcode::PoisonIf && !b.graph.poisonSource)
      b.graph.poisonSource = b.location;
    // The node covers its poison, but a sum without wrapping would not.
    return {.data = &node,
            .unwrapped = result.poison ? std::nullopt : result.unwrapped};
  }

  /// Only the lanes of one instruction are compared for races.
  bool countLanes(const View &view) {
    if (!view.isTile && b.firstLane && ++laneAccesses > 1)
      b.giveUp("an access whose lanes are written out");
    return !view.isTile;
  }

  void access(const Instruction &instruction, const CellRef &cell) {
    if (cell.isMark || cell.alignment > cell.view.element.bytes())
      b.giveUp(cell.isMark ? "a tensor that lies in a buffer"
                           : "an access with an alignment");
    Item given = get(cell.mask);
    // Where that is undefined, the importer has said so.
    if (const std::optional<isl::set> poison = std::exchange(given.poison, {}))
      b.note(b.graph.astray, *poison);
    const isl::set mask = b.truthOf(given, "a mask");
    const Node *loaded = nullptr;
    {
      const llvm::SaveAndRestore masked(b.instances,
                                        b.instances.intersect(mask));
      const auto indices = llvm::map_to_vector(cell.indices, [&](Reg index) {
        return b.numberOf(get(index), "a subscript");
      });
      const bool hasLanes = countLanes(cell.view);
      if (instruction.code == Opcode::Store)
        return store(b, layoutOf(cell.view), indices, nodeOf(instruction.a),
                     hasLanes);
      loaded = load(b, layoutOf(cell.view), indices, hasLanes);
    }
    at(instruction.dst) = poisoned({.data = loaded}, mask.complement());
  }

  void copy(const Copy &op) {
    const Layout from = layoutOf(op.from), to = layoutOf(op.to);
    if (op.role != Copy::Role::Plain || b.firstLane)
      b.giveUp("a copy that bufferization gives a meaning of its own");
    if (from.object.buffer && to.object.buffer &&
        from.object.buffer->object == to.object.buffer->object)
      b.giveUp("a copy between views that may overlap");
    for (auto [x, y] : llvm::zip(from.sizes, to.sizes)) {
      const pw_aff size = b.numberOf(x, "a size");
      b.faultAt(size.ne_set(b.numberOf(y, "a size"))
                    .unite(size.lt_set(b.constant(0))));
    }
    const llvm::SaveAndRestore instances(b.instances);
    const llvm::SaveAndRestore levels(b.levels);
    const std::vector<pw_aff> indices = enterCells(b, from);
    store(b, deepened(to, b.depth()), indices,
          load(b, deepened(from, b.depth()), indices, false), false);
  }

  void allocate(const Allocation &allocation) {
    Buffer &buffer = buffers.emplace_back(Buffer{
        &b.graph.objects.emplace_back(), b.instances, allocation.element});
    buffer.bytes = get(allocation.bytes);
    buffer.kind = allocation.kind;
    at(allocation.object) = {.buffer = &buffer};
  }

  void free(const Instruction &instruction) {
    const Item name = get(instruction.a);
    Buffer *buffer = name.buffer;
    if (!buffer || !buffer->isLive ||
        buffer->kind != (instruction.detail != 0 ? Allocation::Kind::Value
                                                 : Allocation::Kind::Heap) ||
        depthOf(buffer->scope) != b.depth())
      b.giveUp("a free that does not stand beside its allocation");
    if (name.poison)
      b.faultAt(*name.poison);
    buffer->isLive = false;
  }

  void branch(const Instruction &instruction) {
    const isl::set condition = b.truthOf(get(instruction.a), "a condition");
    const size_t middle = instruction.jump - 1, end = program.code[middle].jump;
    const llvm::SaveAndRestore noBarrier(firstThread, std::optional<size_t>());
    const isl::set all = b.instances;
    b.instances = all.intersect(condition).coalesce();
    readUntil(middle);
    b.instances = all.subtract(condition).coalesce();
    // The second arm ends in a Merge for each result, and then maybe a Move
    // that only carries a weight.
    size_t merges = end;
    for (size_t back = end; back > middle + 1; --back) {
      const Instruction &last = program.code[back - 1];
      if (last.code == Opcode::Merge)
        merges = back - 1;
      else if (last.code != Opcode::Move || last.dst != Reg{})
        break;
    }
    ++pc;
    readUntil(merges);
    b.instances = all;
    for (; pc <= end; ++pc)
      if (const Instruction &merge = program.code[pc];
          merge.code == Opcode::Merge) {
        const std::optional<Item> chosen =
            choose(condition, get(merge.dst), get(merge.a));
        at(merge.dst) =
            chosen ? *chosen
                   : Item{.data = b.choice(condition, nodeOf(merge.dst),
                                           nodeOf(merge.a))};
      }
  }

  struct Bounds {
    Item lower, upper;
    int64_t step;
  };

  Bounds boundsOf(const Range &range) {
    const std::optional<int64_t> step = get(range.step).constant();
    if (!step || *step <= 0 || range.width == 1)
      b.giveUp("a loop whose step is not a positive constant");
    const Bounds bounds{get(range.lower), get(range.upper), *step};
    const pw_aff lower = b.numberOf(bounds.lower, "a loop bound"),
                 upper = b.numberOf(bounds.upper, "a loop bound");
    if (range.isUnsigned)
      b.note(b.graph.diverted, lower.min(upper).lt_set(b.constant(0)));
    return bounds;
  }

  void enter(const Range &range, LoopId id, const Bounds &bounds,
             bool isParallel) {
    const pw_aff lower = deepen(*bounds.lower.number, b.depth()),
                 upper = deepen(*bounds.upper.number, b.depth());
    if (program.repetitions[static_cast<uint32_t>(id)].kind ==
        Repetition::Kind::For)
      b.note(b.graph.repeating, lower.add_constant(bounds.step).lt_set(upper));
    at(range.counter) = {
        b.enterLoop(bounds.lower, bounds.upper, bounds.step, isParallel)};
  }

  void loop(const Instruction &instruction, const Loop &op) {
    const Bounds bounds = boundsOf(op.range);
    const unsigned depth = b.depth();
    auto ownCell = [&] { return outerPart(b.instances, depth); };
    // Null for a buffer, and for whatever else the loop hands on as it is.
    llvm::SmallVector<Object *> cells;
    for (auto [carried, yielded] : llvm::zip(op.carried, op.yielded)) {
      cells.push_back(carried == yielded || at(carried).buffer
                          ? nullptr
                          : &b.graph.objects.emplace_back());
      if (cells.back())
        b.write(*cells.back(), ownCell(), nodeOf(carried));
    }
    {
      const llvm::SaveAndRestore instances(b.instances);
      const llvm::SaveAndRestore levels(b.levels);
      const llvm::SaveAndRestore noBarrier(firstThread,
                                           std::optional<size_t>());
      enter(op.range, op.id, bounds, /*isParallel=*/false);
      for (auto [carried, cell] : llvm::zip(op.carried, cells))
        if (cell)
          at(carried) = {.data = b.read(*cell, ownCell())};
      readUntil(instruction.jump - 1);
      for (auto [carried, yielded, cell] :
           llvm::zip(op.carried, op.yielded, cells))
        if (cell)
          b.write(*cell, ownCell(), nodeOf(yielded));
        else if (carried != yielded &&
                 (at(yielded).buffer != at(carried).buffer ||
                  at(yielded).poison || at(carried).poison))
          b.giveUp("a loop that hands on another buffer than it was given");
    }
    pc = instruction.jump;
    for (auto [result, carried, cell] :
         llvm::zip(op.results, op.carried, cells))
      at(result) = cell ? Item{.data = b.read(*cell, ownCell())} : at(carried);
  }

  void fork(const Instruction &instruction, const ParallelRegion &op) {
    if (!op.incoming.empty())
      b.giveUp("a parallel reduction");
    const auto ranges =
        llvm::to_vector(llvm::concat<const Range>(op.blocks, op.threads));
    const auto bounds = llvm::map_to_vector<0>(
        ranges, [&](const Range &range) { return boundsOf(range); });
    const llvm::SaveAndRestore instances(b.instances);
    const llvm::SaveAndRestore levels(b.levels);
    const llvm::SaveAndRestore barriers(firstThread, std::optional<size_t>());
    auto enterRanges = [&](size_t from, size_t to) {
      for (size_t dim = from; dim < to; ++dim)
        enter(ranges[dim], op.loops[dim], bounds[dim], /*isParallel=*/true);
    };
    enterRanges(0, op.blocks.size());
    for (const Allocation &allocation : op.workgroupMemory)
      allocate(allocation);
    if (op.isLaunch)
      firstThread = b.levels.size();
    enterRanges(op.blocks.size(), ranges.size());
    readUntil(instruction.jump - 1);
    pc = instruction.jump;
  }

  /// All threads of the block end one loop over the threads, and start another.
  void barrier() {
    if (!firstThread)
      b.giveUp("a barrier within a loop or a branch");
    for (Level &level : llvm::drop_begin(b.levels, *firstThread))
      level.position = b.nextPosition();
  }

  const Program &program;
  Builder b;
  std::deque<Buffer> buffers;
  Boundary boundary;
  std::vector<Item> regs;
  std::vector<bool> isConstant;
  size_t pc = 0;
  /// The number of buffers at the start of each open scope.
  llvm::SmallVector<size_t> scopes;
  /// Among the levels, if this stands directly in the body of a launch.
  std::optional<size_t> firstThread;
  unsigned laneAccesses = 0;
};

} // namespace

std::unique_ptr<Graph> dataflow::extract(Frame &frame, const Program &program,
                                         const Program &source) {
  constexpr size_t kMostInstructions = 1 << 13;
  const std::optional<Program> loops = lowerToLoops(*program.kernel);
  if (!loops || loops->code.size() > kMostInstructions)
    throw Obstacle{"a kernel of more than " +
                   std::to_string(kMostInstructions) + " instructions"};
  const isl::set inputs = frame.inputs(),
                 none = isl::set::empty(inputs.space());
  auto graph = std::make_unique<Graph>(
      Graph{inputs, none, none, none, none, none, none});
  Extractor(frame, *loops, program, *graph).run(source, program.exit);
  return graph;
}
