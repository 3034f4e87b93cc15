#include "oracle/check/CoverageGoals.h"

#include "llvm/ADT/BitVector.h"

using namespace memproof::oracle;

namespace {

/// Finds the registers whose values could change beyond a bound. The others
/// hold constants, truth values that the caller passes, names of buffers, and
/// what selects, logic and tests for equality make of these: the ownership
/// flags and addresses of a lowered deallocation, for one.
class Growth {
public:
  explicit Growth(const Program &program)
      : program(program), grows(program.registerCount) {
    for (const Operand &parameter : program.parameters) {
      if (parameter.type.element.width > 1)
        add(parameter.scalars);
      if (const std::optional<View> &view = parameter.view) {
        add(view->sizes);
        add(view->strides);
        add(view->offset);
      }
    }
    for (const ConstantReg &constant : program.constants)
      grows.reset(static_cast<uint32_t>(constant.reg));
    for (const Allocation &allocation : program.allocations)
      contentsGrow[allocation.object] = false;
    do {
      hasChanged = false;
      llvm::for_each(program.code, [&](auto &each) { visit(each); });
    } while (hasChanged);
  }

  /// By repetition.
  llvm::DenseSet<uint32_t> undecided;

private:
  bool any(llvm::ArrayRef<Reg> regs) const {
    return llvm::any_of(
        regs, [&](Reg reg) { return grows.test(static_cast<uint32_t>(reg)); });
  }

  void add(llvm::ArrayRef<Reg> regs, bool holds = true) {
    for (const Reg reg : regs)
      if (holds && !any(reg)) {
        grows.set(static_cast<uint32_t>(reg));
        hasChanged = true;
      }
  }

  bool isAtGrowingPlace(const CellRef &cell) const {
    return any(cell.indices) || any({cell.mask, cell.view.offset});
  }

  /// A store through a name of unknown origin could go to any buffer.
  void addContents(const View &view) {
    const bool isKnown =
        contentsGrow.contains(view.object) ||
        llvm::any_of(program.parameters, [&](const Operand &parameter) {
          return parameter.view && parameter.view->object == view.object;
        });
    if (isKnown) {
      if (const auto found = contentsGrow.find(view.object);
          found != contentsGrow.end())
        hasChanged |= !std::exchange(found->second, true);
    } else {
      hasChanged |= strayElements.insert(view.element.width).second;
    }
  }

  void visit(const Range &range, LoopId loop) {
    const bool isOpen = any({range.lower, range.upper, range.step});
    add(range.counter, isOpen);
    if (isOpen)
      undecided.insert(static_cast<uint32_t>(loop));
  }

  void visit(const Instruction &instruction) {
    const auto [code, operation, dst, a, b, c, detail, jump, at, weight] =
        instruction;
    switch (code) {
    case Opcode::Compute:
      add(dst, any({a, b, c}) ||
                   (operation.operandWidth > 1 && operation.op != Op::Eq));
      return;
    case Opcode::Select:
    case Opcode::Identify:
    case Opcode::IsMisaligned:
    case Opcode::IsOutside:
      return add(dst, any({a, b, c}));
    case Opcode::Move:
    case Opcode::PoisonIf:
    case Opcode::Inherit:
    case Opcode::IsPoison:
    case Opcode::UnspecifiedIf:
    case Opcode::OverflowIf:
    case Opcode::Approximate:
    case Opcode::Refine:
    case Opcode::Merge:
      // What a branch decides need not count: that branch is a goal itself.
      return add(dst, any(a));
    case Opcode::Peek:
      return add(dst);
    case Opcode::Load: {
      const CellRef &cell = program.cells[detail];
      return add(dst, contentsGrow.lookup_or(cell.view.object, true) ||
                          strayElements.contains(cell.view.element.width) ||
                          isAtGrowingPlace(cell));
    }
    case Opcode::Store:
      if (any(a) || isAtGrowingPlace(program.cells[detail]))
        addContents(program.cells[detail].view);
      return;
    case Opcode::Copy:
      return addContents(program.copies[detail].to);
    case Opcode::Atomic:
      add(program.atomics[detail].current,
          program.atomics[detail].kind == Atomic::Kind::Custom);
      for (const Atomic::Lane &lane : program.atomics[detail].lanes) {
        add(lane.result);
        addContents(lane.cell.view);
      }
      return;
    case Opcode::Call:
      for (const Operand &argument : program.calls[detail].arguments)
        if (argument.view)
          addContents(*argument.view);
      for (const Operand &result : program.calls[detail].results)
        add(result.scalars);
      return;
    case Opcode::If:
      if (detail != 0 && any(a))
        undecided.insert_range(std::array{detail - 1, detail});
      return;
    case Opcode::For:
    case Opcode::While: {
      const Loop &loop = program.loops[detail];
      if (code == Opcode::For)
        visit(loop.range, loop.id);
      else
        undecided.insert(static_cast<uint32_t>(loop.id));
      for (auto [carried, yielded] : llvm::zip(loop.carried, loop.yielded))
        add(carried, any(yielded));
      for (auto [result, carried] : llvm::zip(loop.results, loop.carried))
        add(result, any(carried));
      return;
    }
    case Opcode::Fork: {
      const ParallelRegion &region = program.parallels[detail];
      for (auto [range, loop] :
           llvm::zip(llvm::concat<const Range>(region.blocks, region.threads),
                     region.loops))
        visit(range, loop);
      return add(region.incoming);
    }
    default:
      return;
    }
  }

  const Program &program;
  llvm::BitVector grows;
  /// By the object of each allocation.
  llvm::DenseMap<Reg, bool> contentsGrow;
  /// The widths of what is stored through names of unknown origin.
  llvm::SmallDenseSet<unsigned> strayElements;
  bool hasChanged = false;
};

} // namespace

std::vector<CoverageGoal>
memproof::oracle::findCoverageGoals(const Problem &problem) {
  std::vector<CoverageGoal> goals;
  size_t entry = 0;
  for (const auto &[program, isSource] :
       {std::pair(problem.source, true), std::pair(&problem.target, false)}) {
    if (!program)
      continue;
    const Growth growth(*program);
    for (auto [index, place] : llvm::enumerate(program->repetitions))
      if (place.kind != Repetition::Kind::Walk &&
          growth.undecided.contains(index))
        goals.push_back({isSource, index, entry + index, place.tripsToCover()});
    entry += program->repetitions.size();
  }
  return goals;
}
