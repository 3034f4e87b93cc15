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

/// What the programs can tell of a layout, besides which cells coincide.
/// Layouts that they cannot tell apart need not all be tried.
struct Sight {
  /// The largest that they ask an address about.
  unsigned alignment = 1;
  /// Where base pointers lie.
  bool seesBases = false;
  /// They may reach a cell by other arithmetic than indices times strides.
  bool leavesGrids = false;
};

Unknowns makeUnknowns(Terms &terms, const Signature &signature, Sight sight);

} // namespace memproof::oracle
