#include "oracle/program/Program.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/ErrorHandling.h"

const char *memproof::oracle::describe(FaultKind kind) {
  switch (kind) {
  case FaultKind::Race:
    return "data race";
  case FaultKind::Divergence:
    return "barrier divergence";
  case FaultKind::IndexOutOfBounds:
    return "index out of bounds";
  case FaultKind::OutsideAllocation:
    return "access outside the allocation";
  case FaultKind::Misaligned:
    return "misaligned access";
  case FaultKind::PoisonAddress:
    return "access through a poison view or index";
  case FaultKind::DeadMemory:
    return "access after deallocation or after the end of the scope";
  case FaultKind::BadFree:
    return "deallocation of something other than a live heap allocation";
  case FaultKind::StoreToConstant:
    return "store to a constant global";
  case FaultKind::NegativeSize:
    return "allocation of a negative or poison size";
  case FaultKind::PoisonCondition:
    return "branch or mask that is poison";
  case FaultKind::PoisonBound:
    return "loop bound or extent that is poison";
  case FaultKind::PoisonToken:
    return "token that is poison";
  case FaultKind::PoisonDivisor:
    return "division by poison";
  case FaultKind::DivisionByZero:
    return "division by zero";
  case FaultKind::DivisionOverflow:
    return "signed division that overflows";
  case FaultKind::BadStep:
    return "loop step that is not positive";
  case FaultKind::CopyOverlap:
    return "copy between views that share bytes without being the same view";
  case FaultKind::CopyShape:
    return "copy between views of different shapes";
  case FaultKind::DistinctObjectsMeet:
    return "accesses through two results of distinct_objects meet";
  case FaultKind::AssertionFailed:
    return "failed assertion";
  case FaultKind::NeverEnds:
    return "loop that never ends";
  case FaultKind::BrokenPromise:
    return "promise about the arguments that the input does not keep";
  case FaultKind::ShapeMismatch:
    return "sizes that have to be equal differ";
  case FaultKind::PoisonTensor:
    return "use of a slice outside its tensor, or of a false cast or reshape";
  case FaultKind::BrokenRestrict:
    return "use of a tensor after its buffer has changed";
  case FaultKind::Leak:
    return "allocation that is neither freed nor returned";
  }
  llvm_unreachable("unknown fault");
}

void memproof::oracle::Signature::require(
    llvm::ArrayRef<SizeEquation> equations) {
  auto leaderOf = [&](SizeRef size) {
    const auto found = leaders.find(size);
    return found == leaders.end() ? size : found->second;
  };
  for (const SizeEquation &equation : equations) {
    SizeRef first = leaderOf(equation.size),
            second = leaderOf(equation.other.value_or(equation.size));
    if (second < first)
      std::swap(first, second);
    const Extent theirs = equation.other ? (*this)[second] : equation.value;
    const Extent value = (*this)[first] ? (*this)[first] : theirs;
    if (value.value_or(0) < 0 || (theirs && theirs != value))
      continue;
    if (first != second)
      leaders[second] = first;
    (*this)[first] = value;
    for (auto &[size, leader] : leaders)
      if (leader == first || leader == second) {
        leader = first;
        (*this)[size] = value;
      }
  }
  std::erase_if(leaders, [&](const auto &entry) {
    return (*this)[entry.first].has_value();
  });
}

unsigned memproof::oracle::Program::largestAlignment() const {
  unsigned largest = hasUnboundedViews ? 8 : 1;
  for (const Parameter &parameter : signature.parameters)
    if (parameter.alignment > parameter.type.element.bytes())
      largest = std::max(largest, parameter.alignment);
  for (const CellRef &cell : cells)
    if (cell.alignment > cell.view.element.bytes())
      largest = std::max(largest, cell.alignment);
  for (const Atomic &atomic : atomics)
    for (const Atomic::Lane &lane : atomic.lanes)
      if (lane.cell.alignment > lane.cell.view.element.bytes())
        largest = std::max(largest, lane.cell.alignment);
  for (const Instruction &instruction : code)
    if (instruction.code == Opcode::IsMisaligned)
      largest = std::max(largest, instruction.detail);
  return largest;
}

void memproof::oracle::Program::findWrittenParameters() {
  isWritten.assign(parameters.size(), !calls.empty());
  llvm::SmallDenseSet<Reg, 16> allocated;
  for (const Allocation &allocation : allocations)
    allocated.insert(allocation.object);
  for (const ParallelRegion &region : parallels)
    for (const Allocation &allocation : region.workgroupMemory)
      allocated.insert(allocation.object);
  auto note = [&](const View &view) {
    if (allocated.contains(view.object))
      return;
    const auto found = llvm::find_if(parameters, [&](const Operand &parameter) {
      return parameter.view && parameter.view->object == view.object;
    });
    if (found == parameters.end())
      llvm::fill(isWritten, true);
    else
      isWritten[found - parameters.begin()] = true;
  };
  for (const Instruction &instruction : code)
    if (instruction.code == Opcode::Store)
      note(cells[instruction.detail].view);
  for (const Copy &copy : copies)
    note(copy.to);
  for (const Atomic &atomic : atomics)
    if (!atomic.lanes.empty())
      note(atomic.lanes.front().cell.view);
}
