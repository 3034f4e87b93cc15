// What raised code has to ask of pointers, and no op of `memref` does. The
// `memproof` dialect has no ops, so no text can have these.
#pragma once

#include "oracle/import/core/Registry.h"

namespace memproof::oracle {

namespace raising {

/// (value, condition) -> value.
inline constexpr llvm::StringLiteral kPoisonIfOp = "memproof.poison_if";
/// (pointer, bytes) -> whether that much further it has left its allocation.
inline constexpr llvm::StringLiteral kIsOutsideOp = "memproof.is_outside";
/// (pointer), with an `alignment`.
inline constexpr llvm::StringLiteral kAssumeAlignedOp =
    "memproof.assume_aligned";
/// (allocated pointer, its slack, aligned pointer).
inline constexpr llvm::StringLiteral kDescriptorOp = "memproof.descriptor";
/// It has a kUnmodelledAttr, and any operands and results.
inline constexpr llvm::StringLiteral kRefusalOp = "memproof.refusal";

} // namespace raising

void addLlvmFrontEnd(Registry &registry);

} // namespace memproof::oracle
