// CUDA Tile IR, as its bytecode states it. Reading checks the structure of a
// file and every reference in it, but not the types of operands.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <vector>

namespace memproof::cutile {

inline constexpr size_t kMostBytes = size_t{64} << 20;
inline constexpr size_t kMostOps = size_t{1} << 18;
inline constexpr unsigned kDeepestNesting = 100;
inline constexpr size_t kMostDimensions = 16;

/// Indices into Module::types and Function::values.
enum class TypeId : uint32_t {};
enum class ValueId : uint32_t {};

using Numbers = llvm::SmallVector<int64_t, 2>;

/// The numbers are the tags of the format.
enum class TypeKind : uint8_t {
  I1,
  I8,
  I16,
  I32,
  I64,
  F16,
  BF16,
  F32,
  TF32,
  F64,
  F8E4M3FN,
  F8E5M2,
  Pointer,
  Tile,
  TensorView,
  PartitionView,
  Function,
  Token,
  F8E8M0FNU,
  F4E2M1FN,
  GatherScatterView,
  StridedView,
  I4,
};

enum class Padding : uint8_t { Zero, MinusZero, NaN, Infinity, MinusInfinity };

struct Type {
  /// Of a size or a stride that an operand gives.
  static constexpr int64_t kDynamic = INT64_MIN;

  TypeKind kind = TypeKind::I1;
  /// What a pointer points to, the element of a tile or a tensor view, or the
  /// tensor view under any other view.
  TypeId inner{};
  /// Of a tile or a tensor view, or of the tiles of another view.
  Numbers shape;
  /// Of a tensor view; or how far apart the tiles of a strided view start.
  Numbers strides;
  /// The dimension of the tensor view for each one of a tile.
  Numbers dimensions;
  std::optional<Padding> padding;
  uint64_t sparseDimension = 0;
  llvm::SmallVector<TypeId, 0> parameters, results;

  bool isNumber() const;
  bool isTileView() const {
    return kind == TypeKind::PartitionView || kind == TypeKind::StridedView ||
           kind == TypeKind::GatherScatterView;
  }
};

/// What reductions start from, and what `assume` promises. Other attributes are
/// only hints.
struct Attribute {
  enum class Kind : uint8_t { Hint, Number, DivBy, SameElements, Bounded };

  Kind kind = Kind::Hint;
  /// Of a number, with its type; or the divisor.
  uint64_t bits = 0;
  TypeId type{};
  /// The bounds; or of DivBy, `every` and `along`.
  std::optional<int64_t> first, second;
  /// Of SameElements.
  Numbers groups;
};

/// The line is 0 if the file does not say.
struct SourceLine {
  llvm::StringRef file;
  unsigned line = 0, column = 0;
};

struct Op;

struct Block {
  llvm::SmallVector<ValueId, 2> arguments;
  std::vector<Op> ops;
};

struct Op {
  /// An attribute or a group of operands, by its name in Layouts.cpp.
  struct Field {
    llvm::StringRef name, bytes;
    Numbers numbers;
    llvm::SmallVector<ValueId, 2> values;
    std::vector<Attribute> attributes;
  };

  llvm::StringRef name;
  std::vector<Field> fields;
  llvm::SmallVector<ValueId, 2> results;
  /// One that has no block has no ops.
  std::vector<Block> regions;
  SourceLine source;
  /// Where it starts in the file.
  size_t byte = 0;

  bool has(llvm::StringRef field) const;
  /// An empty one if the op has none of that name.
  const Field &operator[](llvm::StringRef field) const;
  int64_t number(llvm::StringRef field, int64_t otherwise = 0) const;
};

struct Function {
  llvm::StringRef name;
  bool isEntry = false;
  Block body;
  std::vector<TypeId> values;
  SourceLine source;
};

struct Global {
  llvm::StringRef name, bytes;
  TypeId type{};
  uint64_t alignment = 0;
  bool isPrivate = false, isConstant = false;
};

/// Its strings point into the bytes that it was read from.
struct Module {
  std::vector<Type> types;
  std::vector<Global> globals;
  std::vector<Function> functions;
  llvm::StringRef producer;

  const Type &operator[](TypeId id) const {
    return types[static_cast<uint32_t>(id)];
  }
};

/// Whether `bytes` start as such a file does, even if they end within that.
bool isBytecode(llvm::StringRef bytes);
/// By its contents or its name: cuTile.jl gives its files other names, and one
/// that is cut short may have nothing else.
bool isBytecodeFile(const std::string &path);

/// An error says at which byte the file is wrong, and how.
llvm::Expected<Module> readBytecode(llvm::StringRef bytes);

} // namespace memproof::cutile
