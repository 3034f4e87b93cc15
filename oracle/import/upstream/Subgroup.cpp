#include "oracle/import/upstream/Subgroup.h"

#include "oracle/import/upstream/Gpu.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/IR/Matchers.h"

using namespace memproof;
using namespace memproof::oracle;
namespace gpu = mlir::gpu;

/// AMD's chips before gfx10 have no other.
static bool hasWideWaves(mlir::Attribute attribute) {
  auto target = mlir::dyn_cast<mlir::ROCDL::ROCDLTargetAttr>(attribute);
  return target && (!target.getChip().starts_with("gfx1") ||
                    target.getFeatures().contains("+wavefrontsize64"));
}

void SubgroupSize::learnFrom(mlir::Operation *op) {
  constexpr uint64_t kNarrow = 32;
  llvm::TypeSwitch<mlir::Operation *>(op)
      .Case([&](gpu::WarpExecuteOnLane0Op warp) {
        if (const uint64_t size = warp.getWarpSize();
            llvm::isPowerOf2_64(size) && size <= kLargestSubgroup)
          stated = std::max<unsigned>(stated.value_or(0), size);
      })
      .Case([&](gpu::GPUModuleOp module) {
        if (const mlir::ArrayAttr targets = module.getTargetsAttr())
          isWide |= llvm::any_of(targets, hasWideWaves);
      })
      .Case([&](gpu::ShuffleOp shuffle) {
        llvm::APInt width;
        isWide |= mlir::matchPattern(shuffle.getWidth(),
                                     mlir::m_ConstantInt(&width)) &&
                  width == kLargestSubgroup;
      })
      .Case(
          [&](gpu::RotateOp rotate) { isWide |= rotate.getWidth() > kNarrow; })
      .Case([&](gpu::SubgroupReduceOp reduce) {
        isWide |= uint64_t{reduce.getClusterSize().value_or(1)} *
                      reduce.getClusterStride() >
                  kNarrow;
      });
}

std::optional<Subgroup> Subgroup::of(Importer &importer, mlir::Operation *op) {
  const std::optional<PlaceInBlock> place = placeInBlock(importer, op);
  if (!place)
    return std::nullopt;
  Builder &b = importer.b;
  const int64_t lanes = importer.conventions.subgroupSize;
  importer.assume("a subgroup has " + std::to_string(lanes) +
                  " lanes (--subgroup-size)");
  const Reg size = b.index(lanes), id = b.binary(Op::UDiv, place->thread, size);
  return Subgroup{
      b,
      b.binary(Op::URem, place->thread, size),
      id,
      size,
      place->threads % lanes == 0
          ? size
          : b.min(size, b.sub(b.index(place->threads), b.mul(id, size))),
      b.index(llvm::divideCeilSigned(place->threads, lanes))};
}

Reg Subgroup::share(Reg value) {
  b.kernel.subgroupSize = b.known(size).value_or(0);
  return b.emitValue(Opcode::Share, kIndexWidth, value);
}

Reg Subgroup::peek(Reg from, Reg like) {
  const unsigned width = b.widthOf(like);
  return b.emitValue(Opcode::Peek, width, from, {}, width);
}

Reg Subgroup::lacksAny(Reg mask, Reg count) {
  // With all lanes there, no mask has to be made of a count that varies.
  const Reg all =
      b.binary(Op::LShr, b.index(-1), b.sub(b.index(kIndexWidth), size));
  const Reg isMissing = b.branch(
      b.equal(mask, all), [&] { return Regs{b.truth(false)}; },
      [&] {
        const Reg needed =
            b.binary(Op::LShr, b.index(-1), b.sub(b.index(kIndexWidth), count));
        return Regs{b.differ(b.binary(Op::And, mask, needed), needed)};
      })[0];
  return b.either(b.negate(b.below(b.sub(count, b.index(1)), size)), isMissing);
}

Reg Subgroup::exchange(Reg value, Reg from, Reg count) {
  return mapScalars(b, value, [&](Reg scalar) {
    b.faultIf(lacksAny(share(scalar), count), FaultKind::MissingLane);
    return peek(from, scalar);
  });
}

Reg oracle::mapScalars(Builder &b, Reg value,
                       llvm::function_ref<Reg(Reg)> function) {
  if (!b.kernel.isTile(value))
    return function(value);
  return b.map(b.kernel.typeOf(value).element, b.sizesOf(value),
               [&](Point point) { return function(b.lane(value, point)); });
}
