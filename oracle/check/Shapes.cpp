#include "oracle/check/Shapes.h"

using namespace memproof;
using namespace memproof::oracle;

static llvm::SmallVector<Extent *> dynamicSizesOf(Signature &contract) {
  llvm::SmallVector<Extent *> sizes;
  for (Parameter &parameter : contract.parameters)
    for (Extent &size : parameter.type.sizes)
      if (!size)
        sizes.push_back(&size);
  return sizes;
}

bool oracle::hasFewShapes(const Problem &problem) {
  constexpr uint64_t kMostShapes = 20'000;
  uint64_t shapes = 1;
  for (const Parameter &parameter : problem.contract.parameters)
    for (const Extent &size : parameter.type.sizes)
      shapes = llvm::SaturatingMultiply<uint64_t>(
          shapes, size ? 1 : problem.options.bound + 1);
  return shapes > 1 && shapes <= kMostShapes;
}

static bool hasRunEveryLoop(const Problem &problem, const Evidence &evidence) {
  size_t index = 0;
  for (const Program *program : {problem.source, &problem.target})
    for (const Repetition &loop : program ? llvm::ArrayRef(program->repetitions)
                                          : llvm::ArrayRef<Repetition>())
      if (evidence.tripsWithin(problem.options.bound, index++) <
          loop.tripsToCover())
        return false;
  return true;
}

static void narrow(Bounds &all, const Bounds &one) {
  for (const auto limit : {&Bounds::trips, &Bounds::schedules})
    if (one.*limit)
      all.*limit = std::min((all.*limit).value_or(UINT64_MAX), *(one.*limit));
  for (const std::string &omission : one.omissions)
    if (!llvm::is_contained(all.omissions, omission))
      all.omissions.push_back(omission);
}

/// Decides every shape with sizes up to `largest`.
static std::optional<Decision> proveUpTo(Problem problem, uint64_t largest,
                                         Evidence &evidence,
                                         uint64_t &queries) {
  const llvm::SmallVector<Extent *> sizes = dynamicSizesOf(problem.contract);
  // The largest comes first, as it runs the most loops.
  for (Extent *size : sizes)
    *size = largest;
  Decision all{Verdict::Bounded, {}, {}, {}};
  all.bounds.size = largest;
  for (bool isLast = false; !isLast;) {
    Decision one = prove(problem, evidence, queries);
    if (one.refutation)
      return one;
    if (one.verdict == Verdict::Unknown || Clock::now() > problem.deadline)
      return std::nullopt;
    narrow(all.bounds, one.bounds);
    isLast = llvm::all_of(sizes, [&](Extent *size) {
      *size = *size == 0 ? largest : size->value_or(0) - 1;
      return *size == largest;
    });
  }
  return all;
}

std::optional<Decision> oracle::proveEachShape(const Problem &problem,
                                               uint64_t &queries) {
  CheckOptions options = problem.options;
  const Problem within{problem.source, problem.target, problem.contract,
                       options, problem.deadline};
  for (; options.bound <= problem.options.maxBound && hasFewShapes(within);
       options.bound *= 2) {
    options.maxBound = options.bound;
    Evidence evidence;
    std::optional<Decision> decision =
        proveUpTo(within, options.bound, evidence, queries);
    if (!decision || decision->refutation ||
        (evidence.isDefinedWithin(options.bound) &&
         hasRunEveryLoop(within, evidence)))
      return decision;
  }
  return std::nullopt;
}
