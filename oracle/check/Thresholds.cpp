#include "oracle/check/Thresholds.h"

#include "oracle/check/Uses.h"
#include "oracle/program/Floats.h"

#include <cmath>

using namespace memproof::oracle;

static uint32_t indexOf(Reg reg) { return static_cast<uint32_t>(reg); }

namespace {

/// How large a register is, roughly: `offset + slope * n`, where n is the size
/// or scalar that bounds a loop.
struct Magnitude {
  double offset = 0, slope = 0;
  /// It comes from the contents of an argument, and has neither.
  bool isData = false;
  /// Where `slope` is the least that it may grow by in a trip, this is the
  /// most.
  double stride = 0;

  /// Of a sum, or a choice. The slower one passes a constant last.
  Magnitude with(Magnitude other, double newOffset) const {
    return {newOffset,
            slope == 0 || other.slope == 0 ? slope + other.slope
                                           : std::min(slope, other.slope),
            isData || other.isData, std::max(stride, other.stride)};
  }
  Magnitude orElse(Magnitude other) const {
    return with(other, std::max(offset, other.offset));
  }
  Magnitude times(double factor) const {
    return {offset * factor, slope * factor, isData, stride * factor};
  }
};

/// What happens at a threshold.
enum class Effect : uint8_t {
  /// The kernel is no longer defined.
  Fault,
  /// A value starts over, or steps on. If both sides have that, they do alike.
  Wrap,
  Switch,
};

struct Found {
  uint64_t count = 0;
  Effect effect = Effect::Fault;
  /// As the count, but without what is added to the value.
  uint64_t period = 0;

  auto operator<=>(const Found &) const = default;
};

class Finder {
public:
  explicit Finder(const Program &program)
      : program(program), uses(program), magnitudes(program.registerCount) {
    for (uint32_t reg = 0; reg < program.registerCount; ++reg)
      magnitudes[reg].slope = uses.boundsLoop(Reg(reg));
    for (const ConstantReg &constant : program.constants) {
      at(constant.reg) = {sizeOf(constant.bits, constant.width)};
      constants.insert(constant.reg);
    }
    for (const ConstantGlobal &global : program.constantGlobals)
      for (const uint64_t bits : global.cells)
        contents[global.object] = contents[global.object].orElse(
            {global.element.isFloat() ? 0
                                      : sizeOf(bits, global.element.width)});
    // The first pass finds what a trip hands on to the next.
    for (const bool isLast : {false, true}) {
      found.clear();
      lostAt.reset();
      isSecondPass = isLast;
      for (const Instruction &instruction : program.code) {
        location = instruction.location;
        visit(instruction);
      }
    }
  }

  std::map<Found, LocationId> found;
  /// An op through which a count cannot be followed.
  std::optional<LocationId> lostAt;
  bool countsByFloats = false;

private:
  static double sizeOf(uint64_t bits, unsigned width) {
    const uint64_t size =
        llvm::AbsoluteValue(asSigned(bits, std::max(width, 1U)));
    // A sum with a number near the end of 64 bits soon wraps around.
    return static_cast<double>(std::min(size, (uint64_t{1} << 63) - size));
  }
  static double powerOfTwo(double bits) {
    return std::exp2(std::min(bits, 64.));
  }

  Magnitude &at(Reg reg) { return magnitudes[indexOf(reg)]; }

  /// Notes where `value` gets past `limit`.
  void meet(Magnitude value, Magnitude limit, Use use, Effect effect) {
    const Magnitude both = value.with(limit, value.offset + limit.offset);
    if (both.slope == 0 || both.isData || use <= Use::Claim)
      return;
    // No loop ever makes more trips than a view can have cells. But a product
    // of counts, or a sum of them, may pass a limit long before.
    const double most = std::ldexp(1, kReachBits),
                 count = std::min(most, (both.offset / both.slope) + 2);
    if (count == most && effect != Effect::Switch)
      return;
    const double period =
        (value.slope == 0 ? value : limit).offset / both.slope;
    found.try_emplace({static_cast<uint64_t>(count),
                       use == Use::Definedness ? Effect::Fault : effect,
                       static_cast<uint64_t>(std::min(period, most))},
                      location);
  }

  void enter(const Range &range) {
    Magnitude &counter = at(range.counter) =
        at(range.lower).orElse(at(range.upper));
    // It starts small, whatever was added to its bound, and lags by a step.
    if (counter.slope != 0)
      counter = {at(range.lower).offset + at(range.step).offset, counter.slope};
  }

  /// Of state that a trip has left as `next`. It may grow by that much in each.
  static Magnitude grown(Magnitude next) {
    return next.isData
               ? Magnitude{0, 0, true}
               : Magnitude{0, next.slope == 0 ? 1 : std::min(next.slope, 1.),
                           false, next.offset};
  }

  void carry(const Loop &loop) {
    const bool isOpen =
        !program.repetitions[static_cast<uint32_t>(loop.id)].trips;
    const llvm::DenseSet<Reg> slots(llvm::from_range, loop.carried);
    // A pipeline hands values on from stage to stage, which adds nothing.
    llvm::SmallVector<std::pair<Reg, Reg>> handovers;
    for (auto [carried, yielded] : llvm::zip(loop.carried, loop.yielded)) {
      if (constants.contains(yielded) || carried == yielded)
        at(carried) = at(carried).orElse(at(yielded));
      else if (slots.contains(yielded))
        handovers.emplace_back(carried, yielded);
      else if (isOpen && isSecondPass)
        at(carried) =
            grown(at(yielded).orElse(at(carried))).orElse({at(carried).offset});
      if (ringIndices.contains(origins.lookup_or(yielded, yielded)))
        at(carried).stride = 0;
    }
    for (size_t round = 0; round < handovers.size(); ++round)
      for (const auto &[carried, yielded] : handovers)
        at(carried) = at(carried).orElse(at(yielded));
    openLoops.push_back(isOpen);
  }

  Magnitude computeIntegers(Operation operation, Magnitude a, Magnitude b,
                            Use use) {
    auto divide = [&](double divisor) {
      meet(a, {divisor}, use, Effect::Wrap);
      return a.times(1 / std::max(divisor, 1.));
    };
    auto narrow = [&](Magnitude value) {
      if (const double speed = std::max(value.slope, value.stride); speed > 1)
        meet({0, speed, value.isData}, {powerOfTwo(operation.operandWidth)},
             use, Effect::Wrap);
      return value;
    };
    switch (operation.op) {
    case Op::Add:
    case Op::Sub:
      return a.with(b, a.offset + b.offset);
    case Op::Mul:
    case Op::SMulOverflows:
    case Op::UMulOverflows:
      if (a.isData || b.isData)
        return {0, 0, true};
      return narrow(a.slope != 0 ? a.times(std::max(b.offset, 1.))
                                 : b.times(std::max(a.offset, 1.)));
    case Op::Shl:
      return narrow(a.times(powerOfTwo(b.offset)));
    case Op::UDiv:
    case Op::SDiv:
      return divide(b.offset);
    case Op::LShr:
    case Op::AShr:
      return divide(powerOfTwo(b.offset));
    case Op::URem:
    case Op::SRem:
      meet(a, b, use, Effect::Wrap);
      return b.with({0, 0, a.isData}, b.offset);
    case Op::And:
    case Op::Or:
    case Op::Xor:
      meet(a, b, use, Effect::Wrap);
      return a.slope == 0 && b.slope == 0 ? a.orElse(b) : a.with(b, 0);
    case Op::SMin:
    case Op::SMax:
    case Op::UMin:
    case Op::UMax:
      meet(a, b, use, Effect::Switch);
      return a.slope == 0 && b.slope == 0 ? a.orElse(b) : a.with(b, 0);
    case Op::Eq:
    case Op::Ult:
    case Op::Slt:
      meet(narrow(a), narrow(b), use, Effect::Switch);
      return {0, 0, a.isData || b.isData};
    case Op::Extract:
      meet({0, a.slope, a.isData},
           {powerOfTwo(operation.detail + operation.width)}, use, Effect::Wrap);
      return a.times(1 / powerOfTwo(operation.detail));
    case Op::ZExt:
    case Op::SExt:
      return a;
    default:
      return {0, 0, a.isData || b.isData};
    }
  }

  Magnitude compute(const Instruction &instruction) {
    const Magnitude a = at(instruction.a), b = at(instruction.b);
    const Operation operation = instruction.operation;
    const Use use = uses.of(instruction.dst);
    if (operation.operandWidth == 1)
      return {1, 0, a.isData || b.isData};
    if (!isFloatOp(operation.op))
      return computeIntegers(operation, a, b, use);

    if (uses.boundsLoop(instruction.dst) &&
        operation.format == FloatFormat::None) {
      countsByFloats = true;
      return {0, 1};
    }
    const Magnitude all = a.with(b, 0).with(at(instruction.c), 0);
    if (all.slope != 0 && !all.isData && use != Use::None) {
      lostAt = location;
      if (operation.op == Op::SIToF || operation.op == Op::UIToF)
        meet({0, a.slope}, {powerOfTwo(fractionWidth(operation.format) + 1)},
             use, Effect::Wrap);
    }
    // The bits of a float are no magnitude.
    return {0, 0, all.isData};
  }

  void access(const Instruction &instruction) {
    const CellRef &cell = program.cells[instruction.detail];
    for (auto [index, size] : llvm::zip(cell.indices, cell.view.sizes))
      meet(at(index), at(size), Use::Definedness, Effect::Fault);
    const auto local =
        contents.find(origins.lookup_or(cell.view.object, cell.view.object));
    if (instruction.code == Opcode::Store) {
      if (local == contents.end())
        return;
      const Magnitude stored = at(instruction.a);
      const bool repeats = !cell.view.isTile && !isSecondPass &&
                           llvm::is_contained(openLoops, true);
      local->second = local->second.orElse(repeats ? grown(stored) : stored);
    } else if (!uses.boundsLoop(instruction.dst)) {
      at(instruction.dst) =
          local == contents.end() ? Magnitude{0, 0, true} : local->second;
    }
  }

  /// Finds each `next < limit ? next : 0`. Such an index of a ring passes its
  /// limit, which is a threshold, but never the end of its type.
  void findRingIndex(const Instruction &each) {
    const Op op = each.operation.op;
    auto isKept = [&](Reg next, Reg first) {
      return constants.contains(first) &&
             llvm::is_contained(orderings.lookup(each.a), next);
    };
    if (each.code == Opcode::Select) {
      if (isKept(each.b, each.c) || isKept(each.c, each.b))
        ringIndices.insert(each.dst);
    } else if (op == Op::Slt || op == Op::Ult) {
      orderings[each.dst] = {each.a, each.b};
    } else if (op == Op::Xor && orderings.contains(each.a)) {
      orderings.try_emplace(each.dst, orderings.lookup(each.a));
    }
  }

  void visit(const Instruction &instruction) {
    const Reg dst = instruction.dst;
    switch (instruction.code) {
    case Opcode::Compute:
      at(dst) = compute(instruction);
      return findRingIndex(instruction);
    case Opcode::Select:
      at(dst) = at(instruction.b).orElse(at(instruction.c));
      return findRingIndex(instruction);
    case Opcode::Allocate:
      contents.try_emplace(program.allocations[instruction.detail].object);
      return;
    case Opcode::Load:
    case Opcode::Store:
      return access(instruction);
    case Opcode::For:
      enter(program.loops[instruction.detail].range);
      [[fallthrough]];
    case Opcode::While:
      return carry(program.loops[instruction.detail]);
    case Opcode::ForNext:
    case Opcode::WhileNext: {
      const Loop &loop = program.loops[instruction.detail];
      for (auto [result, carried, yielded] :
           llvm::zip(loop.results, loop.carried, loop.yielded))
        at(result) = at(carried).orElse(at(yielded));
      return openLoops.pop_back();
    }
    case Opcode::Fork: {
      const ParallelRegion &region = program.parallels[instruction.detail];
      for (const Range &range :
           llvm::concat<const Range>(region.blocks, region.threads))
        enter(range);
      return;
    }
    case Opcode::Share:
      shared = at(instruction.a);
      return;
    case Opcode::Peek:
      at(dst) = shared;
      return;
    case Opcode::Merge:
      at(dst) = at(dst).orElse(at(instruction.a));
      return;
    default:
      if (!copiesOperand(instruction.code) || dst == Reg{})
        return;
      at(dst) = at(instruction.a);
      origins[dst] = origins.lookup_or(instruction.a, instruction.a);
    }
  }

  const Program &program;
  const Uses uses;
  std::vector<Magnitude> magnitudes;
  llvm::DenseSet<Reg> constants, ringIndices;
  /// The operands of each comparison by order.
  llvm::DenseMap<Reg, Regs> orderings;
  /// Of the last Share.
  Magnitude shared;
  /// By the object of each allocation and constant.
  llvm::DenseMap<Reg, Magnitude> contents;
  llvm::DenseMap<Reg, Reg> origins;
  /// Of the loops around: whether the trip count depends on the input.
  llvm::SmallVector<bool> openLoops;
  LocationId location{};
  bool isSecondPass = false;
};

} // namespace

static bool isLimitOfWord(uint64_t value) {
  const auto huge = static_cast<uint64_t>(kHuge);
  return llvm::is_contained({huge - 1, huge, (2 * huge) - 1, 2 * huge}, value);
}

/// `other` is the other side, if there is one.
static void addThresholds(std::map<uint64_t, Threshold> &all, const Finder &own,
                          const Finder *other, bool isInSource) {
  for (const auto &[found, location] : own.found) {
    const bool isShared =
        other && llvm::any_of(llvm::make_first_range(other->found),
                              [&](const Found &theirs) {
                                return theirs.effect == found.effect &&
                                       theirs.period == found.period;
                              });
    // Where the source stops being defined, the claim ends. A kernel alone may
    // wrap as it likes. The limits of 32 bits are out of any test's reach.
    const bool isLeftOut = found.effect == Effect::Fault
                               ? isInSource || isShared
                           : found.effect == Effect::Wrap
                               ? isShared || !other
                               : isShared && isLimitOfWord(found.period);
    if (!isLeftOut)
      all[found.count] = {found.count, isInSource, location,
                          own.countsByFloats};
  }
}

std::vector<Threshold>
memproof::oracle::findThresholds(const Problem &problem) {
  std::map<uint64_t, Threshold> all;
  const Finder target(problem.target);
  if (!problem.source) {
    addThresholds(all, target, nullptr, false);
  } else {
    const Finder source(*problem.source);
    addThresholds(all, source, &target, true);
    addThresholds(all, target, &source, false);
    if (source.lostAt || target.lostAt) {
      // A side that follows its counts to the end shares nothing with the
      // other.
      const std::set<uint64_t> none;
      std::vector<uint64_t> unshared;
      std::ranges::set_symmetric_difference(
          source.lostAt ? problem.source->landmarks : none,
          target.lostAt ? problem.target.landmarks : none,
          std::back_inserter(unshared));
      for (const uint64_t constant : unshared)
        all.try_emplace(constant + 2,
                        Threshold{constant + 2, !target.lostAt,
                                  target.lostAt.value_or(
                                      source.lostAt.value_or(LocationId{}))});
    }
  }
  // A proof has been past these.
  all.erase(all.begin(), all.upper_bound(problem.options.bound));
  return {llvm::make_second_range(all).begin(),
          llvm::make_second_range(all).end()};
}
