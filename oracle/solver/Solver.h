// Asks Z3 whether a condition can hold. Z3 can overrun its own limits by far,
// so it runs in a child process that can be killed.
#pragma once

#include "oracle/program/Budget.h"
#include "oracle/symbolic/Terms.h"

#include <string>

namespace memproof::oracle {

/// Below Exact, some operations are uninterpreted functions. "No" still means
/// no, but a model may be spurious.
enum class Precision : uint8_t {
  /// All operations on data are, and all but linear ones on indices: enough for
  /// values that were only moved.
  Moves,
  /// All but linear arithmetic is.
  Sums,
  /// Products, quotients and floats are.
  Abstract,
  Exact,
};

struct Query {
  /// What a model would show; it names the dumped file.
  std::string name;
  Term condition;
  /// Terms whose values are wanted.
  std::vector<Term> observed;
  Precision precision = Precision::Exact;
};

struct Answer {
  enum class Kind : uint8_t { Impossible, Possible, Unknown };

  /// A granule of initial memory.
  struct Cell {
    uint64_t memory, address, bytes, bits;
  };

  Kind kind = Kind::Unknown;
  /// Why it is unknown.
  std::string reason;
  /// The model rests on a precision below Exact.
  bool isAbstract = false;
  /// One per Query::observed.
  std::vector<uint64_t> values;
  /// Of two with one address, the earlier counts.
  std::vector<Cell> cells;
};

struct SolverOptions {
  Budget budget;
  uint64_t maxMemory = uint64_t{4} << 30;
  /// Given the name and the SMT-LIB text of each query, if set. The text states
  /// Z3's answer as its status.
  std::function<void(llvm::StringRef, llvm::StringRef)> dump;
};

Answer solve(Terms &terms, const Query &query, const SolverOptions &options);

/// How Z3 goes about a query depends on those that it has had before. After
/// this it has had none.
void restartSolver();

} // namespace memproof::oracle
