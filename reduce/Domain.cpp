// Whether a smaller kernel is still defined.
//
// The interpreter tests that no defined input was lost, and then the solver
// looks for one. The tests alone decide if the solver runs out of time, or if a
// kernel that has undefined inputs changes its signature. An entry point that
// the checker does not support need only verify.
#include "reduce/Domain.h"

#include "oracle/check/Prover.h"
#include "oracle/check/Search.h"

using namespace memproof;
using namespace memproof::fuzz;
using namespace memproof::oracle;

constexpr Seconds kProofTimeout{2};

Domain::Domain(mlir::ModuleOp module, const CheckSettings &settings)
    : options(settings) {
  options.maxBound = options.bound;
  options.isQuick = true;
  for (EntryPoint &point : importModule(module, settings.importOptions()))
    entries.push_back({std::move(point), {}, {}, {}});
}

Domain::Entry *Domain::findCounterpart(const Entry &entry) {
  auto found = llvm::find_if(entries, [&](const Entry &own) {
    return own.point.name == entry.point.name;
  });
  return found == entries.end() ? nullptr : &*found;
}

static Problem problemOf(const Program *source, const Program &target,
                         const CheckOptions &options, Seconds timeout) {
  return {source, target, (source ? *source : target).signature, options,
          options.newBudget().atMost(timeout)};
}

Domain::Testing Domain::runTests(const Program &program,
                                 uint64_t maxSteps) const {
  bool hasEnded = true;
  CheckOptions watching = options;
  watching.maxSteps = maxSteps;
  watching.onTest = [&](const TestedInput &input) {
    hasEnded &= input.isSourceDefined;
  };
  Evidence evidence;
  if (test(problemOf(nullptr, program, watching, options.timeout), evidence))
    return Testing::Undefined;
  return hasEnded ? Testing::Defined : Testing::Endless;
}

uint64_t Domain::findStepLimit() const {
  constexpr uint64_t kLeast = 1 << 15, kMost = 1 << 21;
  uint64_t limit = kLeast;
  for (const Entry &entry : entries)
    while (entry.program() && limit < kMost &&
           runTests(*entry.program(), limit) == Testing::Endless)
      limit *= 8;
  return std::min(2 * limit, options.maxSteps);
}

bool Domain::passesTests(Entry &entry) const {
  if (!entry.passesTests) {
    const Testing result = runTests(*entry.program(), testSteps);
    entry.passesTests = result == Testing::Defined;
    if (result == Testing::Undefined)
      entry.verdict = Verdict::Refuted;
  }
  return *entry.passesTests;
}

const std::vector<bool> &Domain::pattern(Entry &entry) const {
  if (!entry.pattern) {
    std::vector<bool> &defined = entry.pattern.emplace();
    CheckOptions watching = options;
    watching.maxSteps = testSteps;
    watching.onTest = [&](const TestedInput &input) {
      if (input.layout == TestedInput::Layout::Apart)
        defined.push_back(input.isSourceDefined);
    };
    // Against itself, the tests go on after an input on which it is undefined.
    Evidence evidence;
    test(
        problemOf(entry.program(), *entry.program(), watching, options.timeout),
        evidence);
  }
  return *entry.pattern;
}

Verdict Domain::verdict(Entry &entry) const {
  passesTests(entry);
  if (!entry.verdict) {
    Evidence evidence;
    Trial tested;
    tested.result = Trial::Result::Agrees;
    tested.trips.resize(entry.program()->repetitions.size());
    // It spares the query for an input on which the kernel is defined.
    evidence.add(tested);
    uint64_t queries = 0;
    entry.verdict =
        prove(problemOf(nullptr, *entry.program(), options, kProofTimeout),
              evidence, queries)
            .verdict;
  }
  return *entry.verdict;
}

bool Domain::isTestedNarrower(Domain &wider) {
  return llvm::any_of(entries, [&](Entry &entry) {
    Entry *other = wider.findCounterpart(entry);
    if (!other || !other->program())
      return false;
    if (!entry.program())
      return true;
    if (passesTests(entry))
      return false;
    if (wider.passesTests(*other))
      return true;
    int lost = 0;
    for (auto [here, there] : llvm::zip(pattern(entry), wider.pattern(*other)))
      lost += static_cast<int>(there) - static_cast<int>(here);
    return lost > 0;
  });
}

static bool hasSameInputs(const Program &a, const Program &b) {
  return llvm::equal(a.signature.parameters, b.signature.parameters,
                     [](const Parameter &x, const Parameter &y) {
                       return x.type.spelling == y.type.spelling &&
                              x.isGlobal == y.isGlobal;
                     });
}

bool Domain::losesInput(const Program &wide, const Program &narrow) const {
  const Problem pair = problemOf(&wide, narrow, options, kProofTimeout);
  Claim claim(pair);
  if (claim.runSource(options.bound) || claim.runTarget(options.bound))
    return false;
  Evidence evidence;
  uint64_t queries = 0;
  return Search(pair, claim, evidence, queries)
      .isSatisfiable("input-lost", claim.terms.both(claim.isTargetUndefined(),
                                                    claim.isCovered()));
}

bool Domain::isProvedNarrower(Domain &wider) {
  return llvm::any_of(entries, [&](Entry &entry) {
    Entry *other = wider.findCounterpart(entry);
    if (!other || !other->program() || !entry.program() ||
        verdict(entry) != Verdict::Refuted)
      return false;
    if (holds(wider.verdict(*other)))
      return true;
    // Inputs of two signatures cannot be compared, so the tests have decided.
    return hasSameInputs(*other->program(), *entry.program())
               ? losesInput(*other->program(), *entry.program())
               : wider.verdict(*other) != Verdict::Refuted;
  });
}
