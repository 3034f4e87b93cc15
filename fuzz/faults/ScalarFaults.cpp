#include "fuzz/faults/Planting.h"

llvm::ArrayRef<memproof::fuzz::PlantedFault> memproof::fuzz::scalarFaults() {
  return {};
}
