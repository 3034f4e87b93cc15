// What the translations of all ops share.
//
// No verifier has seen the ops. So each operand is fetched as the kind of value
// that it has to be, each result is held to its stated type, and MLIR's
// verifier sees to the rest. A failure is thrown, and ends the entry's
// translation.
#pragma once

#include "ir/cutile/Bytecode.h"
#include "ir/tile/TileOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringMap.h"

#include <stdexcept>

namespace memproof::cutile {

using Shape = llvm::ArrayRef<int64_t>;

struct Failure : std::runtime_error {
  Failure(bool isMalformed, const llvm::Twine &cause)
      : std::runtime_error(cause.str()), isMalformed(isMalformed) {}

  /// Or else it is right, but has no translation.
  bool isMalformed;
};

/// What one value has become. A tile of rank 0 is a scalar.
struct Item {
  /// Numbers or a token. Of pointers, and of the base of a view: how many
  /// elements they lie from the base pointer of `memory`.
  mlir::Value value;
  /// Of pointers: any memref of their allocation. Of a view: itself.
  mlir::Value memory = {};
  /// Of that base pointer, in bytes.
  uint64_t alignment = 1;
};

/// An argument that is passed as a pointer, its sizes and its strides.
struct Array {
  Item pointer;
  llvm::SmallVector<mlir::Value, 2> sizes, strides;
};

class Translator {
public:
  using Handler = std::function<void(Translator &, const Op &)>;
  using Handlers = llvm::StringMap<Handler>;

  /// What the functions of a module have in common.
  struct Shared {
    /// One that has no translation is null.
    llvm::StringMap<mlir::memref::GlobalOp> globals;
    size_t work = 0;
  };

  Translator(const Module &module, const Function &source,
             mlir::ImplicitLocOpBuilder &b, Shared &shared);

  /// Any op but those of Control.cpp.
  void translate(const Op &op);
  /// Makes `op` the one that messages and locations are about.
  void enter(const Op &op);
  mlir::Location locationOf(const SourceLine &line) const;

  void require(bool holds, const llvm::Twine &cause) const;
  [[noreturn]] static void lack(const llvm::Twine &what);
  /// Counts towards the limit on what one file may become.
  void spend(uint64_t ops);
  /// Adds to what a verdict on the function takes for granted.
  void note(llvm::StringRef assumption);

  // Types.
  const Type &typeOf(ValueId value) const {
    return module[source.values[static_cast<size_t>(value)]];
  }
  /// That of a number. Floats that we lack are integers of their size.
  mlir::Type convert(TypeId number) const;
  bool isLackingFloat(TypeId number) const;
  /// What `Item::value` is for a tile or a token.
  mlir::Type convert(const Type &type) const;
  static mlir::Type tileOf(Shape shape, mlir::Type element);
  bool isPointer(const Type &type) const;
  /// The elements of a tile, what its pointers point to, or those of a view.
  TypeId elementOf(const Type &type) const;

  // Operands and results.
  Item &operator[](ValueId value) { return items[static_cast<size_t>(value)]; }
  bool isUsed(ValueId value) const {
    return used[static_cast<size_t>(value)] || isIdleStride(value);
  }
  /// Its only use is as the stride of dimensions of size 1.
  bool isIdleStride(ValueId value) const {
    const auto index = static_cast<size_t>(value);
    return idleStrides[index] && !used[index];
  }
  ValueId operand(llvm::StringRef field, size_t position = 0) const;
  ValueId result(size_t position = 0) const;
  mlir::Value numbers(ValueId value);
  const Item &pointers(ValueId value);
  /// Numbers or pointers.
  const Item &tile(ValueId value);
  mlir::Value token(ValueId value);
  /// A scalar integer, read as unsigned.
  mlir::Value index(ValueId value);
  void define(ValueId value, const Item &item);

  // Builders.
  mlir::Value create(llvm::StringRef name, mlir::ValueRange operands,
                     mlir::Type type,
                     llvm::ArrayRef<mlir::NamedAttribute> attributes = {});
  /// Of a scalar type or a tile, by the bits of one lane or of all.
  mlir::TypedAttr attributeOf(mlir::Type type, llvm::ArrayRef<uint64_t> lanes);
  mlir::Value constant(mlir::Type type, llvm::ArrayRef<uint64_t> lanes);
  mlir::Value indexConstant(int64_t value) {
    return constant(b.getIndexType(), static_cast<uint64_t>(value));
  }
  mlir::Value compare(mlir::arith::CmpIPredicate predicate, mlir::Value a,
                      int64_t number);
  /// 0, 1, 2 and so on.
  mlir::Value iota(int64_t size, mlir::Type element);
  mlir::Value splat(mlir::Value scalar, Shape shape);
  /// See tile.rearrange. Either side may be a scalar.
  mlir::Value rearrange(mlir::Value from, Shape shape,
                        llvm::ArrayRef<mlir::AffineExpr> position,
                        mlir::ValueRange symbols = {});
  /// `line` runs along the dimension `axis` of the result.
  mlir::Value spread(mlir::Value line, Shape shape, size_t axis);
  mlir::Value reshape(mlir::Value from, Shape shape);
  /// The memref of rank 0 at the base pointer, which can stand for any.
  mlir::Value baseOf(mlir::Value memory);

  const Module &module;
  const Function &source;
  mlir::ImplicitLocOpBuilder &b;
  Shared &shared;
  mlir::func::FuncOp function;
  /// It waits for nothing.
  mlir::Value rootToken;
  std::vector<Array> arrays;
  const Op *current = nullptr;

private:
  void markUses(const Block &block);

  std::vector<Item> items;
  llvm::BitVector used, idleStrides;
};

/// Empty for a scalar.
Shape shapeOf(mlir::Value value);

/// Each adds the ops of its file.
void addAccesses(Translator::Handlers &handlers);
void addArithmetic(Translator::Handlers &handlers);
void addMemory(Translator::Handlers &handlers);
void addPromises(Translator::Handlers &handlers);
void addShapes(Translator::Handlers &handlers);

/// The lanes in the bytes of a constant of `type`; one, if they are all alike.
std::vector<uint64_t> decodeLanes(const Translator &t, const Type &type,
                                  llvm::StringRef bytes);
/// Gives the function its arguments, and says what its callers promise.
void translateParameters(Translator &t);
void translateBody(Translator &t);

} // namespace memproof::cutile
