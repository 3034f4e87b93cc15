// The program is lowered once more with no tile unrolled, and then read once
// from top to bottom. A value that a loop carries is kept in a cell of its own,
// so that one analysis follows both those and memory.
#include "oracle/dataflow/Extract.h"

#include "oracle/dataflow/Counters.h"
#include "oracle/dataflow/Evaluate.h"
#include "oracle/dataflow/Invariants.h"
#include "oracle/dataflow/Threads.h"
#include "oracle/kernel/Lower.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;
using isl::pw_aff;
using Item = memproof::oracle::dataflow::Value;

namespace {

/// What earlier readings of a program have shown.
struct Lessons {
  /// No load recalls what is in these.
  llvm::DenseSet<const Allocation *> opaque;
  /// Closed forms are only worth guessing once an obstacle has been met.
  bool hasCounters = false, guesses = false;
  /// The carried registers whose guess was wrong.
  llvm::DenseSet<Reg> irregular;
};

/// Thrown once `Lessons::irregular` has grown.
struct WrongGuess {};

class Extractor {
public:
  Extractor(Frame &frame, const Program &program, Graph &graph,
            Lessons &lessons)
      : program(program), lessons(lessons), invariants(findInvariants(program)),
        b(graph, program), boundary(frame, b, buffers), threads(b, program),
        regs(program.registerCount), isConstant(program.registerCount) {
    for (const ConstantReg &constant : program.constants) {
      Item &value = at(constant.reg);
      value = Item::ofBits(b.ctx(), constant.width, constant.bits);
      if (constant.isPoison)
        value.poison = b.instances;
      isConstant[static_cast<uint32_t>(constant.reg)] = true;
    }
    boundary.enter(program, [&](Reg reg, Item value) {
      if (!isConstant[static_cast<uint32_t>(reg)])
        at(reg) = std::move(value);
    });
  }

  void run(const Program &source, LocationId exit) {
    readUntil(program.code.size() - 1);
    b.location = exit;
    boundary.leave();
    for (auto [position, result, original] :
         llvm::enumerate(program.results, source.results)) {
      const auto index = static_cast<unsigned>(position);
      for (auto [lane, reg] : llvm::enumerate(result.scalars))
        boundary.giveScalar(get(reg), {Focus::Kind::Result, index, {lane}});
      if (result.view)
        boundary.giveCells(result, layoutOf(*result.view), original.isTensor,
                           index);
    }
  }

private:
  Item &at(Reg reg) { return regs[static_cast<uint32_t>(reg)]; }
  const Item &at(Reg reg) const { return regs[static_cast<uint32_t>(reg)]; }
  Item get(Reg reg) { return at(reg).deepened(b.depth()); }
  const Node *nodeOf(Reg reg) { return b.nodeOf(get(reg)); }
  std::array<Item, 3> operandsOf(const Instruction &instruction) {
    return {get(instruction.a), get(instruction.b), get(instruction.c)};
  }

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
    case Opcode::Identify:
    case Opcode::IsOutside:
    case Opcode::Compute:
    case Opcode::Select:
    case Opcode::PoisonIf:
    case Opcode::Inherit:
    case Opcode::UnspecifiedIf:
    case Opcode::Approximate:
    case Opcode::OverflowIf:
    case Opcode::IsPoison:
      at(instruction.dst) = evaluate(b, instruction, operandsOf(instruction));
      return;
    case Opcode::Move:
    case Opcode::Refine:
      if (instruction.dst != Reg{})
        at(instruction.dst) = at(instruction.a);
      return;
    case Opcode::FaultIf:
      return b.faultAt(b.truthOf(get(instruction.a), "a check"));
    case Opcode::ExcludeIf:
      b.note(b.graph.excluded, definedTruth(b, get(instruction.a)));
      return;
    case Opcode::AmbiguousIf:
      b.note(b.graph.ambiguous
                 .try_emplace(Ambiguity(detail),
                              isl::set::empty(b.graph.inputs.space()))
                 .first->second,
             definedTruth(b, get(instruction.a)));
      return;
    case Opcode::Assert:
      b.note(b.graph.diverted,
             b.truthOf(get(instruction.a), "an assertion").complement());
      return;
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
        if (buffer.allocation->kind == Allocation::Kind::Stack) {
          threads.end(buffer);
          buffer.dead = everyPoint(b.ctx(), 0);
        }
      return;
    case Opcode::If:
      return branch(instruction);
    case Opcode::For:
      return loop(instruction, program.loops[detail]);
    case Opcode::Fork:
      return fork(instruction, program.parallels[detail]);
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
      b.giveUp("an atomic or a barrier object");
    case Opcode::Call:
      return call(program.calls[detail]);
    case Opcode::While:
      b.giveUp("a while loop, or unstructured control flow");
    default:
      if (Item result = threads.read(instruction, operandsOf(instruction));
          instruction.dst != Reg{})
        at(instruction.dst) = std::move(result);
    }
  }

  void call(const ExternalCall &op) {
    std::vector<const Node *> arguments;
    for (const Operand &argument : op.arguments) {
      if (argument.view)
        b.giveUp("an external call that takes a memref");
      for (const Reg reg : argument.scalars)
        arguments.push_back(nodeOf(reg));
    }
    const Node *state = boundary.call(op, std::move(arguments));
    unsigned count = 0;
    for (const Operand &result : op.results)
      for (const Reg reg : result.scalars)
        at(reg) = {
            .data = b.function("result " + std::to_string(count++), {state})};
  }

  /// Only the lanes of one instruction are compared for races.
  bool countLanes(const View &view) {
    if (!view.isTile && b.firstLane && ++laneAccesses > 1)
      b.giveUp("an access whose lanes are written out");
    return !view.isTile;
  }

  void access(const Instruction &instruction, const CellRef &cell) {
    if (cell.isMark)
      b.giveUp("a tensor that lies in a buffer");
    Item given = get(cell.mask);
    // Where that is undefined, the importer has said so.
    if (const std::optional<isl::set> poison = std::exchange(given.poison, {}))
      b.strayAt(*poison);
    const isl::set mask = b.truthOf(given, "a mask");
    Item loaded;
    {
      const llvm::SaveAndRestore masked(b.instances,
                                        b.instances.intersect(mask));
      const auto indices = llvm::map_to_vector(cell.indices, [&](Reg index) {
        return b.numberOf(get(index), "a subscript");
      });
      const Manner manner{countLanes(cell.view), cell.alignment};
      if (instruction.code == Opcode::Store)
        return store(b, layoutOf(cell.view), indices, get(instruction.a),
                     manner);
      loaded = load(b, layoutOf(cell.view), indices, manner);
    }
    // An affine value has to be one at all instances, poison or not.
    if (loaded.number && !b.instances.is_subset(mask))
      loaded = select(b, mask, loaded, {b.constant(0)});
    at(instruction.dst) = b.poisoned(loaded, mask.complement());
  }

  void copy(const Copy &op) {
    if (op.role != Copy::Role::Plain || b.firstLane)
      b.giveUp("a copy that bufferization gives a meaning of its own");
    const Layout from = layoutOf(op.from), to = layoutOf(op.to);
    for (auto [x, y] : llvm::zip(from.sizes, to.sizes))
      if (op.from.isTile && op.to.isTile &&
          (!x.number || !y.number || x.poison || y.poison ||
           !x.number->ne_set(*y.number).is_disjoint(b.instances)))
        b.giveUp("a tile whose sizes change, or are not affine");
    dataflow::copy(b, from, to);
  }

  void allocate(const Allocation &allocation) {
    const ScalarType element = allocation.element;
    Buffer &buffer = buffers.emplace_back(
        Buffer{&b.graph.objects.emplace_back(Object{{}, b.depth()}),
               {},
               std::max(allocation.alignment, element.bytes()),
               &allocation,
               get(allocation.bytes)});
    if (allocation.kind == Allocation::Kind::Workgroup)
      buffer.object->scope = Scope::WorkgroupMemory;
    std::vector<Item> sizes;
    for (const Reg size : allocation.sizes.value_or(Regs()))
      sizes.push_back(get(size));
    if (allocation.sizes && (element.width != 8 || sizes.size() != 1) &&
        llvm::all_of(sizes, [](const Item &size) {
          return size.number && !size.poison;
        }))
      buffer.layout = denseLayout(b, std::move(sizes), element);
    // Other integers in memory are mostly data, whatever they start as.
    buffer.recalls = !element.isFloat() &&
                     !lessons.opaque.contains(&allocation) &&
                     (allocation.kind == Allocation::Kind::Value ||
                      element.width == 1 || element.isIndex);
    at(allocation.object) = Item::naming(buffer, b.instances);
  }

  void free(const Instruction &instruction) {
    const Allocation::Kind kind = instruction.detail != 0
                                      ? Allocation::Kind::Value
                                      : Allocation::Kind::Heap;
    forEachBuffer(b, get(instruction.a), [&](Buffer &buffer) {
      if (!buffer.allocation || buffer.allocation->kind != kind ||
          buffer.object->depth != b.depth() || buffer.isDeadAt(b.instances))
        b.giveUp("a free that does not stand beside its allocation");
      threads.end(buffer);
      buffer.dead = buffer.dead ? buffer.dead->unite(b.instances) : b.instances;
    });
  }

  void branch(const Instruction &instruction) {
    const isl::set condition = b.truthOf(get(instruction.a), "a condition");
    const size_t middle = instruction.jump - 1, end = program.code[middle].jump;
    const isl::set all = b.instances;
    b.instances = all.intersect(condition).coalesce();
    const bool isNever = b.instances.is_empty();
    if (!isNever)
      readUntil(middle);
    b.instances = all.subtract(condition).coalesce();
    const bool isAlways = !isNever && b.instances.is_empty();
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
    pc = isAlways ? merges : middle + 1;
    readUntil(merges);
    b.instances = all;
    for (; pc <= end; ++pc)
      if (const Instruction &merge = program.code[pc];
          merge.code == Opcode::Merge && !isAlways)
        at(merge.dst) =
            isNever ? at(merge.a)
                    : select(b, condition, get(merge.dst), get(merge.a));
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

  void enter(const Range &range, LoopId id, const Bounds &bounds) {
    const pw_aff lower = deepen(*bounds.lower.number, b.depth()),
                 upper = deepen(*bounds.upper.number, b.depth());
    if (program.repetitions[static_cast<uint32_t>(id)].kind ==
        Repetition::Kind::For)
      b.note(b.graph.repeating, lower.add_constant(bounds.step).lt_set(upper));
    at(range.counter) = {
        b.enterLoop(bounds.lower, bounds.upper, bounds.step, id)};
  }

  /// The trips of a loop that is better read once for each: one that runs once,
  /// or a short one that finds out which buffers to free.
  std::optional<uint64_t> tripsToUnroll(const Loop &op, size_t end) const {
    constexpr uint64_t kMostTrips = 32;
    const std::optional<uint64_t> trips =
        program.repetitions[static_cast<uint32_t>(op.id)].trips;
    if (trips == 1 || !program.comparesAddresses)
      return trips == 1 ? trips : std::nullopt;
    const Bounds bounds{at(op.range.lower), at(op.range.upper), 1};
    const std::optional<int64_t> lower = bounds.lower.constant(),
                                 upper = bounds.upper.constant();
    if (lower != 0 || upper < 0 || upper > kMostTrips ||
        at(op.range.step).constant() != 1)
      return std::nullopt;
    bool loadsAddresses = false;
    for (const Instruction &inner :
         llvm::ArrayRef(program.code).slice(pc, end - pc)) {
      if (inner.code == Opcode::Copy || inner.code == Opcode::Allocate)
        return std::nullopt;
      if (inner.code != Opcode::Load && inner.code != Opcode::Store)
        continue;
      const View &view = program.cells[inner.detail].view;
      if (view.isTile || (!view.element.isIndex && view.element.width != 1))
        return std::nullopt;
      loadsAddresses = true;
    }
    return loadsAddresses ? upper : std::nullopt;
  }

  void unroll(const Loop &op, const Bounds &bounds, uint64_t trips,
              size_t end) {
    const size_t begin = pc;
    for (uint64_t trip = 0; trip < trips; ++trip) {
      at(op.range.counter) = {bounds.lower.number->add_constant(
          static_cast<int64_t>(trip) * bounds.step)};
      pc = begin;
      readUntil(end - 1);
      const auto next =
          llvm::map_to_vector<0>(op.yielded, [&](Reg reg) { return at(reg); });
      for (auto [carried, value] : llvm::zip(op.carried, next))
        at(carried) = value;
    }
    pc = end;
    for (auto [result, carried] : llvm::zip(op.results, op.carried))
      at(result) = at(carried);
  }

  using Sequences = llvm::SmallDenseMap<Reg, Sequence>;

  Sequences guess(const Loop &op, llvm::ArrayRef<Instruction> body) {
    auto isOpen = [&](Reg reg) {
      return at(reg).number && !at(reg).poison && !invariants.contains(reg) &&
             !lessons.irregular.contains(reg);
    };
    if (llvm::none_of(op.carried, isOpen))
      return Sequences();
    lessons.hasCounters = true;
    if (!lessons.guesses)
      return Sequences();
    Sequences sequences = guessSequences(program, op, body, b.instances,
                                         [&](Reg reg) { return get(reg); });
    for (const Reg reg : op.carried)
      if (!isOpen(reg))
        sequences.erase(reg);
    return sequences;
  }

  /// Reads the body with the `sequences`, and checks that each trip hands on
  /// what they say of the next.
  void readTrip(const Loop &op, const Bounds &bounds,
                const Sequences &sequences, size_t end) {
    if (sequences.empty())
      return readUntil(end);
    pw_aff trip = coordinate(b.ctx(), b.depth(), b.depth() - 1);
    if (bounds.step == 1)
      trip = trip.sub(deepen(*bounds.lower.number, b.depth()));
    for (const auto &[carried, sequence] : sequences)
      at(carried) = {sequence.at(trip).gist(b.instances)};
    threads.keepWhole(b.depth() - 1);
    readUntil(end);
    for (auto [carried, yielded] : llvm::zip(op.carried, op.yielded)) {
      const Item next = get(yielded);
      if (!sequences.contains(carried) ||
          (next.number &&
           (!next.poison || next.poison->is_disjoint(b.instances)) &&
           b.instances.is_subset(next.number->eq_set(
               sequences.at(carried).at(trip.add_constant(1))))))
        continue;
      lessons.irregular.insert(carried);
      throw WrongGuess{};
    }
  }

  pw_aff tripsOf(const Bounds &bounds) const {
    return bounds.upper.number->sub(*bounds.lower.number)
        .scale_down(bounds.step)
        .ceil()
        .max(b.constant(0));
  }

  void loop(const Instruction &instruction, const Loop &op) {
    const Bounds bounds = boundsOf(op.range);
    if (const auto trips = tripsToUnroll(op, instruction.jump))
      return unroll(op, bounds, *trips, instruction.jump);
    const auto body =
        llvm::ArrayRef(program.code).slice(pc, instruction.jump - pc);
    const bool hasBarrier =
        threads.block &&
        llvm::is_contained(
            llvm::map_range(body, std::mem_fn(&Instruction::code)),
            Opcode::Barrier);
    // Threads meet in the same trip, not at the same counter.
    const bool isSkewed =
        bounds.step == 1 && llvm::any_of(b.levels, [&](const Level &level) {
          return (level.isThread || level.isSkewed) &&
                 isl_pw_aff_involves_dims(bounds.lower.number->get(),
                                          isl_dim_in, level.dim,
                                          1) != isl_bool_false;
        });
    if (hasBarrier && isSkewed)
      b.giveUp("a barrier in a loop that each thread starts elsewhere");
    const unsigned depth = b.depth();
    auto ownCell = [&] { return outerPart(b.instances, depth); };
    const Sequences sequences = guess(op, body);
    // Null for those, and for what the loop hands on as it is.
    llvm::SmallVector<Object *> cells;
    for (const Reg carried : op.carried) {
      cells.push_back(invariants.contains(carried) ||
                              sequences.contains(carried)
                          ? nullptr
                          : &b.graph.objects.emplace_back(Object{{}, depth}));
      if (cells.back())
        b.write(*cells.back(), ownCell(), nodeOf(carried));
    }
    {
      const llvm::SaveAndRestore instances(b.instances);
      const llvm::SaveAndRestore levels(b.levels);
      enter(op.range, op.id, bounds);
      b.levels.back().isSkewed = isSkewed;
      if (hasBarrier) {
        std::rotate(llvm::find_if(b.levels, std::mem_fn(&Level::isThread)),
                    b.levels.end() - 1, b.levels.end());
        threads.restart();
      }
      for (auto [carried, cell] : llvm::zip(op.carried, cells))
        if (cell)
          at(carried) = {.data = b.read(*cell, ownCell())};
      readTrip(op, bounds, sequences, instruction.jump - 1);
      for (auto [yielded, cell] : llvm::zip(op.yielded, cells))
        if (cell)
          b.write(*cell, ownCell(), nodeOf(yielded));
    }
    if (hasBarrier)
      threads.restart();
    pc = instruction.jump;
    for (auto [result, carried, cell] :
         llvm::zip(op.results, op.carried, cells))
      if (sequences.contains(carried))
        at(result) = {
            sequences.at(carried).at(tripsOf(bounds)).gist(b.instances)};
      else
        at(result) =
            cell ? Item{.data = b.read(*cell, ownCell())} : at(carried);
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
    const llvm::SaveAndRestore outer(threads.block,
                                     std::optional<Threads::Block>());
    const llvm::SaveAndRestore launch(b.launch);
    if (op.isLaunch && b.launch)
      b.giveUp("a launch within a launch");
    auto enterRanges = [&](size_t from, size_t to, bool areThreads) {
      for (size_t dim = from; dim < to; ++dim) {
        enter(ranges[dim], op.loops[dim], bounds[dim]);
        b.levels.back().isParallel = true;
        b.levels.back().isThread = areThreads;
      }
    };
    enterRanges(0, op.blocks.size(), false);
    for (const Allocation &allocation : op.workgroupMemory)
      allocate(allocation);
    enterRanges(op.blocks.size(), ranges.size(), op.isLaunch);
    if (op.isLaunch)
      threads.enterLaunch(
          llvm::map_to_vector<3>(llvm::drop_begin(bounds, op.blocks.size()),
                                 [](const Bounds &own) {
                                   return own.upper.constant().value_or(0);
                                 }),
          !op.blocks.empty());
    readUntil(instruction.jump - 1);
    pc = instruction.jump;
  }

  const Program &program;
  Lessons &lessons;
  const llvm::DenseSet<Reg> invariants;
  Builder b;
  std::deque<Buffer> buffers;
  Boundary boundary;
  Threads threads;
  std::vector<Item> regs;
  std::vector<bool> isConstant;
  size_t pc = 0;
  /// The number of buffers at the start of each open scope.
  llvm::SmallVector<size_t> scopes;
  unsigned laneAccesses = 0;
};

} // namespace

std::unique_ptr<Graph> dataflow::extract(Frame &frame, const Program &program,
                                         const Program &source) {
  constexpr size_t kMostInstructions = 1 << 13;
  std::optional<Program> loops = lowerToLoops(*program.kernel);
  if (!loops || loops->code.size() > kMostInstructions)
    throw Obstacle{"a kernel of more than " +
                   std::to_string(kMostInstructions) + " instructions"};
  static_cast<Summary &>(*loops) = program;
  loops->isWritten = program.isWritten;
  const auto code = std::make_shared<const Program>(std::move(*loops));
  const isl::set inputs = frame.inputs(),
                 none = isl::set::empty(inputs.space());
  for (Lessons lessons;;) {
    auto graph = std::make_unique<Graph>(
        Graph{inputs, none, none, none, none, none, none});
    graph->program = code;
    try {
      Extractor(frame, *code, *graph, lessons).run(source, program.exit);
      return graph;
    } catch (const RecalledTooEarly &retry) {
      lessons.opaque.insert(retry.allocation);
    } catch (const WrongGuess &) {
      continue;
    } catch (const Obstacle &) {
      if (!lessons.hasCounters || std::exchange(lessons.guesses, true))
        throw;
    }
  }
}
