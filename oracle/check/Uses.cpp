#include "oracle/check/Uses.h"

using namespace memproof::oracle;

void Uses::add(llvm::ArrayRef<Reg> regs, Use use) {
  for (const Reg reg : regs)
    most[static_cast<uint32_t>(reg)] = std::max(of(reg), use);
}

void Uses::addView(const View &view) {
  add({view.object, view.base, view.offset});
  add(view.sizes);
  add(view.strides);
}

void Uses::addCell(const CellRef &cell) {
  addView(cell.view);
  add(cell.indices);
  add(cell.mask);
}

void Uses::addOperand(const Operand &operand) {
  add(operand.scalars);
  if (operand.view)
    addView(*operand.view);
}

void Uses::addBounds(llvm::ArrayRef<Reg> regs) {
  add(regs);
  for (const Reg reg : regs)
    bounds.set(static_cast<uint32_t>(reg));
}

/// A loop of blocks goes on by flags that its branches set, so its test does
/// not lead to its bounds. They are what it compares its state with.
void Uses::addLimitsOfCounters(const Program &program) {
  llvm::DenseSet<Reg> state;
  for (const Instruction &each : program.code) {
    const Op op = each.operation.op;
    const bool isFromState = state.contains(each.a) || state.contains(each.b);
    if (each.code == Opcode::While)
      state.insert_range(program.loops[each.detail].decisive);
    else if (each.code == Opcode::Compute && isFromState &&
             llvm::is_contained({Op::Eq, Op::Slt, Op::Ult}, op))
      addBounds({each.a, each.b});
    else if (isFromState && !isFloatOp(op) &&
             (each.code == Opcode::Compute || copiesOperand(each.code)))
      state.insert(each.dst);
  }
}

Uses::Uses(const Program &program)
    : most(program.registerCount), bounds(program.registerCount) {
  for (const Loop &loop : program.loops) {
    addBounds({loop.range.lower, loop.range.upper});
    add(loop.range.step);
    add(loop.carried);
    add(loop.yielded);
  }
  for (const ParallelRegion &region : program.parallels) {
    for (const Range &range :
         llvm::concat<const Range>(region.blocks, region.threads))
      addBounds({range.lower, range.upper});
    add(region.contributed);
  }
  for (const Copy &copy : program.copies) {
    addBounds(copy.to.sizes);
    addView(copy.from);
    addView(copy.to);
  }
  for (const CellRef &cell : program.cells)
    addCell(cell);
  for (const Atomic &atomic : program.atomics) {
    add(atomic.updated);
    for (const Atomic::Lane &lane : atomic.lanes) {
      addCell(lane.cell);
      add({lane.operand, lane.expected});
    }
  }
  for (const Allocation &allocation : program.allocations)
    add(allocation.bytes);
  for (const ExternalCall &call : program.calls)
    for (const Operand &argument : call.arguments)
      addOperand(argument);
  for (const Operand &result : program.results)
    addOperand(result);
  addLimitsOfCounters(program);
  for (const Instruction &instruction : llvm::reverse(program.code))
    visit(instruction);
}

void Uses::visit(const Instruction &instruction) {
  const auto [code, operation, dst, a, b, c, detail, jump, at, weight] =
      instruction;
  const bool isPure = code == Opcode::Compute || code == Opcode::Select ||
                      code == Opcode::IsPoison;
  if (code == Opcode::WhileTest || (copiesOperand(code) && boundsLoop(dst)))
    addBounds(a);
  else if (isPure && boundsLoop(dst))
    addBounds({a, b, c});

  if (isPure) {
    add({a, b, c}, of(dst));
  } else if (copiesOperand(code)) {
    add(a, of(dst));
    add(b, code == Opcode::OverflowIf ? Use::Claim
                                      : std::min(of(dst), Use::Definedness));
  } else {
    add({a, b, c}, code == Opcode::ExcludeIf ? Use::Claim
                   : code == Opcode::FaultIf ? Use::Definedness
                                             : Use::Outcome);
  }
}
