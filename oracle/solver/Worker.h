// The process in which Z3 runs, and what it says to Solver.cpp.
#pragma once

#include "oracle/solver/Solver.h"
#include "support/Child.h"

namespace memproof::oracle {

/// A request is this, then the packed condition and observed terms.
struct RequestHeader {
  Precision precision;
  bool simplifies;
  /// The reply is to be preceded by one with the tag Text.
  bool dumps;
  /// Z3's limit on resources, or 0.
  unsigned resources;
};

/// A reply is one of these, then its payload.
enum class ReplyTag : uint8_t {
  Impossible,
  /// The observed values, then cells.
  ExactModel,
  AbstractModel,
  /// The reason.
  Unknown,
  /// The query as SMT-LIB.
  Text,
  /// The resources that Z3 has used, before the answer to a limited query.
  Resources,
};

/// Answers requests for as long as they come.
void serveQueries(Channel &channel);

/// Terms can be as deep as a kernel runs long.
inline constexpr unsigned kWorkerStackBytes = 1U << 30;

} // namespace memproof::oracle
