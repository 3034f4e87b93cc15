// Which tile accesses cannot touch the same bytes.
//
// The indices of an access are followed up through views, to the memref that
// they were taken from. Two accesses are apart if their indices there differ,
// provided that its cells are distinct.
#pragma once

#include "ir/tile/TileOps.h"
#include "passes/analysis/AliasSets.h"
#include "passes/analysis/DistinctCells.h"
#include "passes/analysis/IndexFacts.h"
#include "passes/support/Remarks.h"
#include "passes/tokens/BoxTree.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace memproof {

/// A snapshot of one function. A compiler that knows more about its indices can
/// override the two queries.
class Footprints {
public:
  Footprints(mlir::FunctionOpInterface function, const AliasSets &aliases,
             const Callers &callers);
  virtual ~Footprints() = default;

  const AliasSets &getAliases() const { return aliases; }

  /// Bounds on the cells of each of its roots that `access` ever touches. Boxes
  /// of one root that do not meet share no byte.
  virtual Box boxOf(tile::AccessOpInterface access) const;

  /// Why two iterations of `loop` may touch one byte through `accesses`, which
  /// are all inside it; nothing if they cannot.
  virtual std::optional<Obstacle>
  findCarriedOverlap(mlir::scf::ForOp loop,
                     llvm::ArrayRef<tile::AccessOpInterface> accesses) const;

private:
  bool isWholeRoot(mlir::Value memref) const;
  bool hasDistinctCells(mlir::Value memref) const;

  const AliasSets &aliases;
  const Callers &callers;
  /// The memrefs that may be indexed otherwise than their roots.
  llvm::DenseSet<mlir::Value> reindexed;
  mutable IndexFacts facts;
};

} // namespace memproof
