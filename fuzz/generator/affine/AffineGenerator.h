// Affine loop nests, as upstream's loop passes like them.
//
// Every counter and symbol has a known interval, and so has every expression
// made of them. A subscript is any expression, shifted until it fits.
#pragma once

#include "fuzz/generator/Scalars.h"
#include "fuzz/generator/Statements.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace memproof::fuzz {

class AffineGenerator : Emitter {
public:
  AffineGenerator(KernelBuilder &kernel, Buffers &buffers, Scalars &scalars,
                  Statements &others)
      : Emitter(kernel), buffers(buffers), scalars(scalars), others(others) {}
  void run();
  void runStages();

private:
  using Exprs = llvm::SmallVector<mlir::AffineExpr, 2>;

  /// Dimension `i` of an expression is `nest.operands[i]`.
  struct Term {
    mlir::AffineExpr expr;
    /// Inclusive.
    int64_t low, high;

    Term operator+(const Term &other) const;
    Term operator*(int64_t factor) const;
    int64_t span() const { return high - low + 1; }
  };
  /// The `high` of a counter that runs up to an input. It is never scaled or
  /// added to, so nothing overflows.
  static constexpr int64_t kOpen = int64_t{1} << 40;

  struct Bounds {
    Exprs lower, upper;
    /// Of the counter, even if the loop is empty.
    int64_t low, high;
    int64_t step = 1;
    /// The counter stays within every buffer of dynamic size.
    bool sweepsRagged = false;
  };

  struct AffineAccess {
    Value buffer;
    Exprs subscripts;
  };

  /// What a statement can use besides the generator's scope.
  struct Nest {
    llvm::SmallVector<Value> operands;
    llvm::SmallVector<Term> symbols, counters;
    std::optional<Term> raggedCounter;
    /// Repeating one gives forwarding and hoisting something to do.
    std::vector<AffineAccess> accesses;
    /// Half of all accesses are this one.
    std::optional<AffineAccess> favourite;
    /// How often the current block runs, at most.
    int64_t trips = 1;
    bool isReadOnly = false;
  };

  // Subscripts.cpp
  Term constant(int64_t value) {
    return {b.getAffineConstantExpr(value), value, value};
  }
  mlir::AffineExpr addOperand(Value value);
  void addCounter(Value value, const Bounds &bounds);
  std::pair<mlir::AffineMap, llvm::SmallVector<Value>>
  mapOf(llvm::ArrayRef<mlir::AffineExpr> exprs);
  Term anyTerm();
  Term varied(const Term &term);
  mlir::AffineExpr fitted(const Term &term, int64_t size);
  AffineAccess accessTo(const Buffer &buffer);
  AffineAccess anyAccess(bool isRead);
  llvm::SmallVector<Value> plainIndices(const AffineAccess &access);
  Value load(const AffineAccess &access);
  void store(Value value, const AffineAccess &access);
  Bounds constantBounds(int64_t from, int64_t to, int64_t step = 1);
  Bounds anyBounds();
  std::pair<mlir::IntegerSet, llvm::SmallVector<Value>> anyCondition();

  // Affine.cpp
  Shape anyShape();
  void declareArguments();
  void declareSymbols();
  void inside(mlir::Block *block, llvm::function_ref<void()> body);
  /// `body` gets the carried values, and gives the next.
  mlir::ValueRange
  loop(const Bounds &bounds, mlir::ValueRange initial,
       llvm::function_ref<llvm::SmallVector<Value>(mlir::ValueRange)> body);
  void perfectNest(llvm::ArrayRef<Bounds> levels,
                   llvm::function_ref<void()> body);
  Value operand(mlir::Type type);
  Value expression(mlir::Type type);
  void statements(unsigned least, unsigned most);

  void assign();
  void accumulate();
  void keepLoad();
  void revisit();
  void loopNest();
  void adjacentNests();
  void produceAndConsume();
  void reduction();
  void affineBranch();
  void dataBranch();
  void parallelLoop();
  void otherStatement();

  // Stages.cpp
  void declareStageArguments();
  AffineAccess accessNear(Value buffer, llvm::ArrayRef<Term> place);
  void stage();
  void scan();

  Buffers &buffers;
  Scalars &scalars;
  /// The statements that are not affine. Their budget is shared.
  Statements &others;

  /// The usual trip count. Buffers are as large, or a little larger.
  int64_t extent = 0;
  Nest nest;
  /// An argument about which nothing is known.
  mlir::AffineExpr input;
  Exprs raggedSizes;
  /// Reading it next makes a producer and a consumer.
  Value lastWritten;
};

} // namespace memproof::fuzz
