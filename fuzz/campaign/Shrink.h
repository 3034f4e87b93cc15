// Makes a failing kernel smaller by simplifying the choices that generate it.
// Every candidate is the generator's, so it is valid and defined.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <optional>
#include <vector>

namespace memproof::fuzz {

/// Gives the size of the kernel if it still fails, and is smaller than
/// `toBeat`.
using Judge = llvm::function_ref<std::optional<size_t>(
    llvm::ArrayRef<uint8_t> bytes, size_t toBeat)>;

/// `size` is that of the kernel of `bytes`.
std::vector<uint8_t> shrink(std::vector<uint8_t> bytes, size_t size,
                            Judge judge);

} // namespace memproof::fuzz
