#include "oracle/tiles/Questions.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::oracle::tiles;

Answer Questions::ask(llvm::StringRef name, Term condition,
                      std::vector<Term> observed) {
  Answer answer;
  if (t.isFalse(condition)) {
    answer.kind = Answer::Kind::Impossible;
    return answer;
  }
  Query query{name.str(), condition, std::move(observed)};
  // Integers suit most offsets, and bits those that divide by an id.
  for (const auto &[precision, share] :
       {std::pair(Precision::Sums, Share{1. / 4}),
        std::pair(Precision::Exact, Share{1. / 2})}) {
    query.precision = precision;
    ++count;
    Answer next = solve(t, query,
                        {problem.budget.partOfRest(share),
                         problem.options.maxMemory, problem.options.dumpQuery});
    if (next.kind != Answer::Kind::Unknown)
      answer = std::move(next);
    if (answer.kind == Answer::Kind::Impossible ||
        (answer.kind == Answer::Kind::Possible && !answer.isAbstract))
      break;
  }
  return answer;
}

Term Questions::anyOf(llvm::ArrayRef<Term> conditions) {
  if (conditions.size() <= 1)
    return conditions.empty() ? t.truth(false) : conditions.front();
  const size_t half = conditions.size() / 2;
  const Term first = anyOf(conditions.take_front(half));
  return t.either(first, anyOf(conditions.drop_front(half)));
}
