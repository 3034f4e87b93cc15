// Promises that only one side of a pair makes.
#pragma once

#include "oracle/program/Signature.h"

namespace memproof::oracle {

/// Whether an input that keeps `given` may have a layout that `own` rules out.
inline bool promisesMore(const Signature &own, const Signature &given) {
  for (auto [allowed, promised] : llvm::zip(given.parameters, own.parameters))
    if (promised.alignment > allowed.alignment ||
        promised.isAscending > allowed.isAscending ||
        promised.selfOverlap < allowed.selfOverlap ||
        llvm::any_of(
            allowed.mayOverlap,
            [&](unsigned other) {
              return !llvm::is_contained(promised.mayOverlap, other);
            }))
      return true;
  return false;
}

} // namespace memproof::oracle
