#include "oracle/kernel/Lower.h"

#include "oracle/kernel/Bindings.h"
#include "oracle/kernel/Fields.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using Values = llvm::ArrayRef<Reg>;
using Indices = llvm::ArrayRef<Source>;

namespace {

class Lowering {
public:
  Lowering(const Kernel &kernel, uint64_t mostUnrolled,
           bool carriesInPlace = false)
      : kernel(kernel), placement(kernel, mostUnrolled), e(program),
        v(kernel, placement, e), carriesInPlace(carriesInPlace) {
    program.code.reserve(kernel.values.size());
    program.cells.reserve(kernel.locations.size() / 4);
  }

  /// Gives the place at which it became too long, if it did.
  std::variant<Program, LocationId> run() && {
    for (const Operand &parameter : kernel.parameters)
      program.parameters.push_back(receive(parameter));
    for (auto [own, given] : llvm::zip(kernel.parameters, program.parameters))
      bindReceived(own, given);
    for (ConstantGlobal global : kernel.constantGlobals) {
      global.object = v.define(global.object);
      program.constantGlobals.push_back(std::move(global));
    }
    lower(kernel.body);
    if (tooLargeAt)
      return *tooLargeAt;

    e.location = kernel.exit;
    for (const Operand &result : kernel.results)
      program.results.push_back(give(result));
    // A call may walk over those that it is not passed.
    if (!program.calls.empty())
      for (auto [own, given] : llvm::zip(kernel.parameters, program.parameters))
        if (own.view)
          given.loops = v.walk(own.view->sizes);
    e.emit(Opcode::Exit);
    program.poisonOperands = kernel.poisonOperands;
    for (auto &groups : llvm::make_second_range(program.poisonOperands))
      for (OperandGroup &group : groups)
        group.values = v.regsOf(group.values);
    return std::move(program);
  }

private:
  void lower(const Region &region) {
    const llvm::SaveAndRestore outer(e.location);
    for (const Statement &statement : region.statements) {
      if (program.code.size() > kMostInstructions && !tooLargeAt)
        tooLargeAt = statement.site.location;
      e.location = statement.site.location;
      e.weight += statement.weight;
      if (!tooLargeAt)
        statement.visit([&](const auto &op) { lower(op); });
    }
    e.weight += region.weight;
  }

  /// Lowers `region`, whose arguments are bound, and gives the slots that it
  /// yields for `like`.
  Regs lowerPassing(const Region &region, Values like) {
    lower(region);
    return tooLargeAt ? v.newSlots(like) : v.slotsOf(region.yields, region);
  }

  // What crosses the boundary.

  /// Registers for the machine to fill.
  Operand receive(const Operand &operand) {
    Operand given = operand;
    if (!operand.view) {
      given.scalars = e.newRegs(operand.type.lanes());
      return given;
    }
    for (const Reg value : valuesOf(operand))
      if (!kernel.known(value))
        v.define(value);
    given.view = v.viewOf(*operand.view);
    return given;
  }

  void bindReceived(const Operand &operand, const Operand &given) {
    if (operand.view)
      return;
    const Reg value = operand.scalars.front();
    if (kernel.isTile(value))
      v.bindLanes(value, e.sourcesOf(given.scalars));
    else
      v[value] = {given.scalars.front()};
  }

  Operand give(const Operand &operand) {
    Operand given = operand;
    given.scalars.clear();
    if (operand.view) {
      given.view = v.viewOf(*operand.view);
      given.loops = v.walk(operand.view->sizes);
    } else if (const Reg value = operand.scalars.front();
               operand.type.isMemRef()) {
      given.view = v.take(value, kernel.body);
      given.loops = v.walk(kernel.typeOf(value).sizes);
    } else {
      given.scalars = e.regsOf(v.lanesOf(value));
    }
    return given;
  }

  void lower(const ops::Call &op) {
    ExternalCall call = op.call;
    for (Operand &argument : call.arguments)
      argument = give(argument);
    for (Operand &result : call.results)
      result = receive(result);
    e.emitWith(Opcode::Call, program.calls, call);
    for (auto [own, given] : llvm::zip(op.call.results, call.results))
      bindReceived(own, given);
  }

  // Scalars and memory.

  void lower(const ops::Simple &op) {
    if (kernel.isTile(op.result))
      return refine(op.result, op.a);
    const Source result =
        op.code == Opcode::Move
            ? v[op.a]
            : e.simple(op.code, op.operation,
                       op.result == Reg{} ? 0 : kernel.infoOf(op.result).width,
                       v[op.a], v[op.b], v[op.c], op.detail);
    if (op.result != Reg{})
      v[op.result] = result;
  }

  void refine(Reg result, Reg tile) {
    auto refined = [&](Source source) {
      return e.simple(Opcode::Refine, {}, kIndexWidth, source);
    };
    if (!v.hasBuffer(tile))
      return v.bindLanes(result, llvm::map_to_vector(v.lanesOf(tile), refined));
    const Source object = refined({v.bufferOf(tile).object});
    v.bindBuffer(result, v.denseView(result, object.reg));
  }

  CellRef cellOf(const CellRef &cell) {
    return {v.viewOf(cell.view), v.regsOf(cell.indices), v.regOf(cell.mask),
            cell.alignment, cell.isMark};
  }

  Allocation define(Allocation allocation) {
    allocation.bytes = v.regOf(allocation.bytes);
    if (allocation.sizes)
      allocation.sizes = v.regsOf(*allocation.sizes);
    allocation.object = v.define(allocation.object);
    return allocation;
  }

  void copy(View from, View to, Values sizes, Copy::Role role) {
    e.emitWith(Opcode::Copy, program.copies,
               Copy{std::move(from), std::move(to), v.walk(sizes), role});
  }

  void lower(const ops::Load &op) {
    e.emitWith(Opcode::Load, program.cells, cellOf(op.cell),
               v.define(op.result));
  }
  void lower(const ops::Store &op) {
    e.emitWith(Opcode::Store, program.cells, cellOf(op.cell), {},
               v.regOf(op.value));
  }
  void lower(const ops::Copy &op) {
    copy(v.viewOf(op.from), v.viewOf(op.to), op.from.sizes, op.role);
  }
  void lower(const ops::Allocate &op) {
    e.emitWith(Opcode::Allocate, program.allocations, define(op.allocation));
  }
  void lower(const ops::Distinguish &op) {
    Regs regs = v.regsOf(op.objects);
    for (const Reg result : op.results)
      regs.push_back(v.define(result));
    e.emitWith(Opcode::Distinguish, program.operandLists, regs);
  }
  void lower(const ops::Join &op) {
    e.emitWith(Opcode::Join, program.operandLists, v.regsOf(op.tokens),
               v.define(op.result));
  }

  void lower(const ops::Atomic &op) {
    const Atomic::Lane &whole = op.lane;
    const Reg result = whole.result;
    const size_t count =
        kernel.isTile(result)
            ? kernel.pointsIn(kernel.typeOf(result).sizes).value_or(0)
            : 1;
    Atomic atomic = op.kind;
    atomic.lanes.assign(
        count, {{v.viewOf(whole.cell.view), {}, {}, whole.cell.alignment}});
    auto spread = [&](Reg value, auto set) {
      const Sources lanes = v.lanesOf(value);
      for (auto [index, lane] : llvm::enumerate(atomic.lanes))
        set(lane, e.regOf(lanes[kernel.isTile(value) ? index : 0]));
    };
    for (const Reg index : whole.cell.indices)
      spread(index, [](auto &lane, Reg r) { lane.cell.indices.push_back(r); });
    spread(whole.cell.mask, [](auto &lane, Reg r) { lane.cell.mask = r; });
    spread(whole.operand, [](auto &lane, Reg r) { lane.operand = r; });
    spread(whole.expected, [](auto &lane, Reg r) { lane.expected = r; });
    for (Atomic::Lane &lane : atomic.lanes)
      lane.result = kernel.isTile(result) ? e.newReg() : v.define(result);

    const size_t index = atomics[result] = program.atomics.size();
    const uint32_t at =
        e.emitWith(Opcode::Atomic, program.atomics, std::move(atomic));
    if (op.kind.kind == Atomic::Kind::Custom) {
      program.atomics[index].current = v.define(op.update.arguments.front());
      lower(op.update);
      program.atomics[index].updated = v.regOf(op.update.yields.front());
    }
    program.atomics[index].updateBegin = at + 1;
    program.atomics[index].updateEnd = program.code.size();
  }

  void lower(const ops::Await &op) {
    const uint32_t index = atomics.at(op.pending);
    e.emit(Opcode::Await, {}, {}, index);
    v.bindLanes(op.result, llvm::map_to_vector(program.atomics[index].lanes,
                                               [](const Atomic::Lane &lane) {
                                                 return Source{lane.result};
                                               }));
  }

  // Control.

  void lower(const ops::If &op) {
    if (const auto taken = Emitter::known(v[op.condition]);
        taken && !op.isInText)
      return v.bindSlots(
          op.results,
          lowerPassing(*taken != 0 ? op.then : op.otherwise, op.results));
    uint32_t arms = 0;
    if (op.isInText) {
      e.addRepetition(Repetition::Kind::Arm, 1);
      arms = static_cast<uint32_t>(e.addRepetition(Repetition::Kind::Arm, 1));
    }
    const Regs merged = v.newSlots(op.results);
    const uint32_t begin = e.emit(Opcode::If, {}, v.regOf(op.condition), arms);
    e.emitEach(Opcode::Move, merged, lowerPassing(op.then, op.results));
    const uint32_t middle = e.emit(Opcode::Else, {}, {}, arms);
    e.setJump(begin, e.label());
    e.emitEach(Opcode::Merge, merged, lowerPassing(op.otherwise, op.results));
    e.setJump(middle, e.label());
    e.emit(Opcode::EndIf);
    v.bindSlots(op.results, merged);
  }

  std::pair<Range, LoopId> define(const Range &range, Repetition::Kind kind) {
    const Range own{
        v.define(range.counter), v.regOf(range.lower), v.regOf(range.upper),
        v.regOf(range.step),     range.width,          range.isUnsigned};
    return {own,
            e.addRepetition(kind, own, kernel.infoOf(range.upper).likelyMost)};
  }

  bool keepsItsTiles(const ops::For &op) const {
    return carriesInPlace && !kernel.hasDiscards && !kernel.hasPoisonSizes &&
           llvm::all_of(op.body.arguments, [&](Reg value) {
             return !kernel.isTile(value) || v.hasBuffer(value);
           });
  }

  /// Each tile has one buffer for the whole loop. Whoever reads this code has
  /// to give up where a trip yields a tile of other sizes.
  void lowerInPlace(const ops::For &op) {
    Loop loop;
    Regs slots, results;
    for (const Reg value : op.initial) {
      if (kernel.isTile(value)) {
        results.push_back(slots.emplace_back(v.take(value, op).object));
        continue;
      }
      slots.push_back(loop.carried.emplace_back(e.newReg()));
      results.push_back(loop.results.emplace_back(e.newReg()));
      e.emit(Opcode::Move, slots.back(), v.regOf(value));
    }
    std::tie(loop.range, loop.id) = define(op.range, op.kind);
    e.emitFor(loop, [&] {
      v.bindSlots(op.body.arguments, slots);
      lower(op.body);
      if (tooLargeAt)
        return loop.carried;
      v.moveInto(op.body.arguments, op.body.yields);
      return v.regsOf(llvm::filter_to_vector(
          op.body.yields, [&](Reg value) { return !kernel.isTile(value); }));
    });
    v.bindSlots(op.results, results);
  }

  void lower(const ops::For &op) {
    if (keepsItsTiles(op))
      return lowerInPlace(op);
    Loop loop;
    loop.carried = v.newSlots(op.results);
    loop.results = v.newSlots(op.results);
    e.emitEach(Opcode::Move, loop.carried, v.slotsOf(op.initial, op));
    std::tie(loop.range, loop.id) = define(op.range, op.kind);
    e.emitFor(loop, [&] {
      v.bindSlots(op.body.arguments, loop.carried);
      return lowerPassing(op.body, op.results);
    });
    v.bindSlots(op.results, loop.results);
  }

  void lower(const ops::While &op) {
    Loop loop;
    for (const Reg value : op.test.arguments) {
      const Regs slots = v.newSlots(value);
      loop.carried.append(slots);
      if (kernel.infoOf(value).kind != ValueInfo::Kind::Token)
        loop.decisive.append(slots);
    }
    e.emitEach(Opcode::Move, loop.carried, v.slotsOf(op.initial, op));
    loop.id = e.addRepetition(Repetition::Kind::While, std::nullopt);
    const uint32_t index = program.loops.size();
    const uint32_t begin = e.emitWith(Opcode::While, program.loops, loop);

    v.bindSlots(op.test.arguments, loop.carried);
    const Regs tested = lowerPassing(op.test, op.test.yields);
    const Values passed = Values(tested).drop_front();
    const Regs results = v.newSlots(op.results);
    e.emitEach(Opcode::Merge, results, passed);
    const uint32_t exit = e.emit(Opcode::WhileTest, {}, tested.front(), index);
    v.bindSlots(op.body.arguments, passed);
    const Regs yielded = lowerPassing(op.body, op.test.arguments);
    program.loops[index].yielded = yielded;
    e.setJump(e.emit(Opcode::WhileNext, {}, {}, index), begin + 1);
    e.setJump(begin, e.label());
    e.setJump(exit, e.label());
    v.bindSlots(op.results, results);
  }

  void lower(const ops::Fork &op) {
    ParallelRegion region;
    for (auto [own, given] : {std::pair(&op.blocks, &region.blocks),
                              std::pair(&op.threads, &region.threads)})
      for (const Range &range : *own)
        std::tie(given->emplace_back(), region.loops.emplace_back()) =
            define(range, Repetition::Kind::For);
    for (const Allocation &allocation : op.workgroupMemory)
      region.workgroupMemory.push_back(define(allocation));
    region.isLaunch = op.isLaunch;
    region.combinesInAnyOrder = op.combinesInAnyOrder;
    const Regs incoming = region.incoming = v.newSlots(op.results);
    const uint32_t index = program.parallels.size();
    const uint32_t fork =
        e.emitWith(Opcode::Fork, program.parallels, std::move(region));
    const Regs contributed = lowerPassing(op.body, op.results);
    program.parallels[index].contributed = contributed;
    e.emit(Opcode::Exit);
    e.setJump(fork, e.label());
    if (op.results.empty())
      return;

    const Regs totals = v.newSlots(op.results);
    e.emitEach(Opcode::Move, totals, v.slotsOf(op.initial, op));
    const uint32_t begin = e.emit(Opcode::CombineBegin, {}, {}, index);
    v.bindSlots(op.combiner.arguments,
                llvm::to_vector(llvm::concat<const Reg>(totals, incoming)));
    // One total may be passed on as another.
    Regs next = lowerPassing(op.combiner, op.results);
    for (auto [slot, total] : llvm::zip(next, totals))
      if (slot != total && slot >= totals.front() && slot <= totals.back()) {
        const Reg old = std::exchange(slot, e.newReg());
        e.emit(Opcode::Move, slot, old);
      }
    e.emitEach(Opcode::Merge, totals, next);
    e.setJump(e.emit(Opcode::CombineNext, {}, {}, index), begin + 1);
    e.setJump(begin, e.label());
    v.bindSlots(op.results, totals);
  }

  // Tiles.

  /// Lowers the body of `op` at `point`, and gives what it yields.
  Sources step(const ops::Map &op, Indices point, Indices totals) {
    for (auto [argument, source] : llvm::zip(
             op.body.arguments, llvm::concat<const Source>(point, totals)))
      v[argument] = source;
    lower(op.body);
    return sourcesOf(op.body.yields);
  }

  Sources sourcesOf(Values values) {
    return llvm::map_to_vector<4>(values, [&](Reg value) { return v[value]; });
  }

  Sources unroll(const ops::Map &op) {
    const bool isOutermost = !std::exchange(isUnrolling, true);
    if (isOutermost)
      e.reuseArithmetic(true);
    Sources totals = sourcesOf(op.initial);
    llvm::SmallVector<Sources, 1> lanes(op.tiles.size());
    forEachPoint(kernel, op.sizes, [&](Indices point) {
      const size_t count = totals.size();
      totals = step(op, point, totals);
      for (auto [own, lane] : llvm::zip(lanes, llvm::drop_begin(totals, count)))
        own.push_back(lane);
      totals.resize(count);
      return !tooLargeAt;
    });
    for (auto [tile, own] : llvm::zip(op.tiles, lanes))
      v.bindLanes(tile, own);
    if (isOutermost)
      e.reuseArithmetic(isUnrolling = false);
    return totals;
  }

  /// Emits the loops over the dimensions that `point` lacks.
  Sources nest(const ops::Map &op, llvm::ArrayRef<View> buffers, Sources point,
               const Sources &totals) {
    if (point.size() == op.sizes.size()) {
      Sources yielded = step(op, point, totals);
      for (auto [buffer, tile, lane] : llvm::zip(
               buffers, op.tiles, llvm::drop_begin(yielded, totals.size())))
        v.store(buffer, point, lane, kernel.infoOf(tile).width);
      yielded.resize(totals.size());
      return yielded;
    }
    const Reg size = op.sizes[point.size()];
    Source &counter = point.emplace_back();
    if (Emitter::known(v[size]) == 1)
      return nest(op, buffers, point, totals);
    Loop loop;
    counter.reg = e.newReg();
    loop.range = {counter.reg, {}, v.regOf(size), e.regOf(e.index(1))};
    loop.id = e.addRepetition(Repetition::Kind::Walk, loop.range,
                              kernel.infoOf(size).likelyMost);
    loop.carried = e.newRegs(totals.size());
    loop.results = e.newRegs(totals.size());
    e.emitEach(Opcode::Move, loop.carried, e.regsOf(totals));
    e.emitFor(loop, [&] {
      return e.regsOf(nest(op, buffers, point, e.sourcesOf(loop.carried)));
    });
    return e.sourcesOf(loop.results);
  }

  void lower(const ops::Map &op) {
    Sources totals;
    if (placement.loops.contains(&op)) {
      const auto buffers = llvm::map_to_vector<1>(
          op.tiles, [&](Reg tile) { return v.allocate(tile); });
      totals = nest(op, buffers, {}, sourcesOf(op.initial));
      for (auto [tile, buffer] : llvm::zip(op.tiles, buffers))
        v.bindBuffer(tile, buffer);
    } else {
      totals = unroll(op);
    }
    for (auto [result, total] : llvm::zip(op.totals, totals))
      v[result] = total;
  }

  void lower(const ops::List &op) {
    v.bindLanes(op.result, sourcesOf(op.lanes));
  }

  void lower(const ops::Constant &op) {
    const unsigned width = kernel.infoOf(op.result).width;
    if (!v.hasBuffer(op.result)) {
      Sources lanes(v.countSlots(op.result),
                    op.cells.empty() ? e.poison(width) : Source{});
      for (auto [lane, bits] : llvm::zip(lanes, op.cells))
        lane = Emitter::constant(width, bits);
      return v.bindLanes(op.result, lanes);
    }
    if (op.cells.empty())
      return v.bindBuffer(op.result, v.allocate(op.result));
    const View view = v.denseView(op.result, e.newReg());
    program.constantGlobals.push_back(
        {view.object, view.element, view.element.bytes(), op.cells});
    v.bindBuffer(op.result, view);
  }

  void lower(const ops::Extract &op) {
    v[op.result] = v.extract(op.tile, sourcesOf(op.indices), v[op.mask]);
  }

  void lower(const ops::Slice &op) {
    v.bindBuffer(op.result, v.windowOf(v.bufferOf(op.tile), op.window));
  }

  void lower(const ops::Reshape &op) {
    if (!v.hasBuffer(op.tile))
      return v.bindLanes(op.result, v.lanesOf(op.tile));
    const View from = kernel.typeOf(op.tile).hasGaps ? v.copyOf(op.tile)
                                                     : v.bufferOf(op.tile);
    View view = v.denseView(op.result, from.object);
    view.offset = from.offset;
    v.bindBuffer(op.result, view);
  }

  void lower(const ops::Read &op) {
    const View buffer = v.allocate(op.result);
    copy(v.viewOf(op.from), buffer, op.from.sizes, op.role);
    v.bindBuffer(op.result, buffer);
  }

  void lower(const ops::Adopt &op) {
    v.bindBuffer(op.result, v.viewOf(op.from));
  }

  void lower(const ops::Write &op) {
    const View to = v.viewOf(op.to);
    copy(v.bufferOf(op.tile), op.window ? v.windowOf(to, *op.window) : to,
         kernel.typeOf(op.tile).sizes, op.role);
  }

  void lower(const ops::Update &op) {
    for (auto [target, object] : llvm::zip(op.targets, op.body.arguments)) {
      const View buffer = target.extent == ops::Update::Extent::AllBlindly
                              ? v.allocate(target.result)
                              : v.take(target.tile, op);
      v[object] = {buffer.object};
      v.bindBuffer(target.result, buffer);
    }
    lower(op.body);
  }

  void lower(const ops::Discard &op) {
    e.emit(Opcode::Free, {}, v.bufferOf(op.tile).object, /*detail=*/1);
  }

  template <typename OpT>
    requires llvm::is_one_of<OpT, ops::Overwrite, ops::RequireUnchanged>::value
  void lower(const OpT &) {
    llvm::reportFatalInternalError("a kernel is lowered before its homes are");
  }

  const Kernel &kernel;
  const Placement placement;
  Program program;
  Emitter e;
  Bindings v;
  const bool carriesInPlace;
  /// The index of each in the Program, by its result.
  llvm::DenseMap<Reg, uint32_t> atomics;
  bool isUnrolling = false;
  std::optional<LocationId> tooLargeAt;
};

} // namespace

/// The machine runs the update of an atomic in one step, so that may only
/// compute. It does more if a vector in it has stayed in memory.
static const Instruction *findStepInUpdate(const Program &program) {
  for (const Atomic &atomic : program.atomics)
    for (uint32_t pc = atomic.updateBegin; pc != atomic.updateEnd; ++pc)
      if (program.code[pc].code > Opcode::Seed)
        return &program.code[pc];
  return nullptr;
}

std::variant<Program, Unsupported>
memproof::oracle::lower(Kernel kernel, uint64_t mostUnrolled) {
  auto lowered = Lowering(kernel, mostUnrolled).run();
  if (const auto *at = std::get_if<LocationId>(&lowered))
    return Unsupported{kernel[*at],
                       "a kernel of more than " +
                           std::to_string(kMostInstructions) +
                           " instructions, counting each inlined call"};
  Program &program = std::get<Program>(lowered);
  if (const Instruction *step = findStepInUpdate(program))
    return Unsupported{
        kernel[step->location],
        "a large vector, or one with a dynamic position, inside an atomic"};
  std::swap<Summary>(program, kernel);
  program.kernel = std::make_shared<const Kernel>(std::move(kernel));
  program.findWrittenParameters();
  return std::move(program);
}

std::optional<Program> memproof::oracle::lowerToLoops(const Kernel &kernel) {
  auto lowered =
      Lowering(kernel, /*mostUnrolled=*/0, /*carriesInPlace=*/true).run();
  if (auto *program = std::get_if<Program>(&lowered);
      program && !findStepInUpdate(*program))
    return std::move(*program);
  return std::nullopt;
}
