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

/// `alignment` is the largest that a program asks an address about.
Unknowns makeUnknowns(Terms &terms, const Signature &signature,
                      unsigned alignment);

} // namespace memproof::oracle
