// The most general input of a signature.
#pragma once

#include "oracle/symbolic/History.h"

namespace memproof::oracle {

struct Unknowns {
  Inputs<Terms> inputs;
  /// Holds of every input that keeps the contract. It may hold of a few more.
  Term keepsContract;
  /// Holds of inputs with small shapes, which make better counterexamples.
  Term isSmall;
  /// The largest dynamic size, and stride beside one, if that limits them.
  std::optional<uint64_t> maxSize, maxStride;
};

/// The id of History::initial() for the replies of external calls. The ids of
/// argument memory are the indices of its spaces.
inline constexpr unsigned kRepliesId = 1 << 20;

/// What the programs can observe of the layout of their arguments, besides
/// which cells alias. Of the layouts that they cannot tell apart, one is tried.
struct LayoutVisibility {
  /// The largest alignment that they test or assume.
  unsigned alignment = 1;
  /// They can observe where a base pointer lies.
  bool observesBases = false;
  /// They may compute an address in another way than as indices times strides,
  /// so no argument can be delinearized.
  bool usesFlatAddresses = false;
};

/// Without `hasAllSizes`, dynamic sizes get few bits, which is easier on the
/// solver.
Unknowns makeUnknowns(Terms &terms, const Signature &signature,
                      LayoutVisibility visibility, bool hasAllSizes = false);

} // namespace memproof::oracle
