// What a pass did to one function, in numbers.
#pragma once

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/Pass.h"

namespace memproof {

struct Count {
  mlir::Pass::Statistic &statistic;
  llvm::StringLiteral name;
  uint64_t value;
};

/// Statistics count nothing in a release build of LLVM, hence the remark.
inline void report(mlir::FunctionOpInterface function, bool asRemark,
                   llvm::ArrayRef<Count> counts) {
  for (const Count &count : counts)
    count.statistic += count.value;
  if (!asRemark)
    return;
  mlir::InFlightDiagnostic remark = mlir::emitRemark(function.getLoc());
  llvm::interleaveComma(counts, remark, [&](const Count &count) {
    remark << count.name << " = " << count.value;
  });
}

} // namespace memproof
