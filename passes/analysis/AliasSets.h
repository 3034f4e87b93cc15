// Which memrefs of a function may share bytes.
//
// A value's set is the roots that it may come from. Views keep the set;
// selects, branches and loops take unions; any other op gives the universe.
#pragma once

#include "ir/contract/Contract.h"

#include "llvm/ADT/MapVector.h"

namespace memproof {

/// Names an argument, a global, an allocation, or memory of unknown origin.
enum class Root : uint32_t {};

/// The root that meets every other.
inline constexpr Root kUniverse{0};

/// Sorted, and without repeats.
using RootSet = llvm::SmallVector<Root, 2>;

/// The values that become the memref in `use`, or a view of it. Empty if the
/// user is not known to pass it on.
llvm::SmallVector<mlir::Value, 2> forwardedTo(mlir::OpOperand &use);

/// `memref` and every value that it is forwarded to, directly or not.
llvm::SmallVector<mlir::Value> derivedFrom(mlir::Value memref);

/// Whether `op` gives a view that is placed from the start of the allocation,
/// and so may reach outside its operand.
bool exposesAllocation(mlir::Operation *op);

/// A snapshot of one function. A compiler that knows more about its memrefs can
/// override the two virtual queries.
class AliasSets {
public:
  explicit AliasSets(mlir::FunctionOpInterface function);
  virtual ~AliasSets() = default;

  /// The universe for a value that the analysis has not seen.
  virtual RootSet rootsOf(mlir::Value memref) const;
  /// An override may keep more roots apart, but join none.
  virtual bool rootsMeet(Root a, Root b) const;

  /// The roots that meet `root`, itself included and the universe left out.
  RootSet rootsMeeting(Root root) const;
  /// The value that `root` stands for; null for the universe.
  mlir::Value valueOf(Root root) const { return originOf(root).value; }

  bool setsMeet(const RootSet &a, const RootSet &b) const;
  bool mayAlias(mlir::Value a, mlir::Value b) const {
    return setsMeet(rootsOf(a), rootsOf(b));
  }

private:
  struct Origin {
    mlir::Value value;
    /// Set for memory that the caller can see.
    std::optional<ArgumentContract> contract = std::nullopt;
    bool isGlobal = false;
  };

  Root addRoot(Origin origin);
  Root rootFor(mlir::Value memref, mlir::FunctionOpInterface function);
  Root addGlobal(mlir::Value memref);
  void spread(Root root, mlir::Value from);
  const Origin &originOf(Root root) const {
    return origins[static_cast<size_t>(root)];
  }

  std::vector<Origin> origins;
  /// The arguments that may overlap something else.
  RootSet sharedArguments;
  RootSet globals;
  llvm::DenseMap<mlir::Attribute, Root> globalsByName;
  llvm::DenseMap<mlir::Value, RootSet> sets;
};

} // namespace memproof
