// Appends instructions to a Program.
#pragma once

#include "oracle/program/Program.h"
#include "oracle/program/WordOps.h"

#include "llvm/ADT/DenseMap.h"

namespace memproof::oracle {

/// Its WordOps emit instructions, so poison flows through all of them. Only
/// constants and identities fold.
class Builder : public WordOps<Builder, Reg> {
public:
  explicit Builder(Program &program);

  Reg newReg() { return Reg(program.registerCount++); }
  Reg constant(unsigned width, uint64_t bits);
  Reg poison(unsigned width);
  Reg computedNaN(FloatFormat format);
  std::optional<uint64_t> known(Reg reg) const;
  Reg apply(Operation operation, Reg a, Reg b, Reg c);
  Reg choose(Reg condition, Reg a, Reg b);

  Reg poisonIf(Reg value, Reg condition);
  /// `value`, but poison if `other` is.
  Reg inherit(Reg value, Reg other);
  Reg isPoison(Reg value);
  Reg vagueIf(Reg value, Reg condition, uint32_t licence = 0);
  void faultIf(Reg condition, FaultKind kind);
  void excludeIf(Reg condition);
  /// `value`, which has overflowed if `condition` holds.
  Reg overflowIf(Reg value, Reg condition);
  /// For an allocation that no machine has room for.
  void tooLargeIf(Reg condition);
  void ambiguousIf(Reg condition, Ambiguity kind);
  /// `value`, the result of `function`, whose precision is not fixed.
  Reg approximate(Reg value, Operation function);
  void abortUnless(Reg condition);
  /// See Program::landmarks.
  void addLandmark(int64_t value);
  /// See Program::masksBits.
  void noteMasking() { program.masksBits = true; }

  /// Appends an instruction, and gives its position.
  uint32_t emit(Opcode code, Reg dst = {}, Reg a = {}, Reg b = {},
                uint32_t detail = 0);
  /// Appends an instruction with a new result.
  Reg emitValue(Opcode code, Reg a = {}, Reg b = {}, uint32_t detail = 0);
  /// Appends an instruction about `entry`, which it adds to `table`.
  template <typename Entry>
  uint32_t emitWith(Opcode code, std::vector<Entry> &table, Entry entry,
                    Reg dst = {}, Reg a = {}) {
    table.push_back(std::move(entry));
    return emit(code, dst, a, {}, table.size() - 1);
  }
  void emitEach(Opcode code, llvm::ArrayRef<Reg> dsts, llvm::ArrayRef<Reg> as);

  /// The position of the next instruction, as the target of a jump.
  uint32_t label();
  void setJump(uint32_t from, uint32_t to) { program.code[from].jump = to; }

  /// `count` is the number of trips, or near it.
  LoopId addRepetition(Repetition::Kind kind, std::optional<uint64_t> trips,
                       Reg count = {});
  /// Guesses that `size` is at most `limit`; see Repetition::likelyMost.
  void guessAtMost(Reg size, Reg limit);

  /// Faults unless the two sizes are equal.
  void requireEqual(Reg a, Reg b, FaultKind kind = FaultKind::ShapeMismatch);
  /// For an instruction that does so itself.
  void noteEqual(Reg a, Reg b);

  /// Accounts for one op of the source.
  void countOp() { ++weight; }

  /// Given to the instructions to come.
  LocationId location{};
  /// Of the last instruction that can make poison.
  std::optional<LocationId> lastPoison;
  /// See Semantics::reassociates.
  bool reassociates = false;

private:
  std::optional<SizeRef> sizeOfParameter(Reg size) const;

  Program &program;
  llvm::DenseMap<std::pair<unsigned, uint64_t>, Reg> constants;
  llvm::DenseMap<Reg, uint64_t> values;
  llvm::DenseMap<Reg, uint64_t> guesses;
  /// How many regions are open.
  unsigned depth = 0;
  bool mayHaveAborted = false;
  /// The ops counted since the last instruction.
  uint32_t weight = 0;
};

} // namespace memproof::oracle
