#include "oracle/check/Evidence.h"

#include "llvm/ADT/STLExtras.h"

using namespace memproof::oracle;

void Evidence::add(const Trial &trial, const Input &input) {
  Observations &all = *observations;
  if (!all.sourceFault)
    all.sourceFault = trial.sourceFault;
  if (trial.isExcused && !all.excuse)
    all.excuse = trial.reason;
  if (trial.result != Trial::Result::Agrees)
    return;
  witnesses.push_back({trial.longestLoop, trial.trips});

  all.trips.resize(std::max(all.trips.size(), trial.trips.size()));
  uint64_t score = 1;
  for (auto [most, ran] : llvm::zip(all.trips, trial.trips)) {
    most = std::max(most, ran);
    score += ran;
  }
  if (score > all.exampleScore) {
    all.example = input.arguments;
    all.exampleScore = score;
  }
  all.shortestRun =
      std::min(all.shortestRun.value_or(UINT64_MAX), trial.longestLoop);
  all.longestRun = std::max(all.longestRun, trial.longestLoop);
  all.hasValue |= trial.hasValue;
  all.hasPoison |= trial.hasPoison;
  all.copiedResults.insert(trial.copiedResults.begin(),
                           trial.copiedResults.end());
}

bool Evidence::isDefinedWithin(uint64_t bound) const {
  return isDefined || llvm::any_of(witnesses, [&](auto &w) {
           return w.longestLoop <= bound;
         });
}

bool Evidence::isDefinedBeyond(uint64_t bound) const {
  return llvm::any_of(witnesses,
                      [&](auto &w) { return w.longestLoop > bound; });
}

unsigned Evidence::tripsWithin(uint64_t bound, size_t loop) const {
  unsigned most = 0;
  for (const Witness &witness : witnesses)
    if (witness.longestLoop <= bound)
      most = std::max<unsigned>(most, witness.trips[loop]);
  return most;
}
