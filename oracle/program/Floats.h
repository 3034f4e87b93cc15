// IEEE formats as bit patterns, and the `math` functions.
#pragma once

#include "oracle/program/Operation.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
struct fltSemantics;
} // namespace llvm

namespace memproof::oracle {

const llvm::fltSemantics &semanticsOf(FloatFormat format);

inline unsigned widthOf(FloatFormat format) {
  if (format == FloatFormat::F64)
    return 64;
  return format == FloatFormat::F32 ? 32 : 16;
}

/// The stored bits of the significand.
unsigned fractionWidth(FloatFormat format);

inline uint64_t signBit(FloatFormat format) {
  return uint64_t{1} << (widthOf(format) - 1);
}

inline uint64_t infinity(FloatFormat format) {
  return (signBit(format) - 1) & ~maskOf(fractionWidth(format));
}

/// Without payload or sign.
inline uint64_t quietNaN(FloatFormat format) {
  return infinity(format) | (uint64_t{1} << (fractionWidth(format) - 1));
}

/// The one NaN that operations give. By its odd payload the interpreter tells a
/// computed NaN, which matches any other, from a moved one, which keeps its
/// bits. That can only excuse too much, so proofs also ask Op::IsComputed.
inline uint64_t computedNaN(FloatFormat format) {
  return infinity(format) |
         (uint64_t{0xD6B4A5C39E1F7285} >> (64 - fractionWidth(format)));
}

double toDouble(FloatFormat format, uint64_t bits);
uint64_t fromDouble(FloatFormat format, double value);

struct MathFunction {
  /// The op that computes it. Names without a dialect are the importer's own.
  llvm::StringLiteral name;
  unsigned arity;
  /// The exponent of `math.fpowi` is an integer of 64 bits.
  uint64_t (*evaluate)(FloatFormat, uint64_t, uint64_t, uint64_t);

  /// Whether its result is fixed to the last place.
  bool isExact() const;
};

llvm::ArrayRef<MathFunction> mathFunctions();

/// Functions that stand for the extrema where floats may be reassociated.
inline constexpr llvm::StringLiteral kMaximum = "maximum", kMinimum = "minimum",
                                     kMaxNum = "maxnum", kMinNum = "minnum";
/// Give 1 if another grouping could change more than the bits of a NaN.
inline constexpr llvm::StringLiteral kSumRounds = "sum rounds",
                                     kProductRounds = "product rounds";

/// The same, if constants that the grouping brings together are then folded.
inline constexpr llvm::StringLiteral kFoldedSumRounds = "folded sum rounds",
                                     kFoldedProductRounds =
                                         "folded product rounds";

/// Scrambles two words of 64 bits. A chain of these from an Opcode::Seed stands
/// for an external function that has no effects.
inline constexpr llvm::StringLiteral kScramble = "scramble";

/// The index of the function `name`, if there is one.
std::optional<uint8_t> findMathFunction(llvm::StringRef name);

/// `name` has to be that of a function.
const MathFunction &mathFunction(llvm::StringRef name);

/// The float that lies `steps` places above `bits`, or as near as is finite.
uint64_t neighbour(FloatFormat format, uint64_t bits, int steps);

} // namespace memproof::oracle
