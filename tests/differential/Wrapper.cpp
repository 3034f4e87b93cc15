#include "tests/differential/Wrapper.h"

#include "ir/contract/Contract.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

/// The factor is odd, so a change of any one value changes the hash.
static Value mix(ImplicitLocOpBuilder &b, Value hash, Value value) {
  if (auto type = dyn_cast<FloatType>(value.getType()))
    value =
        arith::BitcastOp::create(b, b.getIntegerType(type.getWidth()), value);
  if (value.getType().isIndex())
    value = arith::IndexCastOp::create(b, hash.getType(), value);
  else if (value.getType() != hash.getType())
    value = arith::ExtUIOp::create(b, hash.getType(), value);
  const Value factor = arith::ConstantIntOp::create(b, 0x100000001b3, 64);
  return arith::AddIOp::create(b, arith::MulIOp::create(b, hash, factor),
                               value);
}

static Value hashOf(ImplicitLocOpBuilder &b, Value result) {
  Value hash = arith::ConstantIntOp::create(b, 1, 64);
  auto type = dyn_cast<RankedTensorType>(result.getType());
  if (!type)
    return mix(b, hash, result);
  SmallVector<Value> sizes;
  for (const int64_t dimension : llvm::seq(type.getRank()))
    hash = mix(b, hash,
               sizes.emplace_back(tensor::DimOp::create(b, result, dimension)));
  const SmallVector<Value> zeros(sizes.size(),
                                 arith::ConstantIndexOp::create(b, 0)),
      ones(sizes.size(), arith::ConstantIndexOp::create(b, 1));
  return scf::buildLoopNest(
             b, b.getLoc(), zeros, sizes, ones, hash,
             [&](OpBuilder &, Location, ValueRange cell, ValueRange carried) {
               return scf::ValueVector{mix(
                   b, carried[0], tensor::ExtractOp::create(b, result, cell))};
             })
      .results.front();
}

void memproof::differential::wrapKernel(ModuleOp module) {
  func::FuncOp kernel = *module.getOps<func::FuncOp>().begin();
  if (llvm::none_of(kernel.getArgumentTypes(), llvm::IsaPred<TensorType>) &&
      llvm::none_of(kernel.getResultTypes(),
                    llvm::IsaPred<TensorType, FloatType>))
    return;
  ImplicitLocOpBuilder b(kernel.getLoc(), kernel);
  const auto parameters =
      llvm::map_to_vector(kernel.getArgumentTypes(), [](Type type) -> Type {
        if (auto tensor = dyn_cast<RankedTensorType>(type))
          return MemRefType::get(tensor.getShape(), tensor.getElementType());
        return type;
      });
  const SmallVector<Type> hashes(kernel.getNumResults(), b.getI64Type());
  auto wrapper =
      func::FuncOp::create(b, "wrapper", b.getFunctionType(parameters, hashes));
  b.setInsertionPointToStart(wrapper.addEntryBlock());

  SmallVector<Value> operands(wrapper.getArguments());
  for (auto [at, operand, type] :
       llvm::enumerate(operands, kernel.getArgumentTypes())) {
    if (isa<TensorType>(type) || kernel.getArgAttr(at, kNoAliasAttr))
      wrapper.setArgAttr(at, kNoAliasAttr, b.getUnitAttr());
    if (isa<TensorType>(type))
      operand = bufferization::ToTensorOp::create(
          b, type, operand, /*restrict=*/true, /*writable=*/false);
  }
  func::ReturnOp::create(
      b, llvm::map_to_vector(
             func::CallOp::create(b, kernel, operands).getResults(),
             [&](Value result) { return hashOf(b, result); }));
  kernel.setPrivate();
}
