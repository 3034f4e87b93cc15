#include "oracle/check/Thresholds.h"

#include "llvm/ADT/BitVector.h"

#include <cmath>

using namespace memproof::oracle;

/// Whether `code` gives the bits of its first operand.
static bool copiesOperand(Opcode code) {
  return llvm::is_contained({Opcode::Move, Opcode::PoisonIf, Opcode::Inherit,
                             Opcode::UnspecifiedIf, Opcode::OverflowIf,
                             Opcode::Refine, Opcode::Merge},
                            code);
}

static uint32_t indexOf(Reg reg) { return static_cast<uint32_t>(reg); }

namespace {

/// The most that a register decides.
enum class Use : uint8_t { Unseen, Claim, Definedness, Outcome };

/// What the later instructions of a program do with each register.
struct Uses {
  explicit Uses(const Program &program)
      : most(program.registerCount), boundsLoop(program.registerCount) {
    for (const Loop &loop : program.loops)
      addBounds(loop.range);
    for (const ParallelRegion &region : program.parallels)
      for (const Range &range :
           llvm::concat<const Range>(region.blocks, region.threads))
        addBounds(range);
    for (const Copy &copy : program.copies)
      for (const Reg size : copy.to.sizes)
        boundsLoop.set(indexOf(size));
    for (const CellRef &cell : program.cells)
      add(cell.mask, Use::Outcome);
    for (const Instruction &instruction : llvm::reverse(program.code))
      visit(instruction);
  }

  Use of(Reg reg) const {
    return most[indexOf(reg)] == Use::Unseen ? Use::Outcome
                                             : most[indexOf(reg)];
  }

  std::vector<Use> most;
  llvm::BitVector boundsLoop;

private:
  void add(Reg reg, Use use) {
    most[indexOf(reg)] = std::max(most[indexOf(reg)], use);
  }

  void addBounds(const Range &range) {
    for (const Reg reg : {range.lower, range.upper}) {
      boundsLoop.set(indexOf(reg));
      add(reg, Use::Outcome);
    }
  }

  void visit(const Instruction &instruction) {
    const Opcode code = instruction.code;
    const bool isPure = code == Opcode::Compute || code == Opcode::Select;
    const bool isBound =
        code == Opcode::WhileTest || ((isPure || copiesOperand(code)) &&
                                      boundsLoop[indexOf(instruction.dst)]);
    for (const Reg reg : {instruction.a, instruction.b, instruction.c})
      if (isBound && (isPure || reg == instruction.a))
        boundsLoop.set(indexOf(reg));

    if (isPure && instruction.operation.operandWidth == 1) {
      for (const Reg reg : {instruction.a, instruction.b, instruction.c})
        add(reg, of(instruction.dst));
    } else if (code == Opcode::ExcludeIf) {
      add(instruction.a, Use::Claim);
    } else if (code == Opcode::FaultIf) {
      add(instruction.a, Use::Definedness);
    } else {
      add(instruction.a, Use::Outcome);
      add(instruction.b, code == Opcode::OverflowIf ? Use::Claim
                         : code == Opcode::PoisonIf ? Use::Definedness
                                                    : Use::Outcome);
    }
  }
};

/// How large a register is, roughly: `offset + slope * n`, where n is the size
/// or scalar that bounds a loop. Data has neither.
struct Magnitude {
  double offset = 0, slope = 0;

  /// Of a sum, or a choice. The slower one passes a constant last.
  Magnitude with(Magnitude other, double newOffset) const {
    return {newOffset, slope == 0 || other.slope == 0
                           ? slope + other.slope
                           : std::min(slope, other.slope)};
  }
  Magnitude orElse(Magnitude other) const {
    return with(other, std::max(offset, other.offset));
  }
  Magnitude times(double factor) const {
    return {offset * factor, slope * factor};
  }
};

class Finder {
public:
  explicit Finder(const Program &program)
      : program(program), uses(program), magnitudes(program.registerCount) {
    for (const unsigned reg : uses.boundsLoop.set_bits())
      magnitudes[reg].slope = 1;
    for (const ConstantReg &constant : program.constants)
      at(constant.reg) = {std::abs(static_cast<double>(
          asSigned(constant.bits, std::max<unsigned>(constant.width, 1))))};
    for (const Instruction &instruction : program.code)
      if (instruction.code == Opcode::Compute ||
          copiesOperand(instruction.code))
        definitions[instruction.dst] = &instruction;
    for (const Instruction &instruction : program.code) {
      location = instruction.location;
      visit(instruction);
    }
  }

  struct Found {
    LocationId location{};
    Use use = Use::Unseen;
  };
  std::map<uint64_t, Found> found;

private:
  Magnitude &at(Reg reg) { return magnitudes[indexOf(reg)]; }

  /// Notes where `value` gets past `limit`.
  void meet(Magnitude value, Magnitude limit, Use use) {
    const double slope = value.with(limit, 0).slope;
    if (slope == 0 || use == Use::Claim)
      return;
    // No loop ever makes more trips than a view can have cells.
    const double count = ((value.offset + limit.offset) / slope) + 1;
    if (count >= std::ldexp(1, kReachBits))
      return;
    Found &entry = found[static_cast<uint64_t>(count)];
    if (use > entry.use)
      entry = {location, use};
  }

  void enter(const Range &range) {
    at(range.counter) = at(range.lower).orElse(at(range.upper));
    // An induction variable starts small, whatever was added to its bound.
    if (at(range.counter).slope != 0)
      at(range.counter).offset = at(range.lower).offset;
  }

  /// A carried value to which each trip adds a constant counts trips too.
  void carry(const Loop &loop) {
    if (program.repetitions[static_cast<uint32_t>(loop.id)].trips)
      return;
    for (auto [carried, yielded] : llvm::zip(loop.carried, loop.yielded)) {
      const Instruction *next = definitions.lookup(yielded);
      while (next && copiesOperand(next->code) &&
             definitions.lookup(next->a) < next)
        next = definitions.lookup(next->a);
      if (!next || next->code != Opcode::Compute ||
          (next->operation.op != Op::Add && next->operation.op != Op::Sub) ||
          (next->a != carried && next->b != carried))
        continue;
      if (const double step = at(next->a == carried ? next->b : next->a).offset;
          step != 0)
        at(carried).slope = step;
    }
  }

  Magnitude compute(const Instruction &instruction) {
    const Magnitude a = at(instruction.a), b = at(instruction.b);
    const Use use = uses.of(instruction.dst);
    const Operation operation = instruction.operation;
    auto divide = [&](double divisor) {
      meet(a, {divisor}, use);
      return a.times(1 / std::max(divisor, 1.));
    };
    auto powerOfTwo = [](double bits) {
      return std::exp2(std::min(bits, 64.));
    };
    switch (operation.op) {
    case Op::Add:
    case Op::Sub:
      return a.with(b, a.offset + b.offset);
    case Op::Mul:
      return a.slope != 0 ? a.times(std::max(b.offset, 1.))
                          : b.times(std::max(a.offset, 1.));
    case Op::Shl:
      return a.times(powerOfTwo(b.offset));
    case Op::UDiv:
    case Op::SDiv:
      return divide(b.offset);
    case Op::LShr:
    case Op::AShr:
      return divide(powerOfTwo(b.offset));
    case Op::URem:
    case Op::SRem:
      meet(a, b, use);
      return b;
    case Op::And:
    case Op::Or:
    case Op::SMin:
    case Op::SMax:
    case Op::UMin:
    case Op::UMax:
      meet(a, b, use);
      return a.slope == 0 && b.slope == 0 ? a.orElse(b) : a.with(b, 0);
    case Op::Eq:
    case Op::Ult:
    case Op::Slt:
      meet(a, b, use);
      return {};
    case Op::Extract:
      meet({0, a.slope}, {powerOfTwo(operation.detail + operation.width)}, use);
      return a.times(1 / powerOfTwo(operation.detail));
    case Op::Xor:
    case Op::ZExt:
    case Op::SExt:
      return a;
    default:
      return {};
    }
  }

  void visit(const Instruction &instruction) {
    const Reg dst = instruction.dst;
    switch (instruction.code) {
    case Opcode::Compute:
      at(dst) = compute(instruction);
      return;
    case Opcode::Select:
      at(dst) = at(instruction.b).orElse(at(instruction.c));
      return;
    case Opcode::Load:
    case Opcode::Store: {
      const CellRef &cell = program.cells[instruction.detail];
      for (auto [index, size] : llvm::zip(cell.indices, cell.view.sizes))
        meet(at(index), at(size), Use::Definedness);
      return;
    }
    case Opcode::For:
      enter(program.loops[instruction.detail].range);
      [[fallthrough]];
    case Opcode::While:
      return carry(program.loops[instruction.detail]);
    case Opcode::Fork: {
      const ParallelRegion &region = program.parallels[instruction.detail];
      for (const Range &range :
           llvm::concat<const Range>(region.blocks, region.threads))
        enter(range);
      return;
    }
    case Opcode::Merge:
      at(dst) = at(dst).orElse(at(instruction.a));
      return;
    default:
      if (copiesOperand(instruction.code))
        at(dst) = at(instruction.a);
    }
  }

  const Program &program;
  const Uses uses;
  std::vector<Magnitude> magnitudes;
  llvm::DenseMap<Reg, const Instruction *> definitions;
  LocationId location{};
};

} // namespace

std::vector<Threshold>
memproof::oracle::findThresholds(const Problem &problem) {
  using Found = std::map<uint64_t, Finder::Found>;
  const Found target = Finder(problem.target).found,
              source = problem.source ? Finder(*problem.source).found : Found();
  std::map<uint64_t, Threshold> all;
  for (const bool isInSource : {true, false})
    for (const auto &[count, found] : isInSource ? source : target) {
      const bool isWide = count >= static_cast<uint64_t>(kHuge);
      // Where the source stops being defined, the claim ends.
      const bool isLeftOut =
          found.use == Use::Definedness
              ? isInSource || source.contains(count)
              : isWide && source.contains(count) && target.contains(count);
      if (!isLeftOut)
        all[count] = {count, isInSource, found.location};
    }
  return {llvm::make_second_range(all).begin(),
          llvm::make_second_range(all).end()};
}
