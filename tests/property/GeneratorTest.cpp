#include "fuzz/campaign/Property.h"
#include "fuzz/campaign/Target.h"
#include "fuzz/faults/Faults.h"
#include "oracle/import/CheckModules.h"
#include "passes/Passes.h"
#include "tests/property/Properties.h"

#include "mlir/IR/Verifier.h"

using namespace memproof;
using namespace memproof::fuzz;
using namespace memproof::test;
using oracle::Verdict;

static oracle::CheckOptions briefly() {
  oracle::CheckOptions options = quickly({});
  options.timeout = Seconds(1);
  return options;
}

static Subject subjectOf(llvm::StringRef pipeline) {
  [[maybe_unused]] static const bool isRegistered = (registerPasses(), true);
  return llvm::cantFail(pipelineSubject(pipeline));
}

/// Those that `memproof fuzz` would pick.
static std::vector<const Profile *> profilesFor(const Subject &subject) {
  return findFiringProfiles({"pipeline", "", subject, {}}, Seconds(60));
}

TEST_CASE("any bytes give a valid kernel that is defined on every input") {
  const auto context = makeContext();
  for (const Profile &profile : profiles())
    checkProperty(profile.name.str(), 60, [&] {
      const OwningModule kernel = anyKernel(*context, profile);
      RC_ASSERT(mlir::succeeded(mlir::verify(*kernel)));
      const Verdict verdict =
          llvm::cantFail(
              oracle::checkModules(std::nullopt, {*kernel}, briefly()))
              .verdict();
      RC_PRE(verdict != Verdict::Unknown);
      RC_ASSERT(holds(verdict));
    });
}

TEST_CASE("the core pipelines keep the meaning of every kind of kernel") {
  const auto context = makeContext();
  for (const llvm::StringRef pipeline : corePipelines()) {
    const Subject subject = subjectOf(pipeline);
    for (const Profile &profile : profiles())
      checkProperty((pipeline + " on " + profile.name).str(), 4, [&] {
        const KernelResult result =
            testKernel(*anyKernel(*context, profile), subject, briefly());
        RC_PRE(result.verdict != Verdict::Unknown);
        RC_ASSERT(holds(result.verdict));
      });
  }
}

TEST_CASE("every planted fault is found, and no control is") {
  const auto context = makeContext();
  for (const PlantedFault &fault : plantedFaults()) {
    subjectOf(fault.pipeline);
    const Subject subject = fault.makeSubject();
    const std::vector<const Profile *> firing = profilesFor(subject);
    std::optional<KernelResult::Symptom> symptom;
    for (uint64_t seed = 0; !symptom && seed < (fault.isControl ? 100 : 3000);
         ++seed)
      symptom =
          testKernel(*generate(*context, *firing[seed % firing.size()], seed),
                     subject, briefly())
              .symptom;
    INFO(fault.name.str());
    CHECK(symptom.has_value() != fault.isControl);
    CHECK_FALSE(
        (symptom && (symptom->kind == "invalid" || symptom->kind == "crash")));
  }
}
