// The pure operations on words that every dialect is reduced to, and their
// values on concrete bits.
#pragma once

#include "llvm/Support/Compiler.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace memproof::oracle {

inline constexpr unsigned kIndexWidth = 64;

enum class FloatFormat : uint8_t { None, F16, BF16, F32, F64 };

/// All are total: division and shifts follow SMT-LIB where they would fail. The
/// importer adds the checks that make such a case poison or undefined.
enum class Op : uint8_t {
  Add,
  Sub,
  Mul,
  UDiv,
  SDiv,
  URem,
  SRem,
  UMulHigh,
  SMulHigh,
  And,
  Or,
  Xor,
  Shl,
  LShr,
  AShr,
  SMin,
  SMax,
  UMin,
  UMax,

  // Predicates, which give one bit.
  Eq,
  Ult,
  Slt,
  SAddOverflows,
  SSubOverflows,
  SMulOverflows,
  UMulOverflows,

  ZExt,
  SExt,
  /// The bits from bit `detail` up.
  Extract,
  /// The first operand is the low part.
  Concat,

  // Floats. One that gives a NaN gives computedNaN().
  FAdd,
  FMul,
  FDiv,
  FMulAdd,
  FConvert,
  SIToF,
  UIToF,
  /// Zero where the value does not fit.
  FToSI,
  FToUI,
  /// The function `detail` of Floats.h; uninterpreted in proofs.
  Math,

  // These exist only as terms; see symbolic/Term.h.
  Constant,
  Variable,
  Ite,
  IsComputed,
  Read,
  ReadPoison,
  Cell,
  Branch,
  Run,
  Origin,
};

inline bool isPredicate(Op op) {
  return op >= Op::Eq && op <= Op::UMulOverflows;
}
inline bool isFloatOp(Op op) { return op >= Op::FAdd && op <= Op::Math; }

/// An op with its types.
struct Operation {
  Op op = Op::Add;
  /// Of the result.
  uint8_t width = 0;
  /// Of the first operand.
  uint8_t operandWidth = 0;
  uint8_t detail = 0;
  FloatFormat format = FloatFormat::None;
  FloatFormat operandFormat = FloatFormat::None;

  /// `op` on operands of `width` bits.
  static Operation on(Op op, unsigned width) {
    return {op, static_cast<uint8_t>(isPredicate(op) ? 1 : width),
            static_cast<uint8_t>(width)};
  }

  static Operation cast(Op op, unsigned from, unsigned to,
                        unsigned detail = 0) {
    return {op, static_cast<uint8_t>(to), static_cast<uint8_t>(from),
            static_cast<uint8_t>(detail)};
  }

  bool operator==(const Operation &) const = default;
};

inline uint64_t maskOf(unsigned width) { return ~uint64_t{0} >> (64 - width); }

inline int64_t asSigned(uint64_t bits, unsigned width) {
  return static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
}

/// Wide enough for any sum or product of two signed words.
using Wide = __int128;

inline bool fitsSigned(Wide value, unsigned width) {
  return value >= llvm::minIntN(width) && value <= llvm::maxIntN(width);
}

uint64_t evaluateFloat(Operation operation, uint64_t a, uint64_t b, uint64_t c);

/// The value of `operation`. Words are kept zero-extended.
LLVM_ATTRIBUTE_ALWAYS_INLINE uint64_t evaluate(Operation operation, uint64_t a,
                                               uint64_t b, uint64_t c) {
  using UnsignedWide = unsigned __int128;
  const unsigned width = operation.operandWidth;
  const uint64_t mask = maskOf(operation.width);
  auto sa = [&] { return asSigned(a, width); };
  auto sb = [&] { return asSigned(b, width); };
  switch (operation.op) {
  case Op::Add:
    return (a + b) & mask;
  case Op::Sub:
    return (a - b) & mask;
  case Op::Mul:
    return (a * b) & mask;
  case Op::UDiv:
    return b == 0 ? mask : a / b;
  case Op::SDiv:
    if (b == 0)
      return sa() < 0 ? 1 : mask;
    return (sb() == -1 ? -a : sa() / sb()) & mask;
  case Op::URem:
    return b == 0 ? a : a % b;
  case Op::SRem:
    if (b == 0)
      return a;
    return sb() == -1 ? 0 : (sa() % sb()) & mask;
  case Op::UMulHigh:
    return static_cast<uint64_t>((UnsignedWide{a} * b) >> width);
  case Op::SMulHigh:
    return static_cast<uint64_t>((Wide{sa()} * sb()) >> width) & mask;
  case Op::And:
    return a & b;
  case Op::Or:
    return a | b;
  case Op::Xor:
    return a ^ b;
  case Op::Shl:
    return b >= width ? 0 : (a << b) & mask;
  case Op::LShr:
    return b >= width ? 0 : a >> b;
  case Op::AShr:
    return (sa() >> std::min<uint64_t>(b, width - 1)) & mask;
  case Op::SMin:
    return sa() < sb() ? a : b;
  case Op::SMax:
    return sa() < sb() ? b : a;
  case Op::UMin:
    return std::min(a, b);
  case Op::UMax:
    return std::max(a, b);
  case Op::Eq:
    return a == b;
  case Op::Ult:
    return a < b;
  case Op::Slt:
    return sa() < sb();
  case Op::SAddOverflows:
    return !fitsSigned(Wide{sa()} + sb(), width);
  case Op::SSubOverflows:
    return !fitsSigned(Wide{sa()} - sb(), width);
  case Op::SMulOverflows:
    return !fitsSigned(Wide{sa()} * sb(), width);
  case Op::UMulOverflows:
    return UnsignedWide{a} * b > maskOf(width);
  case Op::ZExt:
    return a;
  case Op::SExt:
    return sa() & mask;
  case Op::Extract:
    return (a >> operation.detail) & mask;
  case Op::Concat:
    return a | (b << width);
  default:
    return evaluateFloat(operation, a, b, c);
  }
}

/// How many operands `operation` reads.
unsigned arityOf(Operation operation);

bool isCommutative(Op op);

/// The identity of an integer op that is associative and commutative.
std::optional<uint64_t> identityOf(Op op, unsigned width);

} // namespace memproof::oracle
