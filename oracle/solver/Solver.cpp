#include "oracle/solver/Solver.h"

#include "ir/support/Child.h"
#include "oracle/solver/Encoder.h"
#include "oracle/solver/Expander.h"

#include "llvm/Support/thread.h"

#include <cstring>

using namespace memproof;
using namespace memproof::oracle;

namespace {

/// What the child sends: first the query's text if that is wanted, then a tag
/// and its payload.
constexpr char kImpossible = 'n', kExactModel = 'e', kAbstractModel = 'a',
               kUnknown = 'u';

/// Terms can be as deep as a kernel runs long.
constexpr unsigned kStackBytes = 1U << 30;

} // namespace

/// Made once and never used in this process: each child gets a fresh copy.
static z3::context &pristineContext() {
  static auto *context = new z3::context();
  return *context;
}

/// The simple solver starts much faster, but cannot do floats.
static z3::solver solverFor(z3::context &z, const Encoder &encoder) {
  if (encoder.usesFloats())
    return {z};
  return {z, z3::solver::simple()};
}

template <typename T>
static void appendBytes(std::string &out, const T &value) {
  out.append(reinterpret_cast<const char *>(&value), sizeof value);
}

static std::string answerInChild(Terms &t, const Query &query, bool dumps,
                                 Channel &channel) {
  z3::context &z = pristineContext();
  Expander expander(t);
  Encoder encoder(t, z, query.precision, /*firstRead=*/t.size());
  const z3::expr condition =
      encoder.condition(expander.expand(query.condition));
  z3::solver solver = solverFor(z, encoder);
  solver.set("ctrl_c", false);
  solver.add(condition);
  for (const z3::expr &axiom : encoder.sideConditions())
    solver.add(axiom);
  if (dumps)
    channel.send(solver.to_smt2());

  switch (solver.check()) {
  case z3::unsat:
    return {kImpossible};
  case z3::unknown:
    return kUnknown + ("Z3 gave up: " + solver.reason_unknown());
  case z3::sat:
    break;
  }
  std::string reply(1, encoder.hasAbstracted() ? kAbstractModel : kExactModel);
  const z3::model model = solver.get_model();
  auto valueOf = [&](Term term) {
    return model.eval(encoder.bits(expander.expand(term)), true)
        .get_numeral_uint64();
  };
  for (const Term term : query.observed)
    appendBytes(reply, valueOf(term));
  const std::vector<Expander::InitialRead> reads = expander.initialReads();
  for (const Expander::InitialRead &read : reads)
    appendBytes(
        reply, Answer::Cell{read.memory,
                            valueOf(read.address.root) + read.address.offset,
                            read.variable.width() / 8, valueOf(read.variable)});
  return reply;
}

static Answer unknown(std::string reason) {
  Answer answer;
  answer.reason = std::move(reason);
  return answer;
}

static Answer decode(llvm::StringRef reply, size_t observed) {
  const char tag = reply.front();
  reply = reply.drop_front();
  if (tag == kUnknown)
    return unknown(reply.str());
  Answer answer;
  answer.kind =
      tag == kImpossible ? Answer::Kind::Impossible : Answer::Kind::Possible;
  answer.isAbstract = tag == kAbstractModel;
  auto take = [&](auto &list) {
    std::memcpy(&list.emplace_back(), reply.begin(), sizeof list.back());
    reply = reply.drop_front(sizeof list.back());
  };
  while (!reply.empty())
    if (answer.values.size() < observed)
      take(answer.values);
    else
      take(answer.cells);
  return answer;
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

Answer oracle::solve(Terms &terms, const Query &query,
                     const SolverOptions &options) {
  if (terms.isFalse(query.condition))
    return decode(std::string{kImpossible}, 0);
  const std::string outOfMemory = "the solver ran out of memory (--max-memory)";
  pristineContext();
  Child child(
      [&](Channel &channel) {
        llvm::thread(std::optional(kStackBytes), [&] {
          try {
            channel.send(answerInChild(terms, query, !!options.dump, channel));
          } catch (const z3::exception &error) {
            const bool isMemory =
                llvm::StringRef(error.msg()).contains("memory");
            channel.send(kUnknown +
                         (isMemory ? outOfMemory
                                   : "Z3 failed: " + std::string(error.msg())));
          } catch (const std::bad_alloc &) {
            channel.send(kUnknown + outOfMemory);
          }
        }).join();
      },
      options.maxMemory + kStackBytes);

  std::optional<std::string> reply = child.receive(options.deadline), text;
  if (options.dump && reply && reply->front() != kUnknown)
    text = std::exchange(reply, child.receive(options.deadline));
  Answer answer;
  if (reply)
    answer = decode(*reply, query.observed.size());
  else if (child.state() == Child::State::Running)
    answer = unknown("the solver ran out of time (--timeout)");
  else
    answer = unknown("the solver died (" + child.causeOfDeath() +
                     "), most likely for lack of memory (--max-memory)");
  if (text)
    dump(options, query, std::move(*text), answer);
  return answer;
}
