#include "oracle/check/Reach.h"

#include "llvm/ADT/STLExtras.h"

using namespace memproof;
using namespace memproof::oracle;

namespace {

/// Which trip stands for all of a counted loop.
enum class Trip : uint8_t { Any, First, Last };

/// One pass over the code of a program.
class Sweep {
public:
  Sweep(Terms &terms, const Program &program,
        llvm::ArrayRef<Argument<Term>> arguments, Trip trip)
      : runs(program.repetitions.size(),
             {terms.truth(true), terms.truth(true)}),
        t(terms), program(program), trip(trip),
        regs(program.registerCount, defined(terms.index(0))) {
    for (const ConstantReg &constant : program.constants)
      at(constant.reg) = defined(t.constant(constant.width, constant.bits));
    for (auto [parameter, argument] :
         llvm::zip(program.parameters, arguments)) {
      bind(parameter.scalars, argument.scalars);
      if (!parameter.view)
        continue;
      bind(parameter.view->sizes, argument.sizes);
      bind(parameter.view->strides, argument.strides);
      bind(parameter.view->offset, argument.offset);
    }
    for (uint32_t pc = 0; pc < program.code.size(); ++pc)
      execute(pc);
  }

  std::vector<std::array<Term, 2>> runs;
  /// No fault happens in the trips that were taken.
  Term isDefined = Term::truth(true);
  /// What the variables for values that a loop never changes stand for.
  Term invariants = Term::truth(true);

private:
  using Val = Value<Term>;
  struct Region {
    Term outer, active;
    /// Of a loop: its first instruction, and what it carries before the first
    /// trip and into the one that is taken.
    uint32_t begin = 0;
    std::vector<Val> initial = {}, current = {};
  };

  static Val defined(Term bits) { return {bits, Term::truth(false)}; }
  Val &at(Reg reg) { return regs[static_cast<uint32_t>(reg)]; }
  Term bits(Reg reg) { return at(reg).bits; }
  void forget(Reg reg, unsigned width) { at(reg) = defined(t.variable(width)); }
  void forget(Reg reg) { forget(reg, bits(reg).width()); }
  void bind(llvm::ArrayRef<Reg> names, llvm::ArrayRef<Term> values) {
    for (auto [reg, value] : llvm::zip(names, values))
      at(reg) = defined(value);
  }

  /// The registers that keep a value from one trip to the next, or after all.
  void forgetAssigned(uint32_t begin, uint32_t end) {
    for (uint32_t pc = begin; pc < end; ++pc)
      if (const Instruction &instruction = program.code[pc];
          instruction.code == Opcode::Merge)
        forget(instruction.dst);
  }

  void forbid(Term condition) {
    isDefined = t.butNot(isDefined, t.both(guard, condition));
  }

  void narrow(Term active) {
    regions.back().active = active;
    guard = t.both(regions.back().outer, active);
  }

  void leave() { guard = regions.pop_back_val().outer; }

  void assign(Reg dst, Term when, Val value) {
    const Val old = at(dst);
    at(dst) = old.bits.width() != value.bits.width()
                  ? value
                  : Val{t.choose(when, value.bits, old.bits),
                        t.choose(when, value.poison, old.poison)};
  }

  /// Sets the counter, and gives the condition that it has that value.
  Term enter(const Range &range, LoopId loop) {
    const unsigned width = range.width;
    const Term lower = bits(range.lower), upper = bits(range.upper),
               step = bits(range.step);
    auto less = [&](Term a, Term b) {
      return t.binary(range.isUnsigned ? Op::Ult : Op::Slt, a, b, width);
    };
    auto minus = [&](Term a, Term b) { return t.binary(Op::Sub, a, b, width); };
    const Term isEntered = less(lower, upper), once = t.both(guard, isEntered);
    runs[static_cast<uint32_t>(loop)] = {
        once, t.both(once, t.below(step, minus(upper, lower), width))};

    if (trip != Trip::Any) {
      at(range.counter) =
          defined(trip == Trip::Last && t.known(step) == 1 ? minus(upper, step)
                                                           : lower);
      return isEntered;
    }
    forget(range.counter, width);
    const Term counter = bits(range.counter);
    Term exists = t.butNot(less(counter, upper), less(counter, lower));
    if (t.known(step).value_or(1) > 1)
      exists =
          t.both(exists,
                 t.equal(t.binary(Op::URem, minus(counter, lower), step, width),
                         t.constant(width, 0), width));
    return exists;
  }

  void beginLoop(uint32_t pc, llvm::ArrayRef<Reg> carried) {
    Region &region = regions.emplace_back(guard, t.truth(true), pc);
    for (const Reg reg : carried) {
      region.initial.push_back(at(reg));
      forget(reg);
      region.current.push_back(at(reg));
    }
    forgetAssigned(pc, program.code[pc].jump);
  }

  void endLoop(uint32_t pc, const Loop &loop) {
    const Region &region = regions.back();
    for (auto [result, yielded, initial, current] : llvm::zip(
             loop.results, loop.yielded, region.initial, region.current)) {
      const unsigned width = current.bits.width();
      forget(result, width);
      if (bits(yielded) != current.bits)
        continue;
      at(result) = defined(initial.bits);
      invariants =
          t.both(invariants, t.equal(current.bits, initial.bits, width));
    }
    forgetAssigned(region.begin, pc);
    leave();
  }

  void access(const CellRef &cell) {
    Term isWrong = at(cell.view.object).poison;
    for (auto [index, size] : llvm::zip(cell.indices, cell.view.sizes))
      isWrong = t.either(isWrong, t.negate(t.below(bits(index), bits(size))));
    forbid(t.both(bits(cell.mask), isWrong));
  }

  void compute(const Instruction &instruction) {
    const Val a = at(instruction.a), b = at(instruction.b),
              c = at(instruction.c);
    const Reg dst = instruction.dst;
    switch (instruction.code) {
    case Opcode::Compute:
      if (isFloatOp(instruction.operation.op))
        return forget(dst, instruction.operation.width);
      at(dst) = {t.apply(instruction.operation, a.bits, b.bits, c.bits),
                 t.either(a.poison, b.poison)};
      return;
    case Opcode::Select:
      at(dst) = c;
      return assign(dst, a.bits, b);
    case Opcode::PoisonIf:
      at(dst) = {a.bits, t.either(a.poison, t.either(b.bits, b.poison))};
      return;
    case Opcode::OverflowIf:
      forbid(t.butNot(b.bits, b.poison));
      [[fallthrough]];
    case Opcode::Move:
    case Opcode::Inherit:
    case Opcode::UnspecifiedIf:
    case Opcode::Approximate:
    case Opcode::Refine:
      at(dst) = a;
      return;
    case Opcode::Merge:
      return assign(dst, regions.back().active, a);
    case Opcode::IsPoison:
    case Opcode::IsMisaligned:
    case Opcode::IsOutside:
      return forget(dst, 1);
    case Opcode::Identify:
    case Opcode::Seed:
    case Opcode::Arrive:
    case Opcode::Share:
      return forget(dst, kIndexWidth);
    case Opcode::Peek:
      return forget(dst, instruction.detail);
    case Opcode::FaultIf:
      return forbid(t.either(a.bits, a.poison));
    default:
      return;
    }
  }

  void execute(uint32_t pc) {
    const Instruction &instruction = program.code[pc];
    const uint32_t detail = instruction.detail;
    switch (instruction.code) {
    case Opcode::Load: {
      const CellRef &cell = program.cells[detail];
      forget(instruction.dst, cell.isMark ? 1 : cell.view.element.width);
      return access(cell);
    }
    case Opcode::Store:
      return access(program.cells[detail]);
    case Opcode::Copy:
      for (auto [from, to] : llvm::zip(program.copies[detail].from.sizes,
                                       program.copies[detail].to.sizes))
        forbid(t.differ(bits(from), bits(to)));
      return;
    case Opcode::Atomic:
      for (const Atomic::Lane &lane : program.atomics[detail].lanes) {
        access(lane.cell);
        forget(lane.result, lane.cell.view.element.width);
        if (program.atomics[detail].kind == Atomic::Kind::Custom)
          at(program.atomics[detail].current) = at(lane.result);
      }
      return;
    case Opcode::Call:
      for (const Operand &result : program.calls[detail].results)
        for (const Reg reg : result.scalars)
          forget(reg, result.type.element.width);
      return;
    case Opcode::If: {
      const Term condition = bits(instruction.a);
      if (detail != 0) {
        runs[detail - 1].fill(t.both(guard, condition));
        runs[detail].fill(t.butNot(guard, condition));
      }
      regions.emplace_back(guard, condition);
      return narrow(condition);
    }
    case Opcode::Else:
      return narrow(t.negate(regions.back().active));
    case Opcode::EndIf:
      return leave();
    case Opcode::For: {
      const Loop &loop = program.loops[detail];
      const Term exists = enter(loop.range, loop.id);
      beginLoop(pc, loop.carried);
      return narrow(exists);
    }
    case Opcode::While:
      return beginLoop(pc, program.loops[detail].carried);
    case Opcode::WhileTest:
      narrow(bits(instruction.a));
      runs[static_cast<uint32_t>(program.loops[detail].id)].fill(guard);
      return;
    case Opcode::ForNext:
    case Opcode::WhileNext:
      return endLoop(pc, program.loops[detail]);
    case Opcode::Fork: {
      const ParallelRegion &region = program.parallels[detail];
      Term exists = t.truth(true);
      for (auto [range, loop] :
           llvm::zip(llvm::concat<const Range>(region.blocks, region.threads),
                     region.loops))
        exists = t.both(exists, enter(range, loop));
      regions.emplace_back(guard, exists);
      return narrow(exists);
    }
    case Opcode::Exit:
      return regions.empty() ? void() : leave();
    case Opcode::CombineBegin: {
      const ParallelRegion &region = program.parallels[detail];
      for (auto [incoming, given] :
           llvm::zip(region.incoming, region.contributed))
        forget(incoming, bits(given).width());
      beginLoop(pc, {});
      return narrow(t.variable(1));
    }
    case Opcode::CombineNext:
      return endLoop(pc, {});
    default:
      return compute(instruction);
    }
  }

  Terms &t;
  const Program &program;
  Trip trip;
  std::vector<Val> regs;
  Term guard = Term::truth(true);
  llvm::SmallVector<Region, 0> regions;
};

} // namespace

Reach::Reach(const Problem &problem, uint64_t &queries)
    : problem(problem), queries(queries), isDefined(t.truth(true)) {
  const Signature &signature = problem.contract;
  auto valueOf = [&](Extent fixed, Op extension) {
    return fixed ? t.index(*fixed)
                 : t.resize(t.variable(kReachBits), kReachBits, kIndexWidth,
                            extension);
  };
  for (auto [index, parameter] : llvm::enumerate(signature.parameters)) {
    const ValueType &type = parameter.type;
    const unsigned width = type.element.width;
    Argument<Term> &argument = arguments.emplace_back();
    for (size_t lane = 0; !type.isMemRef() && lane < type.lanes(); ++lane) {
      const Term value = argument.scalars.emplace_back(t.variable(width));
      if (const std::optional<ValueRange> range = parameter.range)
        isDefined = t.butNot(
            isDefined,
            t.either(t.less(value, t.constant(width, range->low), width),
                     t.less(t.constant(width, range->high), value, width)));
    }
    if (!type.isMemRef())
      continue;
    argument.offset = valueOf(type.offset, Op::SExt);
    for (auto [size, stride] : llvm::zip(type.sizes, type.strides)) {
      const auto leader = signature.leaders.find(
          {static_cast<unsigned>(index),
           static_cast<unsigned>(argument.sizes.size())});
      const Term value =
          leader == signature.leaders.end()
              ? valueOf(size, Op::ZExt)
              : arguments[leader->second.parameter].sizes[leader->second.dim];
      argument.sizes.push_back(value);
      argument.strides.push_back(valueOf(stride, Op::SExt));
    }
    for (size_t dim = argument.sizes.size(); type.isDense && dim-- > 1;)
      argument.strides[dim - 1] =
          t.mul(argument.strides[dim], argument.sizes[dim]);
  }
  for (const Knob &knob : knobsOf(signature)) {
    const Argument<Term> &argument = arguments[knob.parameter];
    knobs.push_back(knob.dim ? argument.sizes[*knob.dim]
                             : t.resize(argument.scalars[0],
                                        argument.scalars[0].width(),
                                        kIndexWidth, Op::SExt));
  }

  for (const bool isSource : {false, true})
    if (const Program *program = isSource ? problem.source : &problem.target) {
      Sweep sweep(t, *program, arguments, Trip::Any);
      runs[isSource] = std::move(sweep.runs);
      isDefined = t.both(isDefined, sweep.invariants);
    }
  // An assertion may end the source before it comes to a fault.
  if (!problem.source || llvm::any_of(problem.source->code, [](auto &each) {
        return each.code == Opcode::Assert;
      }))
    return;
  for (const Trip trip : {Trip::First, Trip::Last}) {
    const Sweep sweep(t, *problem.source, arguments, trip);
    isDefined = t.both(isDefined, t.both(sweep.isDefined, sweep.invariants));
  }
}

Answer Reach::ask(Term condition) {
  Answer answer;
  for (const Precision precision : {Precision::Sums, Precision::Exact}) {
    ++queries;
    const CheckOptions &options = problem.options;
    const Answer next = solve(t, {"reachable", condition, knobs, precision},
                              {problem.budget.part(share::kReach),
                               options.maxMemory, options.dumpQuery});
    if (next.kind != Answer::Kind::Unknown)
      answer = next;
    if (answer.kind != Answer::Kind::Unknown && !answer.isAbstract)
      break;
  }
  return answer;
}

Reach::Lead Reach::find(const CoverageGoal &goal) {
  auto isWithin = [&](Term knob, int64_t least, int64_t most) {
    return t.both(t.lessOrEqual(t.index(least), knob),
                  t.lessOrEqual(knob, t.index(most)));
  };
  Term condition =
      t.both(isDefined, runs[goal.isInSource][goal.repetition][goal.trips - 1]);
  // A loop that repeats only where its bounds wrap around is as good as none:
  // a remainder loop after 2^31 trips, say.
  if (goal.trips > 1)
    for (const Term knob : knobs)
      condition = t.both(condition, isWithin(knob, -kHuge / 4, kHuge / 4));
  Answer answer = ask(condition);
  if (answer.kind != Answer::Kind::Possible)
    return {answer.kind == Answer::Kind::Impossible, std::nullopt};

  for (auto [index, knob] : llvm::enumerate(knobs))
    for (const int64_t most :
         {1 << 2, 1 << 6, 1 << 10, 1 << 14, 1 << 18, 1 << 22}) {
      const Term smaller = t.both(condition, isWithin(knob, 0, most));
      if (answer.values[index] > static_cast<uint64_t>(most)) {
        Answer next = ask(smaller);
        if (next.kind != Answer::Kind::Possible)
          continue;
        answer = std::move(next);
      }
      condition = smaller;
      break;
    }
  return {false, Setting(answer.values.begin(), answer.values.end())};
}
