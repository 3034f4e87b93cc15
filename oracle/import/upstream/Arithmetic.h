// The scalar arithmetic that ops of other dialects share with those of `arith`.
#pragma once

#include "oracle/import/core/Importer.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace memproof::oracle {

/// Combines as an atomic or a reduction of `kind` does.
Reg combine(Builder &b, mlir::arith::AtomicRMWKind kind, Reg x, Reg y,
            ScalarType type);
/// What leaves every value as it is under `kind`.
Reg neutralOf(Builder &b, mlir::arith::AtomicRMWKind kind, ScalarType type);
/// Whether `kind` is associative and commutative.
bool isOrderFree(const Builder &b, mlir::arith::AtomicRMWKind kind);
/// The Op of `kind`, if it is one on integers.
std::optional<Op> integerOpOf(mlir::arith::AtomicRMWKind kind);

/// x * y + z, rounded once.
Reg fusedMultiplyAdd(Builder &b, Reg x, Reg y, Reg z, ScalarType type);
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
