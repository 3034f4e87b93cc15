#include "oracle/program/Program.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/ErrorHandling.h"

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

std::pair<uint64_t, uint64_t>
memproof::oracle::Range::narrowed(uint64_t from, uint64_t to,
                                  uint64_t stride) const {
  const auto [low, high] = window.value_or(ValueRange{1, 0});
  const Wide start = asSigned(from, width), origin = stride == 1 ? 0 : start;
  const Wide first = std::max(start, origin + (Wide{low} * stride)),
             end = std::min<Wide>(asSigned(to, width),
                                  origin + (Wide{high} * stride) + 1);
  if (first >= end)
    return {from, from};
  return {first & maskOf(width), end & maskOf(width)};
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

bool memproof::oracle::Program::hasOpenLoops() const {
  return llvm::any_of(repetitions,
                      [](const Repetition &loop) { return !loop.trips; });
}

bool memproof::oracle::Program::hasTokens() const {
  return llvm::any_of(code, [](const Instruction &instruction) {
    return instruction.code == Opcode::BeginAccess && instruction.detail != 0;
  });
}

uint64_t memproof::oracle::Program::estimateSteps() const {
  struct Region {
    size_t end;
    uint64_t runs;
  };
  llvm::SmallVector<Region> open{{code.size(), 1}};
  auto within = [&](llvm::ArrayRef<LoopId> ids) {
    uint64_t runs = open.back().runs;
    for (const LoopId id : ids)
      runs = llvm::SaturatingMultiply(
          runs, repetitions[static_cast<uint32_t>(id)].trips.value_or(1));
    return runs;
  };
  uint64_t steps = 0;
  for (auto [pc, instruction] : llvm::enumerate(code)) {
    while (open.back().end <= pc)
      open.pop_back();
    const uint32_t detail = instruction.detail;
    if (instruction.code == Opcode::For)
      open.push_back({instruction.jump, within(loops[detail].id)});
    else if (instruction.code == Opcode::Fork)
      open.push_back({instruction.jump, within(parallels[detail].loops)});
    steps = llvm::SaturatingAdd(steps, instruction.code == Opcode::Copy
                                           ? within(copies[detail].loops)
                                           : open.back().runs);
  }
  return steps;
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
  // A thread that frees an argument races with those that read it.
  if (mayFreeArguments && !parallels.empty())
    llvm::fill(isWritten, true);
  for (const Atomic &atomic : atomics)
    if (!atomic.lanes.empty())
      note(atomic.lanes.front().cell.view);
}
