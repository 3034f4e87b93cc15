// Appends statements to a Kernel, and builds those that are about scalars.
#pragma once

#include "oracle/kernel/Kernel.h"
#include "oracle/program/WordOps.h"

#include "llvm/ADT/DenseMap.h"

namespace memproof::oracle {

/// Its WordOps emit statements, so poison flows through all of them.
class ScalarBuilder : public WordOps<ScalarBuilder, Reg> {
public:
  /// See Semantics::reassociates.
  ScalarBuilder(Kernel &kernel, bool reassociates);

  /// A value that some op or region is about to define.
  Reg newScalar(unsigned width = kIndexWidth);
  Reg newToken();
  Reg newTile(TileType type);
  /// One of the type of `value`.
  Reg newLike(Reg value);
  Regs newLike(llvm::ArrayRef<Reg> values);

  template <typename OpT>
  void append(OpT op) {
    ++statementCount;
    current->statements.emplace_back(std::move(op), site,
                                     std::exchange(weight, 0));
  }
  void append(Statement statement) {
    current->statements.push_back(std::move(statement));
  }
  /// Makes a region of what `body` appends and gives.
  Region region(Regs arguments, llvm::function_ref<Regs()> body);
  /// The same for one that runs exactly once, when its op does.
  Region straightRegion(Regs arguments, llvm::function_ref<Regs()> body);
  /// Ends the body of the kernel.
  void finish() { kernel.body.weight = std::exchange(weight, 0); }

  Reg constant(unsigned width, uint64_t bits);
  Reg poison(unsigned width);
  Reg computedNaN(FloatFormat format);
  std::optional<uint64_t> known(Reg value) const { return kernel.known(value); }
  unsigned widthOf(Reg value) const { return kernel.infoOf(value).width; }
  Reg apply(Operation operation, Reg a, Reg b, Reg c);
  Reg choose(Reg condition, Reg a, Reg b);

  // These are the Opcodes of the same names.
  Reg poisonIf(Reg value, Reg condition);
  Reg inherit(Reg value, Reg other);
  Reg isPoison(Reg value);
  Reg unspecifiedIf(Reg value, Reg condition, uint32_t licence = 0);
  void faultIf(Reg condition, FaultKind kind);
  void excludeIf(Reg condition);
  Reg overflowIf(Reg value, Reg condition);
  void ambiguousIf(Reg condition, Ambiguity kind);
  Reg approximate(Reg value, Operation function);
  /// For an allocation that no machine has room for.
  void tooLargeIf(Reg condition);
  void abortUnless(Reg condition);
  /// Any other simple op, without a result or with one.
  void emit(Opcode code, Reg a = {}, uint32_t detail = 0);
  Reg emitValue(Opcode code, unsigned width, Reg a = {}, Reg b = {},
                uint32_t detail = 0);
  /// Defines the new `result` as `value`, or by a Refine of it.
  void define(Reg result, Reg value, Opcode code = Opcode::Move);

  /// Faults unless the two sizes are equal.
  void requireEqual(Reg a, Reg b, FaultKind kind = FaultKind::ShapeMismatch);
  /// For an op that does so itself.
  void noteEqual(Reg a, Reg b);
  /// Guesses that `size` is at most `limit`; see Repetition::likelyMost.
  void guessAtMost(Reg size, Reg limit);
  /// See Summary::landmarks.
  void addLandmark(int64_t value);
  /// See Summary::masksBits.
  void noteMasking() { kernel.masksBits = true; }
  /// Accounts for one op of the source.
  void countOp() { ++weight; }

  size_t size() const { return statementCount; }
  /// Whether a statement of the present site can make poison.
  bool hasMadePoison() const { return lastPoison == site.location; }

  Kernel &kernel;
  const bool reassociates;
  /// Given to the statements to come.
  Site site;

private:
  Reg newValue(ValueInfo info);
  /// Appends `op` unless it folds. A `width` of 0 is for no result.
  Reg build(ops::Simple op, unsigned width);
  std::optional<SizeRef> sizeOfParameter(Reg size) const;

  Region *current;
  llvm::DenseMap<std::pair<unsigned, uint64_t>, Reg> constants;
  std::optional<LocationId> lastPoison;
  /// Every run that is defined comes to the next statement.
  bool isSurelyReached = true, mayHaveAborted = false;
  /// The ops counted since the last statement.
  uint32_t weight = 0;
  size_t statementCount = 0;
};

} // namespace memproof::oracle
