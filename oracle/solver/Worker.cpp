#include "oracle/solver/Worker.h"

#include "oracle/solver/BitEncoding.h"
#include "oracle/solver/Expander.h"
#include "oracle/solver/LinearEncoding.h"
#include "oracle/symbolic/Valuation.h"
#include "support/Wire.h"

#include "llvm/Support/thread.h"

using namespace memproof;
using namespace memproof::oracle;

static std::string reply(ReplyTag tag, llvm::StringRef payload = "") {
  std::string bytes;
  put(bytes, tag);
  return bytes += payload;
}

/// The simple solver starts much faster, but cannot do floats.
static z3::solver solverFor(z3::context &z, const Encoding &encoder) {
  if (encoder.usesFloats())
    return {z};
  return {z, z3::solver::simple()};
}

/// A solver would print what it has made of these, in operators of Z3's own.
static std::string toSmtLib(const z3::expr &condition,
                            const z3::expr_vector &axioms) {
  const z3::array<Z3_ast> asserted(axioms);
  return Z3_benchmark_to_smtlib_string(condition.ctx(), "", "", "unknown", "",
                                       asserted.size(), asserted.ptr(),
                                       condition);
}

/// By all solvers of its context.
static unsigned resourcesUsed(const z3::solver &solver) {
  const z3::stats stats = solver.statistics();
  for (unsigned index = 0; index < stats.size(); ++index)
    if (stats.key(index) == "rlimit count")
      return stats.uint_value(index);
  return 0;
}

/// To be called before any read is expanded.
static std::unique_ptr<Encoding> encodingFor(Precision precision,
                                             const Terms &t, z3::context &z) {
  if (precision > Precision::Sums)
    return std::make_unique<BitEncoding>(t, z, precision);
  const size_t firstRead = precision == Precision::Moves ? t.size() : SIZE_MAX;
  return std::make_unique<LinearEncoding>(t, z, firstRead);
}

static std::string answer(z3::context &z, llvm::StringRef request,
                          Channel &channel) {
  const auto header = take<RequestHeader>(request);
  Terms t(header.simplifies);
  const std::vector<Term> roots = t.unpack(request);
  Expander expander(t);
  const std::unique_ptr<Encoding> encoder = encodingFor(header.precision, t, z);
  const Term condition = expander.expand(roots.front());
  if (t.isFalse(condition) && !header.dumps)
    return reply(ReplyTag::Impossible);
  const z3::expr encoded = encoder->condition(condition);
  z3::solver solver = solverFor(z, *encoder);
  solver.set("ctrl_c", false);
  solver.add(encoded);
  for (const z3::expr &axiom : encoder->sideConditions())
    solver.add(axiom);
  if (header.dumps)
    channel.send(
        reply(ReplyTag::Text, toSmtLib(encoded, encoder->sideConditions())));

  const unsigned usedBefore = header.resources != 0 ? resourcesUsed(solver) : 0;
  if (header.resources != 0)
    solver.set("rlimit", header.resources);
  const z3::check_result result = solver.check();
  if (header.resources != 0) {
    std::string used = reply(ReplyTag::Resources);
    put(used, resourcesUsed(solver) - usedBefore);
    channel.send(used);
  }

  switch (result) {
  case z3::unsat:
    return reply(ReplyTag::Impossible);
  case z3::unknown:
    throw z3::exception(solver.reason_unknown().c_str());
  case z3::sat:
    break;
  }
  std::string bytes = reply(encoder->hasAbstracted() ? ReplyTag::AbstractModel
                                                     : ReplyTag::ExactModel);
  const z3::model model = solver.get_model();
  // The replay will compute for real what the model may have left
  // uninterpreted.
  Valuation valueOf(
      t, [&](Term variable) { return encoder->valueIn(model, variable); });
  for (const Term term : llvm::drop_begin(roots))
    put(bytes, valueOf(expander.expand(term)));
  const std::vector<Expander::InitialRead> reads = expander.initialReads();
  for (const Expander::InitialRead &read : reads)
    put(bytes, Answer::Cell{read.memory,
                            valueOf(read.address.root) + read.address.offset,
                            read.variable.width() / 8, valueOf(read.variable)});
  return bytes;
}

void oracle::serveQueries(Channel &channel) {
  constexpr llvm::StringLiteral kOutOfMemory =
      "the solver ran out of memory (--max-memory)";
  llvm::thread(std::optional(kWorkerStackBytes), [&] {
    // The process ends without tearing it down.
    z3::context *z = nullptr;
    try {
      z = new z3::context();
      while (const std::optional<std::string> request = channel.receive())
        channel.send(answer(*z, *request, channel));
    } catch (const z3::exception &error) {
      const llvm::StringRef message = error.msg();
      channel.send(
          reply(ReplyTag::Unknown, message.contains("memory")
                                       ? kOutOfMemory.str()
                                       : "Z3 gave up: " + message.str()));
    } catch (const std::bad_alloc &) {
      channel.send(reply(ReplyTag::Unknown, kOutOfMemory));
    }
  }).join();
}
