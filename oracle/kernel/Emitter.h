// Appends instructions to a Program.
#pragma once

#include "oracle/program/Program.h"
#include "oracle/program/WordOps.h"

#include "llvm/ADT/DenseMap.h"

namespace memproof::oracle {

/// A register, or a constant. Most constants of an unrolled Map fold away, so
/// one gets a register only when an instruction needs it.
struct Source {
  /// Register 0 stands for none.
  Reg reg{};
  uint8_t width = kIndexWidth;
  uint64_t bits = 0;
};
using Sources = llvm::SmallVector<Source, 4>;

class Emitter : public WordOps<Emitter, Source> {
public:
  explicit Emitter(Program &program);

  Reg newReg() { return Reg(program.registerCount++); }
  Regs newRegs(size_t count);
  Reg regOf(Source source);
  Regs regsOf(llvm::ArrayRef<Source> sources);
  Source sourceOf(Reg reg) const;
  Sources sourcesOf(llvm::ArrayRef<Reg> regs) const;

  static Source constant(unsigned width, uint64_t bits) {
    return {{}, static_cast<uint8_t>(width), bits & maskOf(width)};
  }
  static std::optional<uint64_t> known(Source source) {
    return source.reg == Reg{} ? std::optional(source.bits) : std::nullopt;
  }
  Source poison(unsigned width);
  /// Emits an instruction unless it folds. A `width` of 0 is for no result.
  Source simple(Opcode code, Operation operation, unsigned width, Source a,
                Source b = {}, Source c = {}, uint32_t detail = 0);
  Source apply(Operation operation, Source a, Source b, Source c) {
    return simple(Opcode::Compute, operation, operation.width, a, b, c);
  }
  Source choose(Source condition, Source a, Source b) {
    return simple(Opcode::Select, {}, kIndexWidth, condition, a, b);
  }

  /// Appends an instruction, and gives its position.
  uint32_t emit(Opcode code, Reg dst = {}, Reg a = {}, uint32_t detail = 0);
  /// Appends an instruction about `entry`, which it adds to `table`.
  template <typename Entry>
  uint32_t emitWith(Opcode code, std::vector<Entry> &table, Entry entry,
                    Reg dst = {}, Reg a = {}) {
    table.push_back(std::move(entry));
    return emit(code, dst, a, table.size() - 1);
  }
  void emitEach(Opcode code, llvm::ArrayRef<Reg> dsts, llvm::ArrayRef<Reg> as);
  /// The position of the next instruction, as the target of a jump.
  uint32_t label();
  void setJump(uint32_t from, uint32_t to) { program.code[from].jump = to; }

  LoopId addRepetition(Repetition::Kind kind, std::optional<uint64_t> trips,
                       uint64_t likelyMost = 0);
  /// With the trips of `range`, if it fixes them.
  LoopId addRepetition(Repetition::Kind kind, const Range &range,
                       uint64_t likelyMost);
  /// `body` gives the next values of `loop.carried`.
  void emitFor(Loop loop, llvm::function_ref<Regs()> body);

  /// Until the next branch or loop, index arithmetic that has been done is not
  /// done again. The lanes of a tile have most of theirs in common.
  void reuseArithmetic(bool isOn);

  Program &program;
  /// Given to the instructions to come.
  LocationId location{};
  /// The ops of the source since the last instruction.
  uint32_t weight = 0;

private:
  llvm::SmallDenseMap<std::pair<unsigned, uint64_t>, Reg, 64> constants;
  /// By register, as far as there are constants.
  std::vector<Source> values;
  std::array<Reg, kIndexWidth + 1> poisons{};
  bool reuses = false;
  llvm::SmallDenseMap<std::pair<uint64_t, uint64_t>, Reg, 64> computed;
};

} // namespace memproof::oracle
