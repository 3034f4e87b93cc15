// Raises the ops of one module, each by the rule for its name.
#pragma once

#include "oracle/import/llvm/Arithmetic.h"
#include "oracle/import/llvm/Cells.h"
#include "oracle/import/llvm/Conventions.h"

#include <functional>

namespace memproof::oracle::raising {

class Raiser;

/// A rule builds just before its op. If it refuses, it need not set the
/// results.
class Rules {
public:
  using Rule = std::function<void(Raiser &, mlir::Operation *)>;

  void add(llvm::StringRef name, Rule rule) { all[name] = std::move(rule); }
  template <typename OpT, typename Function>
  void add(Function function) {
    add(OpT::getOperationName(), [function](Raiser &r, mlir::Operation *op) {
      function(r, mlir::cast<OpT>(op));
    });
  }

  llvm::StringMap<Rule> all;
};

/// What an `llvm.func` has become.
struct Callee {
  mlir::func::FuncOp function;
  Convention convention;
  /// It has been told which memrefs its pointers are.
  bool hasSignature = false;
  /// Why it cannot be run.
  std::optional<std::string> obstacle = {};
  /// It is declared as a function of C or of the runtime would be.
  bool mayBeLibrary = false;
};

class Raiser {
public:
  explicit Raiser(mlir::ModuleOp module)
      : b(module.getLoc(), module.getContext()) {}

  /// Raises the ops of `region`, and the arguments of all but its first block.
  void raise(mlir::Region &region);
  /// Removes the ops that have been raised, and what nothing needs.
  void finish(mlir::ModuleOp module);

  Leaves get(Value value) const;
  Leaves get(mlir::ValueRange values) const;
  Pointer pointer(Value value) const { return Pointer::in(get(value)); }
  void set(Value value, Leaves own);
  void setResult(mlir::Operation *op, Leaves own) {
    set(op->getResult(0), std::move(own));
  }

  /// Makes the function unsupported, for `what` is.
  void refuse(const llvm::Twine &what);
  /// A pointer that rules know by its view. It is refused if anything else gets
  /// hold of it.
  Pointer phantom(const llvm::Twine &what);

  // Descriptors.cpp
  /// To the aligned pointer of `memref`.
  Pointer pointTo(Value memref, Value slack, Cells::Origin origin);
  /// The cells at `pointer`, for an access.
  Value cellsAt(Value pointer, llvm::ArrayRef<int64_t> shape, Type element,
                mlir::ValueRange dynamicSizes = {});
  /// The leaves of `value` as it is lowered, and the other way round. `type`
  /// must have a lowering with such leaves.
  Leaves lower(Value value);
  Value lift(llvm::ArrayRef<Value> own, Type type);
  /// The memref of a static `type` whose aligned pointer is `pointer`.
  Value liftBare(Value pointer, mlir::MemRefType type);
  /// A pointer to memory that holds just one descriptor, or will.
  Pointer box(Leaves contents = {});
  /// Empty, with a refusal, unless it has been stored.
  Leaves unbox(Value pointer);
  /// The descriptor to which an unranked one points; likewise.
  Leaves unboxRanked(llvm::ArrayRef<Value> unranked);

  RaisedBuilder b;
  Cells cells;
  mlir::SymbolTableCollection symbols;
  /// By the function that each has become.
  llvm::DenseMap<mlir::Operation *, Callee> callees;
  /// Where the present function is to leave its results, if behind a pointer.
  Value resultBox;

  // By the view of a phantom:
  /// Its distance from the null pointer.
  llvm::DenseMap<Value, Value> addresses;
  struct Box {
    Leaves contents;
    /// Where it has to be filled.
    mlir::Block *block = nullptr;
  };
  llvm::DenseMap<Value, Box> boxes;

  /// The `stackrestore` that ends the life of an `alloca`, and the pointers
  /// whose lives each ends.
  llvm::DenseMap<mlir::Operation *, mlir::Operation *> scopes;
  llvm::DenseMap<mlir::Operation *, Leaves> scoped;

private:
  void raise(mlir::Operation *op);

  llvm::DenseMap<Value, Leaves> leaves;
  std::vector<mlir::Operation *> raised;
  std::vector<mlir::BlockArgument> arguments;
};

/// Whether `op` belongs to the llvm dialect, or converts to it, and the
/// importer does not take it as it is.
bool needsRaising(mlir::Operation *op);

/// Of a descriptor in memory.
inline constexpr uint64_t kBoxAlignment = 8;

void addAccessRules(Rules &rules);
void addAddressRules(Rules &rules);
void addAllocationRules(Rules &rules);
void addCastRules(Rules &rules);
void addControlRules(Rules &rules);
void addNumberRules(Rules &rules);
void addValueRules(Rules &rules);
void addVectorRules(Rules &rules);

// Allocations.cpp
/// A new buffer, which `free` takes if it `isOnHeap`.
Pointer allocate(Raiser &r, Value bytes, int64_t alignment, bool isOnHeap);
/// The pointer at `address`, if that rounds up one that `malloc` has given.
std::optional<Pointer> alignAllocation(Raiser &r, Value address);

// Numbers.cpp
/// The op `name` of `arith` or `math`, with the flags of `original`.
mlir::Operation *makeLike(Raiser &r, mlir::Operation *original,
                          llvm::StringRef name, mlir::ValueRange operands,
                          mlir::TypeRange types);

// Library.cpp
/// Gives false unless `call` is to a function that lowerings call by
/// themselves.
bool raiseLibraryCall(Raiser &r, LLVM::CallOp call);
/// Whether `vector.print` or `cf.assert` may be lowered to a call to it.
bool isOutputFunction(llvm::StringRef name);

// Atomics.cpp
void raiseAtomic(Raiser &r, LLVM::AtomicRMWOp op);
/// Makes `memref.generic_atomic_rmw` of each loop that is a lowering of one.
void raiseExchangeLoops(mlir::ModuleOp module);

// Functions.cpp
/// Between the values of a signature and the leaves that they are passed in.
Leaves takeArguments(Raiser &r, const Convention &convention,
                     llvm::ArrayRef<Value> passed);
Leaves takeResults(Raiser &r, const Convention &convention,
                   llvm::ArrayRef<Value> passed);
Leaves passArguments(Raiser &r, const Convention &convention,
                     mlir::ValueRange values);
Leaves passResults(Raiser &r, const Convention &convention,
                   mlir::ValueRange values);

} // namespace memproof::oracle::raising
