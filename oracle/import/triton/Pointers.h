// Triton's pointers, and the accesses through them.
//
// A pointer is one word: the position of its allocation among the parameters,
// times 2^kOffsetBits, plus a signed offset in bytes. So loops, branches and
// tiles carry it like any integer. Nearly always the allocation is known from
// the text, and the access only subtracts its number again.
#pragma once

#include "oracle/import/triton/Ops.h"
#include "oracle/import/triton/Origins.h"

namespace memproof::oracle::tt {

inline constexpr unsigned kOffsetBits = 50;

struct GlobalMemory {
  struct Allocation {
    View view;
    /// Its `tt.pointer_range` promises offsets of 32 bits.
    bool isSmall = false;
  };
  llvm::SmallDenseMap<unsigned, Allocation> allocations;
  llvm::DenseMap<mlir::Value, Allocations> origins;
};

inline Reg startOf(Builder &b, unsigned allocation) {
  return b.constant(kIndexWidth, uint64_t{allocation} << kOffsetBits);
}

/// A block pointer or a tensor descriptor, which is kept as a tile of words.
struct Block {
  Reg base{};
  /// Of a descriptor: whether it pads with NaNs.
  Reg padsWithNaN{};
  Regs sizes, strides, offsets;

  static int64_t wordsFor(int64_t rank) { return 2 + (3 * rank); }
  static Block unpack(Importer &importer, mlir::Value value);
  Reg pack(Builder &b) const;
};

/// The lanes of one access.
struct Access {
  struct Lane {
    Reg pointer, isOn;
  };

  /// The operand that says which allocations it may touch.
  mlir::Value origin;
  ScalarType element;
  llvm::SmallVector<int64_t, 4> shape;
  std::function<Lane(Point)> laneAt;
  /// What a load gives where a lane is off. If it is null, any value.
  std::function<Reg(Point)> otherAt = nullptr;
};

/// By a pointer or a tile of those. `mask` and `other` may be null.
std::optional<Access> accessThrough(Importer &importer, mlir::Operation *op,
                                    mlir::Value pointers, mlir::Value mask,
                                    mlir::Value other);

/// `pointer`, which comes from `origin`, moved by so many elements.
Reg advance(Importer &importer, mlir::Value origin, Reg pointer, Reg elements,
            ScalarType element);

/// These give a tile, or a scalar if the access has no shape.
Reg load(Importer &importer, const Access &access);
void store(Importer &importer, const Access &access, Reg value);
/// A Custom `atomic` adds floats.
Reg update(Importer &importer, const Access &access, const Atomic &atomic,
           Reg operand, Reg expected);

} // namespace memproof::oracle::tt
