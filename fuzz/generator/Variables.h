// The variables of an imperative program, in SSA form as a Python front end
// builds it: a loop or a branch carries just those that its body assigns.
#pragma once

#include "fuzz/generator/Choices.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace memproof::fuzz {

class Variables {
public:
  using Value = mlir::Value;
  using Filter = llvm::function_ref<bool(mlir::Type)>;

  Variables(mlir::ImplicitLocOpBuilder &b, Choices &choices)
      : b(b), choices(choices) {}

  /// Only outside of loops and branches.
  void declare(Value first) { current.push_back(first); }
  llvm::ArrayRef<Value> all() const { return current; }
  /// Lets `find` give `value`, until its region ends.
  Value keep(Value value) { return kept.emplace_back(value); }

  /// A variable or a kept value, most often the latest. Null if none fits.
  Value find(Filter fits);
  Value find(mlir::Type type) {
    return find([&](mlir::Type own) { return own == type; });
  }

  /// Gives a variable that fits, if there is one, the value `next(old)`.
  void assign(Filter fits, llvm::function_ref<Value(Value)> next);
  /// Exchanges two variables of one type, if there are such.
  void swap();

  /// The counter is kept, and handed to `body`.
  mlir::scf::ForOp countedLoop(Value lower, Value upper, Value step,
                               llvm::function_ref<void(Value)> body);
  /// The same as an `scf.while`, with a step of 1.
  void whileLoop(Value lower, Value upper,
                 llvm::function_ref<void(Value)> body);
  /// `arm` is told whether it is the one for a true condition.
  void branch(Value condition, llvm::function_ref<void(bool)> arm);

  /// How many loops and branches are open.
  unsigned depth() const { return nesting; }

private:
  using Values = llvm::SmallVector<Value>;

  /// Emits `body` into `block`, and gives the variables as it leaves them.
  Values inside(mlir::Block &block, Values first,
                llvm::function_ref<void()> body);
  /// Makes `block` the body of a loop, but for its terminator. Its arguments
  /// are the counter and the variables that are `carried`. Gives the next
  /// values of those.
  Values fillLoop(mlir::Block &block, mlir::Type counter,
                  llvm::function_ref<void(Value)> body,
                  llvm::SmallVectorImpl<size_t> &carried);
  void update(llvm::ArrayRef<size_t> numbers, mlir::ValueRange values);

  mlir::ImplicitLocOpBuilder &b;
  Choices &choices;
  Values current, kept;
  unsigned nesting = 0;
};

} // namespace memproof::fuzz
