#include "oracle/solver/Solver.h"

#include "oracle/solver/Worker.h"
#include "support/Wire.h"

#include <unistd.h>

using namespace memproof;
using namespace memproof::oracle;

namespace {

/// A fork and a context cost several times what most queries do, so a worker
/// serves until a query goes wrong.
class Worker {
public:
  static Worker &get() {
    // Never destroyed: the worker ends with this process.
    static Worker *worker = nullptr;
    // One inherited through a fork is the parent's.
    if (!worker || worker->owner != getpid())
      worker = new Worker();
    return *worker;
  }

  Child &childFor(uint64_t maxMemory) {
    // Z3 keeps some of what each query leaves.
    constexpr unsigned kMostQueries = 2000;
    if (!child || memory != maxMemory || ++queries == kMostQueries) {
      child.emplace(serveQueries, maxMemory + kWorkerStackBytes);
      memory = maxMemory;
      queries = 0;
    }
    return *child;
  }

  void retire() { child.reset(); }

private:
  pid_t owner = getpid();
  std::optional<Child> child;
  uint64_t memory = 0;
  unsigned queries = 0;
};

} // namespace

static Answer answerOf(Answer::Kind kind, std::string reason = "") {
  Answer answer;
  answer.kind = kind;
  answer.reason = std::move(reason);
  return answer;
}

static Answer decodeModel(llvm::StringRef bytes, size_t observed) {
  Answer answer = answerOf(Answer::Kind::Possible);
  while (answer.values.size() < observed)
    answer.values.push_back(take<uint64_t>(bytes));
  while (!bytes.empty())
    answer.cells.push_back(take<Answer::Cell>(bytes));
  return answer;
}

static std::string ranOut(const Budget &budget) {
  if (isOutOfTime())
    return kOutOfTime;
  return budget.countsWork() ? "the solver used up the budget (--budget)"
                             : "the solver ran out of time (--timeout)";
}

/// What is left of `budget`, and one more, so that Z3 stops only once it is
/// spent.
static unsigned resourcesOf(const Budget &budget) {
  return budget.countsWork()
             ? static_cast<unsigned>(std::min<double>(
                   budget.left() / work::kSolverResource, INT_MAX)) +
                   1
             : 0;
}

static Answer awaitAnswer(Child &child, const Query &query,
                          const Budget &budget,
                          std::optional<std::string> &text) {
  // Z3 does not count all that it does, so even work has a limit on the clock.
  constexpr double kSlowest = 100;
  constexpr Seconds kGrace{30};
  const Clock::time_point deadline =
      after(budget.countsWork() ? (kSlowest * budget.left()) + kGrace
                                : budget.left());
  while (const std::optional<std::string> reply = child.receive(deadline)) {
    llvm::StringRef bytes = *reply;
    const auto tag = take<ReplyTag>(bytes);
    if (tag == ReplyTag::Text) {
      text = bytes;
      continue;
    }
    if (tag == ReplyTag::Resources) {
      budget.charge(take<unsigned>(bytes) * work::kSolverResource);
      continue;
    }
    if (tag == ReplyTag::Impossible)
      return answerOf(Answer::Kind::Impossible);
    if (tag == ReplyTag::Unknown)
      return answerOf(Answer::Kind::Unknown,
                      budget.isSpent() ? ranOut(budget) : bytes.str());
    Answer answer = decodeModel(bytes, query.observed.size());
    answer.isAbstract = tag == ReplyTag::AbstractModel;
    return answer;
  }
  if (child.state() != Child::State::Running)
    return answerOf(Answer::Kind::Unknown,
                    "the solver died (" + child.causeOfDeath() +
                        "), most likely for lack of memory (--max-memory)");
  budget.charge(budget.left() + work::kQuery);
  return answerOf(Answer::Kind::Unknown, ranOut(budget));
}

static void dump(const SolverOptions &options, const Query &query,
                 std::string text, const Answer &answer) {
  constexpr llvm::StringLiteral kOpen = "(set-info :status unknown)";
  const size_t at = text.find(kOpen);
  if (at != std::string::npos && answer.kind != Answer::Kind::Unknown)
    text.replace(at, kOpen.size(),
                 answer.kind == Answer::Kind::Possible
                     ? "(set-info :status sat)"
                     : "(set-info :status unsat)");
  options.dump(query.name, "(set-logic ALL)\n" + text);
}

void oracle::restartSolver() { Worker::get().retire(); }

Answer oracle::solve(Terms &terms, const Query &query,
                     const SolverOptions &options) {
  if (terms.isFalse(query.condition))
    return answerOf(Answer::Kind::Impossible);
  std::vector<Term> roots{query.condition};
  llvm::append_range(roots, query.observed);
  std::string packed;
  terms.pack(roots, packed);
  const Budget &budget = options.budget;
  budget.charge(work::kQuery +
                (static_cast<double>(packed.size()) * work::kQueryByte));
  if (budget.isSpent())
    return answerOf(Answer::Kind::Unknown, ranOut(budget));
  std::string request;
  put(request, RequestHeader{query.precision, terms.simplifies(),
                             !!options.dump, resourcesOf(budget)});
  request += packed;

  Worker &worker = Worker::get();
  if (budget.takeFirstQuery())
    worker.retire();
  Child &child = worker.childFor(options.maxMemory);
  child.send(request);
  std::optional<std::string> text;
  Answer answer = awaitAnswer(child, query, budget, text);
  if (answer.kind == Answer::Kind::Unknown)
    worker.retire();
  if (text)
    dump(options, query, std::move(*text), answer);
  return answer;
}
