// Builds the arithmetic of raised code, on addresses and sizes of 64 bits.
#pragma once

#include "oracle/import/llvm/Leaves.h"

#include "mlir/IR/Builders.h"

namespace memproof::oracle::raising {

/// The value of a sum or a product of constants.
std::optional<int64_t> constantOf(Value value);

class RaisedBuilder : public mlir::ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;

  mlir::Operation *make(llvm::StringRef name, mlir::ValueRange operands,
                        mlir::TypeRange types,
                        llvm::ArrayRef<mlir::NamedAttribute> attributes = {});
  /// An op whose result has the type of its first operand.
  Value apply(llvm::StringRef name, mlir::ValueRange operands);

  Value number(int64_t value);
  /// In each lane, if `type` is a vector.
  Value number(Type type, int64_t value);
  Value poison(Type type);
  Value poisonIf(Value value, Value condition);
  /// `predicate` as `arith.cmpi` spells it.
  Value compare(llvm::StringRef predicate, Value x, int64_t y);
  Value add(Value x, Value y);
  Value multiply(Value x, Value y);
  /// Between integers and `index`, lane by lane. It extends the sign.
  Value cast(Value value, Type type);
  Value toIndex(Value value) { return cast(value, getIndexType()); }
  Value toNumber(Value value) { return cast(value, getI64Type()); }
  Value lane(Value vector, int64_t index);

  /// The cells that lie `bytes` past the aligned pointer of `memref`.
  Value view(Value memref, Value bytes, llvm::ArrayRef<int64_t> shape,
             Type element, mlir::ValueRange dynamicSizes = {});
};

} // namespace memproof::oracle::raising
