// Copies that a thread starts, and waits for later: those of `nvgpu`, which go
// by groups, and DMA, which goes by tags.
#include "oracle/import/core/Functions.h"
#include "oracle/import/upstream/Affine.h"
#include "oracle/import/upstream/Cells.h"
#include "oracle/import/upstream/Memory.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/NVGPU/IR/NVGPUDialect.h"

using namespace memproof;
using namespace memproof::oracle;
namespace affine = mlir::affine;
namespace memref = mlir::memref;
namespace nvgpu = mlir::nvgpu;

namespace {

/// A memref, and the indices of one of its cells.
struct Start {
  mlir::Value memref;
  Regs indices;
};

} // namespace

/// The cell, in a view in which the last index leads on to those after it.
static CellRef firstOf(Importer &importer, const Start &start) {
  return flatten(importer.b, cellAt(importer, start.memref, start.indices),
                 start.memref.getType());
}

static CellRef advanced(Builder &b, CellRef cell, Reg cells) {
  cell.indices.back() = b.add(cell.indices.back(), cells);
  return cell;
}

/// Whether `cell` lies no multiple of `bytes` from the start of its allocation.
static Reg isOffBoundary(Builder &b, const CellRef &cell, int64_t bytes) {
  if (bytes == cell.view.element.bytes())
    return b.truth(false);
  return b.differ(b.binary(Op::And, byteOffsetOf(b, cell), b.index(bytes - 1)),
                  b.index(0));
}

static void importCopy(Importer &importer, nvgpu::DeviceAsyncCopyOp op) {
  Builder &b = importer.b;
  requireProgramOrder(importer, op);
  const CellRef from =
                    firstOf(importer, {op.getSrc(),
                                       importer.scalars(op.getSrcIndices())}),
                to = firstOf(importer, {op.getDst(),
                                        importer.scalars(op.getDstIndices())});
  const int64_t lanes = op.getDstElements().getSExtValue(),
                bytes = lanes * to.view.element.bytes();
  const Reg count = b.index(lanes),
            read = op.getSrcElements()
                       ? importer.scalar(mlir::Value(op.getSrcElements()))
                       : count;
  b.faultIf(b.below(count, read), FaultKind::BadTransfer);
  b.ambiguousIf(
      b.either(isOffBoundary(b, to, bytes),
               b.both(b.less(b.index(0), read), isOffBoundary(b, from, bytes))),
      Ambiguity::MisalignedCopy);
  if (lanes > 1)
    importer.assume("each buffer of an nvgpu.device_async_copy starts at a "
                    "multiple of the size of the copy");
  b.start(Completion::ByGroup, [&] {
    b.forEachLane({count}, [&](Point point) {
      CellRef source = advanced(b, from, point[0]);
      if (read != count)
        source.mask = b.less(point[0], read);
      b.store(advanced(b, to, point[0]),
              b.choose(source.mask, b.load(source),
                       b.constant(to.view.element.width, 0)));
    });
  });
  importer.set(op, b.index(0));
}

/// The cell has to be there, but its contents play no part.
static Builder::Tag tagOf(Importer &importer, mlir::Operation *op,
                          const Start &tag, Reg elements) {
  Builder &b = importer.b;
  requireProgramOrder(importer, op);
  if (mayBeArgument(importer, tag.memref))
    importer.unsupported(op, "a DMA whose tag may be an argument or a global, "
                             "and so may be the caller's");
  const CellRef cell = cellAt(importer, tag.memref, tag.indices);
  b.load(cell);
  return {cell.view.object, byteOffsetOf(b, cell), elements};
}

/// The slower memory, which has the lower number, is the one with strides.
static std::optional<bool> isSourceStrided(mlir::Value from, mlir::Value to) {
  std::array<int64_t, 2> numbers{};
  for (auto [number, memref] : llvm::zip(numbers, std::array{from, to}))
    if (const mlir::Attribute space =
            mlir::cast<mlir::MemRefType>(memref.getType()).getMemorySpace()) {
      auto integer = mlir::dyn_cast<mlir::IntegerAttr>(space);
      if (!integer)
        return std::nullopt;
      number = integer.getValue().getSExtValue();
    }
  return numbers[0] == numbers[1] ? std::nullopt
                                  : std::optional(numbers[0] < numbers[1]);
}

template <typename OpT>
static void startDma(Importer &importer, OpT op, const Start &source,
                     const Start &target, const Start &tag) {
  Builder &b = importer.b;
  const CellRef from = firstOf(importer, source),
                to = firstOf(importer, target);
  for (const CellRef &cell : {from, to})
    if (cell.view.strides != b.indices(1) ||
        cell.view.element != to.view.element)
      return importer.unsupported(
          op, "a DMA between memrefs that have gaps, or other element types");
  const Reg count = importer.scalar(op.getNumElements());
  b.faultIf(b.less(count, b.index(0)), FaultKind::BadTransfer);
  std::optional<bool> stridesSource;
  Reg stride{}, chunk{};
  if (op.isStrided()) {
    stridesSource = isSourceStrided(source.memref, target.memref);
    if (!stridesSource)
      return importer.unsupported(
          op, "a strided DMA of which neither memory space has a lower number");
    stride = importer.scalar(op.getStride());
    chunk = importer.scalar(op.getNumElementsPerStride());
    b.faultIf(b.both(b.less(b.index(0), count), b.less(chunk, b.index(1))),
              FaultKind::BadTransfer);
  }
  auto copy = [&](Point point) {
    const Reg step = point[0];
    const Reg strided =
        stridesSource ? b.add(b.mul(b.binary(Op::UDiv, step, chunk), stride),
                              b.binary(Op::URem, step, chunk))
                      : step;
    b.store(advanced(b, to, stridesSource == false ? strided : step),
            b.load(advanced(b, from, stridesSource == true ? strided : step)));
  };
  b.start(
      Completion::ByTag, [&] { b.loops(count, copy); }, {},
      tagOf(importer, op, tag, count));
}

template <typename OpT>
static void waitForDma(Importer &importer, OpT op, Regs tagIndices) {
  Builder &b = importer.b;
  const Reg count = importer.scalar(mlir::Value(op.getNumElements()));
  b.faultIf(b.isPoison(count), FaultKind::BadTransfer);
  b.waitFor(
      tagOf(importer, op, {op.getTagMemRef(), std::move(tagIndices)}, count));
}

static void addDmaOps(Registry &registry) {
  registry.add<memref::DmaStartOp>(
      [](Importer &importer, memref::DmaStartOp op) {
        startDma(importer, op,
                 {op.getSrcMemRef(), importer.scalars(op.getSrcIndices())},
                 {op.getDstMemRef(), importer.scalars(op.getDstIndices())},
                 {op.getTagMemRef(), importer.scalars(op.getTagIndices())});
      });
  registry.add<memref::DmaWaitOp>([](Importer &importer, memref::DmaWaitOp op) {
    waitForDma(importer, op, importer.scalars(op.getTagIndices()));
  });
  registry.add<affine::AffineDmaStartOp>(
      [](Importer &importer, affine::AffineDmaStartOp op) {
        startDma(importer, op,
                 {op.getSrcMemRef(),
                  evaluateMap(importer, op.getSrcMap(), op.getSrcIndices())},
                 {op.getDstMemRef(),
                  evaluateMap(importer, op.getDstMap(), op.getDstIndices())},
                 {op.getTagMemRef(),
                  evaluateMap(importer, op.getTagMap(), op.getTagIndices())});
      });
  registry.add<affine::AffineDmaWaitOp>(
      [](Importer &importer, affine::AffineDmaWaitOp op) {
        waitForDma(importer, op,
                   evaluateMap(importer, op.getTagMap(), op.getTagIndices()));
      });
}

void oracle::addAsyncCopyOps(Registry &registry) {
  addDmaOps(registry);
  // The groups are a queue, as they are lowered, so the tokens mean nothing.
  registry.typeRules.emplace_back(convertToken<nvgpu::DeviceAsyncTokenType>);
  registry.add<nvgpu::DeviceAsyncCopyOp>(importCopy, Trait::PacksLanes);
  registry.add<nvgpu::DeviceAsyncCreateGroupOp>(
      [](Importer &importer, nvgpu::DeviceAsyncCreateGroupOp op) {
        importer.b.emit(Opcode::CommitGroup);
        importer.set(op, importer.b.index(0));
      });
  registry.add<nvgpu::DeviceAsyncWaitOp>(
      [](Importer &importer, nvgpu::DeviceAsyncWaitOp op) {
        importer.b.emit(Opcode::WaitGroups, {}, op.getNumGroups().value_or(0));
      });
}
