// NumPy's .npy format, for the arguments of `memproof run`.
#pragma once

#include "oracle/program/Signature.h"

#include "llvm/Support/Error.h"

namespace memproof::tool {

/// Values in row-major order.
struct Array {
  /// Nothing if only the number of cells is known.
  std::optional<llvm::SmallVector<uint64_t>> shape;
  std::vector<uint64_t> cells;
};

/// The elements of the file must be of type `element`.
llvm::Expected<Array> parseNpy(llvm::StringRef bytes,
                               oracle::ScalarType element);

} // namespace memproof::tool
