#include "oracle/check/Causes.h"

#include "oracle/check/Describe.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace memproof::oracle;

static bool isAboutPoison(FaultKind kind) {
  using enum FaultKind;
  return llvm::is_contained({PoisonAddress, PoisonCondition, PoisonBound,
                             PoisonDivisor, PoisonTensor, PoisonResult, BadFree,
                             NegativeSize},
                            kind);
}

/// The registers whose poison would make the op at `at` fault.
static Regs operandsAt(const Program &program, LocationId at) {
  Regs regs;
  auto addCell = [&](const CellRef &cell) {
    regs.push_back(cell.view.object);
    regs.append(cell.indices);
  };
  auto addViews = [&](llvm::ArrayRef<Operand> operands) {
    for (const Operand &operand : operands)
      if (operand.view)
        regs.push_back(operand.view->object);
  };
  if (at == program.exit)
    addViews(program.results);
  for (const Instruction &instruction : program.code) {
    if (instruction.location != at)
      continue;
    const uint32_t detail = instruction.detail;
    switch (instruction.code) {
    case Opcode::Load:
    case Opcode::Store:
      addCell(program.cells[detail]);
      break;
    case Opcode::Atomic:
      for (const Atomic::Lane &lane : program.atomics[detail].lanes)
        addCell(lane.cell);
      break;
    case Opcode::Copy:
      regs.append({program.copies[detail].from.object,
                   program.copies[detail].to.object});
      break;
    case Opcode::Call:
      addViews(program.calls[detail].arguments);
      break;
    case Opcode::For: {
      const Range &range = program.loops[detail].range;
      regs.append({range.lower, range.upper, range.step});
      break;
    }
    default:
      regs.push_back(instruction.a);
    }
  }
  return regs;
}

/// Of the instructions that have made poison, the nearest that the faulting op
/// takes a value from.
static const PoisonSource *findPoisonSource(const Fault<uint64_t> &fault,
                                            const Program &program) {
  llvm::DenseMap<Reg, Regs> inputs;
  llvm::DenseMap<Reg, const PoisonSource *> sources;
  for (auto [position, instruction] : llvm::enumerate(program.code)) {
    if (instruction.dst != Reg{})
      inputs[instruction.dst].append(
          {instruction.a, instruction.b, instruction.c});
    if (const auto found = fault.poisonSources.find(position);
        found != fault.poisonSources.end())
      sources[instruction.dst] = &found->second;
  }
  for (const Loop &loop : program.loops) {
    for (auto [carried, yielded] : llvm::zip(loop.carried, loop.yielded))
      inputs[carried].push_back(yielded);
    for (auto [result, carried] : llvm::zip(loop.results, loop.carried))
      inputs[result].push_back(carried);
  }
  llvm::SetVector<Reg> reached;
  reached.insert_range(operandsAt(program, fault.location));
  for (size_t next = 0; next < reached.size(); ++next) {
    if (const PoisonSource *source = sources.lookup(reached[next]))
      return source;
    reached.insert_range(inputs.lookup(reached[next]));
  }
  return nullptr;
}

static Note describePoison(const PoisonSource &source, const Program &program) {
  const Location &at = program[source.location];
  std::vector<std::string> parts;
  llvm::ArrayRef<Value<uint64_t>> values = source.operands;
  if (const auto groups = program.poisonOperands.find(source.location);
      groups != program.poisonOperands.end())
    for (const OperandGroup &group : groups->second) {
      const size_t count = group.values.size();
      parts.push_back(
          std::string(group.name) + " " +
          formatCells(values.take_front(count), {group.width}, count));
      values = values.drop_front(count);
    }
  return {at, "the poison comes from this " + at.op +
                  (parts.empty() ? "" : ", with " + llvm::join(parts, ", "))};
}

std::optional<Note> memproof::oracle::findCause(const Fault<uint64_t> &fault,
                                                const Program &program) {
  if (fault.cause) {
    const Location &at = program[*fault.cause];
    if (fault.kind == FaultKind::StoreToClone)
      return Note{at, "this clone may be an alias of its operand"};
    const bool isScoped = at.op == "memref.alloca" || at.op.starts_with("gpu.");
    return Note{at, isScoped
                        ? "it is allocated here, until the end of the scope"
                        : "it is freed here"};
  }
  if (isAboutPoison(fault.kind))
    if (const PoisonSource *source = findPoisonSource(fault, program))
      return describePoison(*source, program);
  return std::nullopt;
}
