// The scalar arithmetic that ops of other dialects share with those of `arith`.
#pragma once

#include "oracle/import/core/Importer.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace memproof::oracle {

/// The kind of a reduction of `vector` or `gpu`, whose enums have one list.
template <typename Enum>
mlir::arith::AtomicRMWKind kindOf(Enum kind, ScalarType type) {
  using To = mlir::arith::AtomicRMWKind;
  static const llvm::SmallDenseMap<Enum, To, 16> kKinds{
      {Enum::MINUI, To::minu},       {Enum::MINSI, To::mins},
      {Enum::MAXUI, To::maxu},       {Enum::MAXSI, To::maxs},
      {Enum::AND, To::andi},         {Enum::OR, To::ori},
      {Enum::XOR, To::xori},         {Enum::MINNUMF, To::minnumf},
      {Enum::MAXNUMF, To::maxnumf},  {Enum::MINIMUMF, To::minimumf},
      {Enum::MAXIMUMF, To::maximumf}};
  if (kind == Enum::ADD)
    return type.isFloat() ? To::addf : To::addi;
  if (kind == Enum::MUL)
    return type.isFloat() ? To::mulf : To::muli;
  return kKinds.at(kind);
}

/// Combines as an atomic or a reduction of `kind` does.
Reg combine(Builder &b, mlir::arith::AtomicRMWKind kind, Reg x, Reg y,
            ScalarType type);
/// What leaves every value as it is under `kind`.
Reg neutralOf(Builder &b, mlir::arith::AtomicRMWKind kind, ScalarType type);
/// Whether `kind` is associative and commutative.
bool isOrderFree(const Builder &b, mlir::arith::AtomicRMWKind kind);
/// Whether `combiner` is one such op on its arguments.
bool isOrderFree(const Builder &b, mlir::Block &combiner);
/// The Op of `kind`, if it is one on integers.
std::optional<Op> integerOpOf(mlir::arith::AtomicRMWKind kind);

/// `x` as a value of a type that is no narrower, and a float if it is one.
Reg widen(Builder &b, Reg x, ScalarType from, ScalarType to,
          Op extension = Op::SExt);
/// x * y + z, rounded once.
Reg fusedMultiplyAdd(Builder &b, Reg x, Reg y, Reg z, ScalarType type);
/// x + y or x * y as a step of a reduction that may be grouped in any way. It
/// is left open, under `licence`, where another grouping could give other bits.
Reg combineInAnyOrder(Builder &b, Op op, Reg x, Reg y, ScalarType type,
                      uint32_t licence);
/// The op `name` of `math` or `arith`, as Floats.h has it.
Reg callMath(Builder &b, llvm::StringRef name, ScalarType type,
             const Regs &operands);
/// A function of two words of 64 bits of which nothing is known.
Reg scramble(Builder &b, Reg state, Reg word);
/// exp(x - y).
Reg exponentialOfDifference(Builder &b, Reg x, Reg y, ScalarType type);
/// `value`, left open if `op` has fastmath flags.
Reg takeLicence(Importer &importer, mlir::Operation *op, Reg value);
/// What the function `name` of libm gives, if it is one, and on `type`.
std::optional<Reg> callLibm(Builder &b, llvm::StringRef name, ScalarType type,
                            const Regs &operands);
/// `x` as mere bits.
Reg exposeBits(Builder &b, Reg x, ScalarType type);

enum class Rounding : uint8_t { TowardZero, Down, Up };
/// The signed quotient; `y` must not be zero.
Reg roundedQuotient(Builder &b, Reg x, Reg y, unsigned width,
                    Rounding rounding);

} // namespace memproof::oracle
