// Which buffers can move into an arena, and how long each one lives.
//
// A buffer can move if every use of it can be seen. It lives from its first to
// its last access through any alias, widened over the loops that it is
// allocated outside of. Where text order is not the order in time, it lives on
// until the next op that waits for its accesses.
#pragma once

#include "passes/analysis/AliasSets.h"
#include "passes/arena/Planner.h"
#include "passes/support/Remarks.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace memproof {

/// Keeps the sums of planners far from overflow.
inline constexpr uint64_t kLargestBuffer = uint64_t{1} << 40;
/// Of an allocation that asks for none.
inline constexpr uint64_t kDefaultAlignment = 16;

/// A buffer, and what else moving it takes.
struct Candidate {
  Buffer buffer;
  /// The block whose arena it goes to.
  mlir::Block *scope = nullptr;
  bool isInLoop = false;
  llvm::SmallVector<mlir::memref::DeallocOp, 1> deallocs;
  /// The ops that touch its bytes, in text order.
  llvm::SmallVector<mlir::Operation *, 2> accesses;
  /// Its lifetime if text order were the order in time.
  Interval inText;
  /// If it holds the arenas of all threads of a parallel op: the bytes that
  /// their buffers took before.
  std::optional<uint64_t> liftedBytes;
};

/// A snapshot of one function. It stays valid while buffers are replaced by
/// views, but describes only those that it has seen.
class BufferAnalysis {
public:
  explicit BufferAnalysis(mlir::FunctionOpInterface function);

  /// Fills in `candidate` from its memref.
  std::optional<Obstacle> describe(Candidate &candidate) const;
  /// Fills in only the scope, which it can do for any allocation.
  std::optional<Obstacle> findScope(Candidate &candidate) const;

  const Timeline &getTimeline() const { return timeline; }
  bool isInTokenForm() const { return hasTokens; }

private:
  /// From an op to the last position before the next fence in its block.
  using Fences = llvm::DenseMap<mlir::Operation *, unsigned>;

  std::optional<Obstacle> followUses(Candidate &candidate,
                                     uint64_t promised) const;
  std::optional<Obstacle> checkUse(mlir::OpOperand &use,
                                   mlir::Value buffer) const;
  void findLifetime(Candidate &candidate) const;
  unsigned settledAt(mlir::Operation *access, mlir::Value memref) const;

  mlir::Operation *function;
  AliasSets aliases;
  Timeline timeline;
  bool hasTokens;
  /// Only barriers order a block's threads. Parallel ops order tokens too.
  Fences threadFences, tokenFences;
};

/// The op that allocates `memref`, or that has it as an attribution.
mlir::Operation *ownerOf(mlir::Value memref);

} // namespace memproof
