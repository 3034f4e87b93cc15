// What one value of the source has become in the Kernel.
#pragma once

#include "oracle/program/Program.h"

namespace memproof::oracle {

struct Item {
  /// Of a scalar, a token, a vector or a tensor.
  Reg value{};

  // Of a memref:
  std::optional<View> view;
  /// No two cells of the view coincide.
  bool isInjective = false;
  /// The object of the allocation or parameter that it surely views.
  std::optional<Reg> root;
  /// It is an unranked argument, of which only the base pointer is known.
  bool isOpaque = false;

  // Of a tensor:
  /// A scalar that is poison if the tensor is so as a whole, as a slice outside
  /// its source is.
  Reg witness{};
  /// Where others can see it: in an argument that a result is to be
  /// materialized in, or if `isShared`, in the output of a forall. Reading such
  /// an output may race, and `value` has its cells from before the forall.
  std::optional<View> place;
  bool isShared = false;

  Item() = default;
  Item(Reg value) : value(value) {}
  Item(View view, bool isInjective, std::optional<Reg> root = std::nullopt)
      : view(std::move(view)), isInjective(isInjective), root(root) {}
};

using Items = llvm::SmallVector<Item, 2>;

} // namespace memproof::oracle
