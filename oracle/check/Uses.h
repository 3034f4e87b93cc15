// What a program does with each of its registers.
#pragma once

#include "oracle/program/Program.h"

#include "llvm/ADT/BitVector.h"

namespace memproof::oracle {

/// The most that a register decides: nothing, whether the input is within the
/// claim, whether the run is defined, or more.
enum class Use : uint8_t { None, Claim, Definedness, Outcome };

class Uses {
public:
  explicit Uses(const Program &program);

  Use of(Reg reg) const { return most[static_cast<uint32_t>(reg)]; }
  /// Whether a trip count is computed from it.
  bool boundsLoop(Reg reg) const { return bounds[static_cast<uint32_t>(reg)]; }

private:
  void add(llvm::ArrayRef<Reg> regs, Use use = Use::Outcome);
  void addView(const View &view);
  void addCell(const CellRef &cell);
  void addOperand(const Operand &operand);
  void addBounds(llvm::ArrayRef<Reg> regs);
  void addLimitsOfCounters(const Program &program);
  void visit(const Instruction &instruction);

  std::vector<Use> most;
  llvm::BitVector bounds;
};

/// Whether `code` gives the bits of its first operand.
inline bool copiesOperand(Opcode code) {
  return llvm::is_contained({Opcode::Move, Opcode::PoisonIf, Opcode::Inherit,
                             Opcode::UnspecifiedIf, Opcode::OverflowIf,
                             Opcode::Refine, Opcode::Merge},
                            code);
}

} // namespace memproof::oracle
