// Makes the ops of Triton's IR as its front end does. They are unregistered
// here, so this is the one place that knows their operands and properties.
#pragma once

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"

namespace memproof::fuzz {

/// Empty for a scalar.
using Shape = llvm::SmallVector<int64_t, 3>;

class TritonBuilder : public mlir::ImplicitLocOpBuilder {
public:
  using Type = mlir::Type;
  using Value = mlir::Value;
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;

  /// Triton's numbers for them.
  enum class Update : uint8_t { Add = 4, AddFloat = 5, Max = 6, Exchange = 10 };
  enum class Order : uint8_t { Relaxed = 1, Acquire, Release, AcquireRelease };

  static Shape shapeOf(Type type);
  static Type shaped(const Shape &shape, Type element);
  /// Given a tile, this is the type of a block pointer.
  Type pointerTo(Type pointee) { return wrapped("ptr", pointee); }

  Value constant(Type type, int64_t value);
  Value word(int64_t value) { return constant(getI32Type(), value); }
  /// `name` is that of an op of `arith`, such as "addi".
  Value binary(llvm::StringRef name, Value left, Value right);
  /// Between any two kinds of number, except from a float to an integer.
  Value convert(Value value, Type element, bool isUnsigned = false);

  Value gridQuery(llvm::StringRef name);
  Value range(int64_t start, int64_t size);
  Value splat(Value scalar, const Shape &shape);
  Value expand(Value tile, unsigned axis);
  Value broadcast(Value tile, const Shape &shape);
  Value transpose(Value tile, llvm::ArrayRef<int32_t> order);
  Value reshape(Value tile, const Shape &shape);
  Value join(Value left, Value right);
  Value split(Value pairs, unsigned half);
  Value reduce(Value tile, unsigned axis, llvm::StringRef combiner);
  Value scan(Value tile, unsigned axis, llvm::StringRef combiner,
             bool isReversed);
  Value histogram(Value tile, Value mask);
  Value gather(Value tile, Value indices, unsigned axis);
  Value dot(Value left, Value right, Value sum);

  // `mask` and `other` may be null.
  Value addPointer(Value pointer, Value offset);
  Value load(Value pointer, Value mask = {}, Value other = {});
  void store(Value pointer, Value value, Value mask = {});
  Value atomic(Update update, Order order, Value pointer, Value value,
               Value mask);

  // Block pointers and descriptors are views of a dense array of `sizes`.
  Value blockPointer(Value base, mlir::ValueRange sizes, const Shape &block,
                     mlir::ValueRange offsets);
  Value advance(Value block, mlir::ValueRange offsets);
  Value loadBlock(Value block, llvm::ArrayRef<int32_t> checked);
  void storeBlock(Value block, Value value, llvm::ArrayRef<int32_t> checked);
  Value descriptor(Value base, mlir::ValueRange sizes, const Shape &block);
  Value loadDescribed(Value descriptor, mlir::ValueRange offsets);
  void storeDescribed(Value descriptor, mlir::ValueRange offsets, Value value);

  /// `name` lacks its "tt.".
  mlir::Operation *make(llvm::StringRef name, mlir::ValueRange operands,
                        mlir::TypeRange results,
                        llvm::ArrayRef<mlir::NamedAttribute> properties = {},
                        unsigned regions = 0);

private:
  Type wrapped(llvm::StringRef kind, Type inner);
  mlir::NamedAttribute numbered(llvm::StringRef name, int64_t value) {
    return {name, getI32IntegerAttr(static_cast<int32_t>(value))};
  }
  Value combine(llvm::StringRef name, Value tile, Type result,
                llvm::ArrayRef<mlir::NamedAttribute> properties,
                llvm::StringRef combiner);
  llvm::SmallVector<Value> stridesOf(const Shape &block);
};

} // namespace memproof::fuzz
