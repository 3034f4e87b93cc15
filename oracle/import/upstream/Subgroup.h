// The subgroup of the thread that runs an op.
#pragma once

#include "oracle/import/core/Importer.h"

namespace memproof::oracle {

/// What the IR says of the lanes of a subgroup.
class SubgroupSize {
public:
  void learnFrom(mlir::Operation *op);
  unsigned get() const { return stated.value_or(isWide ? 64 : 32); }

private:
  std::optional<unsigned> stated;
  bool isWide = false;
};

/// A subgroup is a run of threads of one block, counted with x fastest.
class Subgroup {
public:
  /// Nothing if `op` is unsupported where it stands.
  static std::optional<Subgroup> of(Importer &importer, mlir::Operation *op);

  /// Shows a scalar to the lanes that come here too, and gives their mask.
  Reg share(Reg value);
  /// What `from` has shown at the last share(), of the type of `like`.
  Reg peek(Reg from, Reg like);
  /// Whether one of the first `count` lanes is not in `mask`.
  Reg lacksAny(Reg mask, Reg count);
  /// Lane `from`'s value of a scalar or a tile. The first `count` lanes have to
  /// come here.
  Reg exchange(Reg value, Reg from, Reg count);
  Reg isFirst() { return b.equal(lane, b.index(0)); }

  Builder &b;
  Reg lane, id;
  /// The last of a block may have fewer `lanes` than `size`.
  Reg size, lanes;
  Reg subgroups;
};

/// Adds an op that needs it: `function(importer, op, subgroup)`.
template <typename OpT, typename Function>
void addSubgroupOp(Registry &registry, Function function,
                   Trait traits = Trait::None) {
  registry.add<OpT>(
      [=](Importer &importer, OpT op) {
        if (std::optional<Subgroup> group = Subgroup::of(importer, op))
          function(importer, op, *group);
      },
      traits | Trait::NeedsLaunch);
}

/// Applies `function` to a scalar, or to each lane of a tile.
Reg mapScalars(Builder &b, Reg value, llvm::function_ref<Reg(Reg)> function);

} // namespace memproof::oracle
