// Floats of 8 bits and fewer. To the machine they are integers. An op computes
// on them as on f32, which holds each exactly, and then rounds its result.
#pragma once

#include "oracle/import/core/Importer.h"
#include "oracle/program/Floats.h"

namespace memproof::oracle {

inline constexpr ScalarType kSingle{32, FloatFormat::F32};

/// The type of the elements of `type`, if those are such floats.
mlir::FloatType smallFloatOf(mlir::Type type);

using Conversion = std::function<Reg(Reg)>;
/// To the same number as a float of the type `to`.
Conversion decoderFor(Builder &b, mlir::FloatType from, ScalarType to);
/// To the nearest, and from a tie to the even one. The result is left open for
/// a number that the type has no place for.
Conversion encoderFor(Builder &b, ScalarType from, mlir::FloatType to);

} // namespace memproof::oracle
