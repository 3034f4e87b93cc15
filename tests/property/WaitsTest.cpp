// The checker against brute force, on waits and barrier objects. The whole
// checker and the prover alone must give its verdict, and the dataflow must
// prove nothing that fails.
//
// MEMPROOF_PAIRS and MEMPROOF_SEED choose the pairs.
#include "oracle/check/Checker.h"
#include "oracle/check/Prover.h"
#include "oracle/dataflow/Proof.h"
#include "tests/property/ImportText.h"
#include "tests/property/waits/Run.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::test;

static Verdict bruteForce(const waits::Kernel &source,
                          const waits::Kernel &target) {
  Verdict verdict = Verdict::Vacuous;
  for (const bool flag : {false, true}) {
    const auto allowed = waits::run(source, flag);
    if (!allowed)
      continue;
    const auto given = waits::run(target, flag);
    if (!given || !std::ranges::includes(*allowed, *given))
      return Verdict::Refuted;
    verdict = Verdict::Proved;
  }
  return verdict;
}

/// The checker follows one order of arrivals, and none that the input decides.
static bool isLeftOut(llvm::StringRef reason) {
  return reason.contains("its barrier object");
}

TEST_CASE("on waits and barrier objects the verdict is that of brute force") {
  const auto context = makeContext();
  std::map<std::string, unsigned> tally;
  checkProperty("waits", countFrom("MEMPROOF_PAIRS", 300), [&] {
    const auto bytes = *rc::gen::container<std::vector<uint8_t>>(
        400, rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint8_t>()));
    fuzz::Choices choices(bytes);
    std::array<waits::Kernel, 2> pair{waits::generate(choices)};
    pair[1] = waits::mutate(pair[0], choices);
    if (choices.oneIn(5))
      std::swap(pair[0], pair[1]);
    RC_PRE(toMlir(pair[0]) != toMlir(pair[1]));
    const Program source = importText(toMlir(pair[0]), *context),
                  target = importText(toMlir(pair[1]), *context);
    const Verdict expected = bruteForce(pair[0], pair[1]);

    CheckOptions options;
    options.tidies = false;
    options.budget = 2000;
    auto problem = [&] {
      return Problem{&source, target, source.signature, options,
                     options.newBudget()};
    };
    if (!proveByDataflow(problem()).obstacle) {
      RC_ASSERT(expected != Verdict::Refuted);
      ++tally["also proved by dataflow"];
    }
    Evidence evidence;
    uint64_t queries = 0;
    if (const Decision decision = prove(problem(), evidence, queries);
        !isLeftOut(decision.reason)) {
      RC_LOG() << "the prover: " << decision.reason << "\n";
      RC_ASSERT(toString(decision.verdict).str() == toString(expected).str());
    }
    const FunctionReport report =
        check(&source, target, source.signature, options);
    RC_LOG() << (report.reason ? report.reason->text : "");
    if (!report.reason || !isLeftOut(report.reason->text))
      RC_ASSERT(toString(report.verdict).str() == toString(expected).str());
    ++tally[toString(report.verdict).str() +
            (source.atomics.empty() ? "" : " with barrier objects")];
  });
  for (const auto &[verdict, count] : tally)
    WARN(count << " " << verdict);
  for (const char *verdict :
       {"proved", "refuted", "vacuous", "also proved by dataflow",
        "proved with barrier objects", "refuted with barrier objects"})
    CHECK(tally[verdict] > 0);
  CHECK(tally["unknown with barrier objects"] * 3 <
        tally["proved with barrier objects"] +
            tally["refuted with barrier objects"]);
}
