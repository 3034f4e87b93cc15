// Registers or buffers, unrolled or in loops: the choice must not show.
#include "fuzz/campaign/Property.h"
#include "oracle/check/Checker.h"
#include "oracle/import/Import.h"
#include "tests/property/Properties.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::test;

TEST_CASE("a kernel means the same however its tiles are lowered") {
  const auto context = makeContext();
  unsigned changed = 0, proofs = 0;
  for (const fuzz::Profile &profile : fuzz::profiles())
    checkProperty(profile.name.str(), countFrom("MEMPROOF_KERNELS", 20), [&] {
      const OwningModule kernel = anyKernel(*context, profile);
      RC_LOG() << printModule(*kernel);
      ImportOptions rolled;
      rolled.mostUnrolled = *rc::gen::element<uint64_t>(0, 4);
      const Program usual = std::get<Program>(
                        importModule(*kernel).front().program),
                    other = std::get<Program>(
                        importModule(*kernel, rolled).front().program);
      if (usual.code.size() == other.code.size())
        return;
      CheckOptions options = fuzz::quickly({});
      options.budget = 300;
      for (const auto &[source, target] :
           {std::pair(&usual, &other), std::pair(&other, &usual)}) {
        const Verdict verdict =
            check(source, *target, source->signature, options).verdict;
        RC_ASSERT(holds(verdict) || verdict == Verdict::Unknown);
        ++changed;
        proofs += holds(verdict);
      }
    });
  CAPTURE(changed, proofs);
  CHECK(changed > 100);
  CHECK(proofs > changed * 9 / 10);
}
