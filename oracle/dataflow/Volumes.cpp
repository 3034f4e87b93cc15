#include "oracle/dataflow/Volumes.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;

static bool addVolume(Builder &b, llvm::ArrayRef<Value> operands,
                      int64_t limit) {
  Volume volume{b.instances, {}, limit, b.location};
  for (const Value &operand : operands) {
    const Product product = factorize(b, operand.deepened(b.depth()));
    if (product.constant <= 0)
      return false;
    volume.limit /= product.constant;
    for (const Value &factor : product.factors) {
      if (!factor.number)
        return false;
      volume.factors.push_back(*factor.number);
    }
  }
  b.graph.volumes.push_back(std::move(volume));
  return true;
}

static bool addVolumes(Builder &b, const Value &test) {
  if (test.truth) {
    b.note(b.graph.overflowing, *test.truth);
    return true;
  }
  if (!test.formula)
    return false;
  const auto &[x, y] = test.formula->operands;
  switch (test.formula->op) {
  case Op::Or:
    return addVolumes(b, x.deepened(b.depth())) &&
           addVolumes(b, y.deepened(b.depth()));
  case Op::SMulOverflows:
    return addVolume(b, test.formula->operands, INT64_MAX);
  case Op::Slt:
    return x.constant() >= 0 && addVolume(b, y, x.constant().value_or(0));
  default:
    return false;
  }
}

void dataflow::noteVolumes(Builder &b, const Value &isTooLarge) {
  const llvm::SaveAndRestore defined(
      b.instances, isTooLarge.poison ? b.instances.subtract(*isTooLarge.poison)
                                     : b.instances);
  const size_t before = b.graph.volumes.size();
  if (addVolumes(b, isTooLarge))
    return;
  // Its parts limit nothing without the rest, and nothing limits it.
  b.graph.volumes.erase(b.graph.volumes.begin() + std::ptrdiff_t(before),
                        b.graph.volumes.end());
  b.graph.volumes.push_back({b.instances, {}, 0, b.location});
}

static bool isBelowLimit(const Volume &volume, const isl::set &points) {
  isl::val most = isl::val::one(points.ctx());
  for (const isl::pw_aff &factor : volume.factors)
    most = most.mul(factor.intersect_domain(points).max_val());
  return most.le(volume.limit);
}

static bool covers(const Volume &ours, const Volume &theirs,
                   const isl::set &points) {
  const unsigned depth = depthOf(points);
  if (depthOf(ours.instances) != 0 || ours.limit == 0 ||
      ours.limit > theirs.limit ||
      !points.is_subset(deepen(ours.instances, depth)))
    return false;
  std::vector<isl::pw_aff> unused = ours.factors;
  auto isAtMost = [&](const isl::pw_aff &small, const isl::pw_aff &large) {
    return points.is_subset(small.le_set(deepen(large, depth)));
  };
  for (const isl::pw_aff &factor : theirs.factors) {
    const auto larger = llvm::find_if(
        unused, [&](const isl::pw_aff &own) { return isAtMost(factor, own); });
    if (larger == unused.end())
      return false;
    unused.erase(larger);
  }
  return ours.ignoresZeros || llvm::all_of(unused, [&](const isl::pw_aff &own) {
           return isAtMost(constantOn(points.ctx(), depth, 1), own);
         });
}

const Volume *dataflow::findExcess(const Graph &source, const Graph &target,
                                   const isl::set &inputs) {
  for (const Volume &theirs : target.volumes) {
    const isl::set points = theirs.instances.intersect_params(inputs);
    if (points.is_empty())
      continue;
    auto isNegative = [&](const isl::pw_aff &factor) {
      return factor.intersect_domain(points).min_val().is_neg();
    };
    if (theirs.limit == 0 || llvm::any_of(theirs.factors, isNegative) ||
        !(isBelowLimit(theirs, points) ||
          llvm::any_of(source.volumes, [&](const Volume &ours) {
            return covers(ours, theirs, points);
          })))
      return &theirs;
  }
  return nullptr;
}
