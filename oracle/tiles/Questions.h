// What proofs on tiles ask the solver.
#pragma once

#include "oracle/solver/Solver.h"
#include "oracle/tiles/Run.h"

namespace memproof::oracle::tiles {

class Questions {
public:
  Questions(Terms &terms, const Problem &problem, uint64_t &count)
      : t(terms), problem(problem), count(count) {}

  /// A symbol may have any value in a model, whatever its definition.
  Answer ask(llvm::StringRef name, Term condition,
             std::vector<Term> observed = {});
  bool isImpossible(llvm::StringRef name, Term condition) {
    return ask(name, condition).kind == Answer::Kind::Impossible;
  }

  /// Whether any of them holds, as a balanced tree.
  Term anyOf(llvm::ArrayRef<Term> conditions);

private:
  Terms &t;
  const Problem &problem;
  uint64_t &count;
};

} // namespace memproof::oracle::tiles
