// Floats of 8 bits. Triton only moves and converts them, so to all other ops
// they are bytes.
#pragma once

#include "oracle/import/triton/Ops.h"

namespace memproof::oracle::tt {

/// The type of the elements of `type`, if those are such floats.
mlir::FloatType smallFloatOf(mlir::Type type);

/// The exact value of `bits` as a float of the type `to`.
std::function<Reg(Reg bits)> decoderFor(Builder &b, mlir::FloatType from,
                                        ScalarType to);

void addSmallFloats(Registry &registry);

} // namespace memproof::oracle::tt
