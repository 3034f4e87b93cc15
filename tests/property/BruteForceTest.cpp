// The checker against brute force, on tiny kernels and mutants of them.
//
// The checker must give the same verdict and the same `needs_overlap`. Testing
// would hide most false proofs, so the prover alone must give that verdict too,
// and for one pair in four so must the solver alone. Pairs that exceed the
// budget, or rest on untried orders or on other threads, are only counted, and
// each such kind must stay below 1% of the decided pairs.
//
// MEMPROOF_PAIRS and MEMPROOF_SEED choose the pairs. MEMPROOF_SHRINK=0 shows a
// failure without shrinking it.
#include "tests/property/tiny/BruteForce.h"
#include "oracle/check/Checker.h"
#include "oracle/check/Prover.h"
#include "tests/property/ImportText.h"

#include <map>

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::test;

static std::string verdictOf(const tiny::Truth &truth) {
  if (truth.fails)
    return "refuted";
  return truth.isEverDefined ? "holds" : "vacuous";
}

static std::string verdictOf(Verdict verdict) {
  return holds(verdict) ? "holds" : toString(verdict).str();
}

static bool isOverBudget(llvm::StringRef reason) {
  return reason.contains("(--budget)");
}

/// The checker does not try atomics across a barrier that an input may skip.
static bool isOrderLeftOut(llvm::StringRef reason) {
  return reason.contains("across a barrier");
}

TEST_CASE("on tiny kernels the verdict is that of brute force") {
  const auto context = makeContext();
  std::map<std::string, unsigned> tally;
  checkProperty("brute force", countFrom("MEMPROOF_PAIRS", 1000), [&] {
    const auto bytes = *rc::gen::container<std::vector<uint8_t>>(
        400, rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint8_t>()));
    fuzz::Choices choices(bytes);
    const tiny::Pair pair = tiny::generatePair(choices);
    RC_PRE(tiny::toMlir(pair.source) != tiny::toMlir(pair.target));
    const Program source = importText(toMlir(pair.source), *context),
                  target = importText(toMlir(pair.target), *context);
    const tiny::Truth truth = tiny::bruteForce(pair);
    RC_PRE(!truth.freesArgument);
    const std::string expected = verdictOf(truth);

    CheckOptions options;
    options.tidies = false;
    options.budget = 2000;
    const FunctionReport report =
        check(&source, target, source.signature, options);
    RC_LOG() << (report.reason ? report.reason->text : "");
    if (report.reason && isOverBudget(report.reason->text)) {
      ++tally["too slow"];
      RC_DISCARD("Comparing each schedule with each can take long");
    }
    // Brute force has no other thread to watch the atomics.
    if (report.counterexample &&
        report.counterexample->kind == FailureKind::Order) {
      RC_ASSERT(truth.isEverDefined && !source.atomics.empty());
      ++tally["seen by another thread"];
      return;
    }
    // Nor one that changes memory between them.
    if (report.reason &&
        llvm::StringRef(report.reason->text).contains("no other thread")) {
      RC_ASSERT(expected == "holds" &&
                !(source.atomics.empty() && target.atomics.empty()));
      ++tally["open to other threads"];
      return;
    }
    if (report.reason && isOrderLeftOut(report.reason->text)) {
      ++tally["with orders left out"];
      return;
    }
    const bool isIdle =
        report.verdict == Verdict::Vacuous && expected == "holds";
    if (isIdle)
      RC_ASSERT(report.reason &&
                (report.reason->text.find("never repeat") != std::string::npos
                     ? !truth.repeatsLoop
                     : !truth.hasValue));
    else
      RC_ASSERT(verdictOf(report.verdict) == expected);
    if (holds(report.verdict))
      RC_ASSERT(truth.hasValue);
    if (report.counterexample && !report.counterexample->isOverlapUndecided)
      RC_ASSERT(report.counterexample->needsOverlap !=
                truth.failsWithoutOverlap);

    // Testing finds most failures first, which would hide a false proof.
    for (const bool usesShortcuts : {true, false}) {
      // The solver alone takes the longest, so it gets one pair in four.
      if (!usesShortcuts && bytes.back() % 4 != 0)
        continue;
      options.usesShortcuts = usesShortcuts;
      Evidence evidence;
      uint64_t queries = 0;
      const Decision decision = prove(
          {&source, target, source.signature, options, Budget::ofWork(500)},
          evidence, queries);
      if (isOverBudget(decision.reason)) {
        ++tally[usesShortcuts ? "too slow without testing"
                              : "too slow without shortcuts"];
        continue;
      }
      if (isOrderLeftOut(decision.reason)) {
        ++tally["with orders left out"];
        continue;
      }
      RC_LOG() << "the prover, shortcuts " << usesShortcuts << ": "
               << decision.reason << "\n";
      RC_ASSERT(verdictOf(decision.verdict) == expected);
      tally["also decided without shortcuts"] += !usesShortcuts;
    }
    ++tally[toString(report.verdict).str()];
    if (truth.fails && !truth.failsWithoutOverlap)
      ++tally["refuted only with overlap"];
  });
  for (const auto &[verdict, count] : tally)
    WARN(count << " " << verdict);
  for (const char *verdict :
       {"proved", "vacuous", "refuted", "refuted only with overlap"})
    CHECK(tally[verdict] > 0);
  // A pair that is not decided checks nothing.
  const unsigned decided =
      tally["proved"] + tally["refuted"] + tally["vacuous"];
  for (const char *missed :
       {"too slow", "too slow without testing", "too slow without shortcuts",
        "open to other threads", "with orders left out"})
    CHECK(tally[missed] * 100 < decided);
  CHECK(tally["also decided without shortcuts"] * 8 > decided);
}
