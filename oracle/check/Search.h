// Looks for an input that meets a condition: asks the solver, turns its model
// into an input, and replays that.
#pragma once

#include "oracle/check/Claim.h"
#include "oracle/check/Tester.h"
#include "oracle/solver/Solver.h"

namespace memproof::oracle {

struct SearchResult {
  enum class Kind : uint8_t {
    /// No input meets the condition.
    Impossible,
    /// The replay of `input` was accepted, or failed.
    Found,
    Unknown,
  };

  Kind kind = Kind::Unknown;
  Input input;
  Trial trial;
  std::string reason;
};

class Search {
public:
  Search(const Problem &problem, Claim &claim, Evidence &evidence,
         uint64_t &queries)
      : problem(problem), claim(claim), evidence(evidence), queries(queries) {}

  /// `accepts` says whether a replay that does not fail shows what was asked.
  SearchResult find(llvm::StringRef name, Term condition,
                    llvm::function_ref<bool(const Trial &)> accepts);

  /// False only if no input meets `condition`.
  bool isSatisfiable(llvm::StringRef name, Term condition);
  /// The same the other way round, and with every precision.
  bool isImpossible(llvm::StringRef name, Term condition);

private:
  Answer ask(const Query &query, const Budget &budget);

  const Problem &problem;
  Claim &claim;
  Evidence &evidence;
  uint64_t &queries;
};

} // namespace memproof::oracle
