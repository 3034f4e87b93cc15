// The kernel that is being built: where the next op goes, and what is in scope
// there.
//
// Every kernel is defined by construction: an index is made for the size that
// it has to stay below, a buffer is filled as it is allocated, and only buffers
// that cannot overlap are copied between. Sizes are tiny, so accesses collide.
#pragma once

#include "fuzz/generator/Scope.h"
#include "fuzz/generator/Swarm.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <map>

namespace memproof::fuzz {

inline constexpr unsigned kDeepestNest = 2;

class KernelBuilder {
public:
  KernelBuilder(mlir::ModuleOp module, Choices &choices, bool usesTiles);

  /// The first `distinct` arguments overlap no other.
  void beginFunction(llvm::ArrayRef<mlir::Type> arguments,
                     unsigned distinct = 0);
  /// Releases the live allocations, and returns `returned` and maybe a scalar.
  void endFunction(mlir::Value returned = {});
  /// A private function with no body yet, after the current one.
  mlir::func::FuncOp declareCallee(llvm::StringRef name,
                                   mlir::TypeRange arguments,
                                   mlir::TypeRange results = {});
  /// Emits `body` into `callee`, which is the current function meanwhile.
  void defineCallee(mlir::func::FuncOp callee, llvm::function_ref<void()> body);
  mlir::func::FuncOp function() const { return current; }

  /// Emits `body` into `block` in a scope of its own.
  void inside(mlir::Block *block, llvm::function_ref<void()> body);
  /// Emits `body` into a nest of `scf.for` over the cells of `buffer`.
  void forEachCell(const Buffer &buffer,
                   llvm::function_ref<void(mlir::ValueRange)> body);
  /// The same with one `scf.forall`.
  void forEachCellAtOnce(const Buffer &buffer,
                         llvm::function_ref<void(mlir::ValueRange)> body);
  /// How many calls of `inside` are under way.
  unsigned depth() const { return nesting; }
  bool mayNest() const { return nesting < kDeepestNest; }

  template <typename OpT, typename... Arguments>
  OpT make(Arguments &&...arguments) {
    return OpT::create(b, b.getUnknownLoc(),
                       std::forward<Arguments>(arguments)...);
  }
  /// It stands at the start of the function. `type` may be a tile, which gives
  /// a splat.
  mlir::Value constant(mlir::Type type, int64_t value);
  mlir::Value index(int64_t value) { return constant(b.getIndexType(), value); }
  /// Frees or leaks `buffer`, and takes it and its views out of the scope.
  void release(const Buffer &buffer);

  /// Whether to use `feature` here: one time in `count`, if this kernel has it.
  bool uses(Feature feature, unsigned count) {
    return choices.oneIn(count) && swarm.has(feature);
  }

  mlir::OpBuilder b;
  Choices &choices;
  const Swarm swarm;
  /// Memory is accessed by tile ops only.
  const bool usesTiles;
  Scope scope;
  /// Most buffers hold this, so that they can be mixed.
  mlir::Type mainElement;

private:
  mlir::func::FuncOp current;
  /// Those of the current function, by type and value.
  std::map<std::pair<const void *, int64_t>, mlir::Value> constants;
  unsigned nesting = 0;
};

/// A base that gives short names to what nearly every line of a generator uses.
class Emitter {
protected:
  using Value = mlir::Value;

  explicit Emitter(KernelBuilder &kernel)
      : kernel(kernel), b(kernel.b), choices(kernel.choices),
        scope(kernel.scope) {}

  template <typename OpT, typename... Arguments>
  OpT make(Arguments &&...arguments) {
    return kernel.make<OpT>(std::forward<Arguments>(arguments)...);
  }
  Value index(int64_t value) { return kernel.index(value); }

  KernelBuilder &kernel;
  mlir::OpBuilder &b;
  Choices &choices;
  Scope &scope;
};

} // namespace memproof::fuzz
