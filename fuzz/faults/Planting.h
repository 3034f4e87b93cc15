// What the faults of all pipelines share.
#pragma once

#include "fuzz/faults/Faults.h"
#include "passes/analysis/Effects.h"

namespace memproof::fuzz {

llvm::ArrayRef<PlantedFault> aliasFaults();
llvm::ArrayRef<PlantedFault> tokenFaults();
llvm::ArrayRef<PlantedFault> arenaFaults();
llvm::ArrayRef<PlantedFault> loweringFaults();
llvm::ArrayRef<PlantedFault> promotionFaults();
llvm::ArrayRef<PlantedFault> scalarFaults();
llvm::ArrayRef<PlantedFault> asyncFaults();

using FunctionEdit = void (*)(mlir::FunctionOpInterface);

/// A step that poses as `pass`, and applies `edit` to each function.
Step impostor(llvm::StringRef pass, FunctionEdit edit);

/// Takes every argument to be apart from every other.
class DistinctArguments : public AliasSets {
public:
  using AliasSets::AliasSets;
  bool rootsMeet(Root a, Root b) const override {
    return a == b || a == kUniverse || b == kUniverse;
  }
};

/// Takes two memrefs to be apart unless they are one SSA value.
class SameValueOnly : public Effects {
public:
  using Effects::Effects;
  bool mayWrite(mlir::Operation *op, mlir::Value memref) const override {
    return llvm::is_contained(changedBy(op), memref);
  }
  bool mayRead(mlir::Operation *op, mlir::Value memref) const override {
    return llvm::is_contained(op->getOperands(), memref) &&
           Effects::mayRead(op, memref);
  }
};

} // namespace memproof::fuzz
