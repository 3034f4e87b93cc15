// What a kernel takes and gives, and what it may assume of its arguments.
#pragma once

#include "oracle/program/Operation.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace memproof::oracle {

/// A place in the user's text.
struct Location {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
  /// The name of the op there.
  std::string op;

  bool operator==(const Location &) const = default;
};

struct ScalarType {
  uint8_t width = 0;
  FloatFormat format = FloatFormat::None;
  bool isIndex = false;

  bool isFloat() const { return format != FloatFormat::None; }
  /// Its size in memory.
  unsigned bytes() const { return (width + 7) / 8; }
  bool operator==(const ScalarType &) const = default;
};

/// The claim leaves out what no machine could hold: an offset or a dimension
/// that reaches more than 2^kReachBits cells from the base pointer, and an
/// allocation of more than 2^kAllocationBits.
inline constexpr unsigned kReachBits = 44, kAllocationBits = 48;
/// An input with a scalar or a size beyond this is huge, and a target may
/// overflow on it.
inline constexpr int64_t kHuge = int64_t{1} << 31;

/// A size, stride or offset; nothing if it is dynamic.
using Extent = std::optional<int64_t>;
using Extents = llvm::SmallVector<Extent, 4>;

struct ValueType {
  enum class Kind : uint8_t { Scalar, Tile, MemRef, Token };

  Kind kind = Kind::Scalar;
  ScalarType element;
  Extents sizes;

  // Of a memref:
  Extents strides;
  Extent offset = 0;
  /// Row-major without gaps, so the strides follow from the sizes.
  bool isDense = false;
  /// It is unranked, and its allocation has no end.
  bool isUnbounded = false;
  /// No op sees its `sizes`, which only say how many cells tests fill and
  /// reports show.
  bool isOpaque = false;

  /// As MLIR prints it.
  std::string spelling;

  bool isMemRef() const { return kind == Kind::MemRef; }

  /// The largest product of the dynamic sizes of an argument, other than 0,
  /// that a proof for all sizes covers.
  int64_t mostDynamicCells() const {
    int64_t most = llvm::maxUIntN(kReachBits);
    for (const Extent &size : sizes)
      most /= std::max<int64_t>(size.value_or(1), 1);
    return most;
  }

  /// The number of scalars in a scalar or a tile.
  size_t lanes() const {
    size_t count = 1;
    for (const Extent &size : sizes)
      count *= size.value_or(0);
    return count;
  }
};

/// An inclusive range of signed values.
struct ValueRange {
  int64_t low = 0;
  int64_t high = 0;
};

/// One dimension of one parameter.
struct SizeRef {
  unsigned parameter = 0, dim = 0;

  auto operator<=>(const SizeRef &) const = default;
};

/// A dynamic size equals another, or else `value`.
struct SizeEquation {
  SizeRef size;
  std::optional<SizeRef> other;
  int64_t value = 0;
};

/// An argument, a mutable global, or the data of an elided constant.
struct Parameter {
  std::string name;
  ValueType type;
  bool isGlobal = false;
  /// It is a global that other modules can name.
  bool isPublic = false;
  /// What any external call may do to it: it is public, or an external
  /// function may have kept it before the run.
  bool isReadByCalls = false, isWrittenByCalls = false;
  /// It is a global that only this entry point changes, so it can hold only
  /// what calls of that leave of `initialCells`.
  bool isOwnState = false;
  /// It is a global too.
  bool isElided = false;
  /// What a global holds when the program starts, if the text says. Proofs
  /// assume nothing of it.
  std::vector<uint64_t> initialCells;
  /// In bytes; of the base pointer.
  unsigned alignment = 1;
  /// Two of its cells may share bytes.
  bool selfOverlap = false;
  /// What it holds in the end is no outcome: it is or was a tensor, or is a
  /// global that no later call reads. It overlaps nothing.
  bool isScratch = false;
  /// It is or was a tensor or a result, so no external call keeps it.
  bool isValue = false;
  /// It is undefined to write it.
  bool isReadOnly = false;
  /// Its promise not to overlap is only about the bytes that are written.
  bool isNoAlias = false;
  /// Only layouts with positive strides and no negative offset are inputs.
  bool isAscending = false;
  /// Its dynamic sizes, strides and offset are below kHuge.
  bool hasSmallLayout = false;
  /// The other parameters with which it may share bytes.
  llvm::SmallVector<unsigned> mayOverlap;
  /// What the user limits an integer scalar to.
  std::optional<ValueRange> range;
  /// Tests give an integer scalar, or a dynamic size, only multiples of this.
  unsigned multipleOf = 1;
  /// If it is given, tests count each dynamic size in so many cells.
  llvm::SmallVector<uint64_t, 0> tileSizes;
  /// It is the id of a block, which mostly has to be small for a run to be
  /// defined.
  bool isBlockId = false;
  /// The bytes that a launch has in it, if they are known.
  std::shared_ptr<const std::string> launchData;
};

struct Signature {
  /// The arguments, then the globals.
  std::vector<Parameter> parameters;
  std::vector<ValueType> results;
  /// The dynamic sizes that equal an earlier one, with the first such.
  std::map<SizeRef, SizeRef> leaders;

  /// Leaves only the inputs that satisfy `equations`, unless there are none.
  void require(llvm::ArrayRef<SizeEquation> equations);

  Extent &operator[](SizeRef size) {
    return parameters[size.parameter].type.sizes[size.dim];
  }

  bool mayOverlap(unsigned a, unsigned b) const {
    return llvm::is_contained(parameters[a].mayOverlap, b);
  }

  /// Whether an `element` stored through `parameter` may be seen as another
  /// type.
  bool isPunned(unsigned parameter, ScalarType element) const {
    auto isOther = [&](unsigned index) {
      return parameters[index].type.element != element;
    };
    return isOther(parameter) ||
           llvm::any_of(parameters[parameter].mayOverlap, isOther);
  }

  /// The indices of the memref parameters.
  llvm::SmallVector<unsigned> memRefs() const {
    llvm::SmallVector<unsigned> indices;
    for (const auto &[index, parameter] : llvm::enumerate(parameters))
      if (parameter.type.isMemRef())
        indices.push_back(index);
    return indices;
  }
};

} // namespace memproof::oracle
