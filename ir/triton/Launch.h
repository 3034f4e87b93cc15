// What a module says of the one launch for which it is to be checked; see
// docs/reference/triton.md.
#pragma once

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/Support/Error.h"

#include <array>

namespace memproof::triton {

inline constexpr llvm::StringLiteral kLaunchAttr = "memproof.launch";
/// Whether Triton has inserted the barriers that shared memory needs.
inline constexpr llvm::StringLiteral kBarriersAttr = "memproof.barriers";
/// The `num_warps` with which `fuzz --triton` has a module compiled.
inline constexpr llvm::StringLiteral kWarpsAttr = "triton.num_warps";

struct Launch {
  struct Argument {
    std::string name;
    /// Of an integer.
    std::optional<int64_t> value;

    /// A pointer lies `offset` bytes into an allocation. That has `bytes`, or
    /// else is the one of the earlier argument `within`.
    int64_t offset = 0;
    std::optional<int64_t> bytes, within;
    /// What the allocation holds, if that is known.
    mlir::DenseIntElementsAttr data;
  };

  std::array<int64_t, 3> grid{};
  std::vector<Argument> arguments;
};

/// The error goes on from the attribute's name.
llvm::Expected<Launch> parseLaunch(mlir::Attribute attribute);

} // namespace memproof::triton
