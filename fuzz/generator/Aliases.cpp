#include "fuzz/generator/Aliases.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof::fuzz;

void AliasStatements::makeView() {
  scope.buffers.push_back(views.any(buffers.any()));
  if (choices.oneIn(3))
    scope.buffers.push_back(views.any(scope.buffers.back()));
}

/// By a select, a branch, or a loop that may be empty.
Value AliasStatements::eitherOf(Value first, Value second) {
  const unsigned form = choices.below(3);
  if (form == 0)
    return make<arith::SelectOp>(scalars.condition(), first, second);
  if (form == 1) {
    auto branch = make<scf::IfOp>(first.getType(), scalars.condition(), true);
    kernel.inside(branch.thenBlock(), [&] { make<scf::YieldOp>(first); });
    kernel.inside(branch.elseBlock(), [&] { make<scf::YieldOp>(second); });
    return branch.getResult(0);
  }
  const Value zero = index(0), one = index(1);
  auto loop = make<scf::ForOp>(zero, scalars.tripCount().first, one, first);
  kernel.inside(loop.getBody(), [&] { make<scf::YieldOp>(second); });
  return loop.getResult(0);
}

void AliasStatements::chooseBuffer() {
  const std::optional<Buffer> first = buffers.where([&](const Buffer &buffer) {
    return llvm::count_if(scope.buffers, [&](const Buffer &other) {
             return other.type() == buffer.type() &&
                    other.value != buffer.value;
           }) > 0;
  });
  if (!first)
    return makeView();
  const Buffer second = buffers.twinOf(*first);
  const Buffer chosen{cast<MemRefValue>(eitherOf(first->value, second.value)),
                      first->roots | second.roots};
  scope.buffers.push_back(chosen);
  if (choices.below(3) == 0)
    return;
  // The choice matters only if both names are used.
  for (const Buffer &buffer : {chosen, second}) {
    buffers.setNext(buffer);
    if (!kernel.usesTiles)
      cells.updateCell();
    else if (buffer.value == second.value && choices.oneIn(2))
      tiles.sweepTiles();
    else
      tiles.touchRanges();
    buffers.setNext(std::nullopt);
  }
}

void AliasStatements::makeRareView() {
  const Buffer buffer = buffers.any();
  const MemRefType type = buffer.type();
  const unsigned kind = choices.below(8);
  Value view;
  if (kind <= 1 && type.getRank() > 0) {
    view = views.slice(buffer);
  } else if (kind == 2 && type.getRank() > 0) {
    view = views.dynamic(buffer);
  } else if (kind == 3 && type.getLayout().isIdentity()) {
    view = views.reshapedFromMemory(buffer);
  } else if (kind == 4) {
    view = make<memref::AssumeAlignmentOp>(
        buffer.value, buffer.value.getDefiningOp<memref::AllocOp>()
                          ? 16
                          : llvm::divideCeil(type.getElementTypeBitWidth(), 8));
  } else if (kind == 7 && type.getRank() > 0) {
    view = views.mirrored(buffer);
  } else if (kind == 5) {
    // There and back, as the other statements know of one space only.
    const Value far = make<memref::MemorySpaceCastOp>(
        MemRefType(
            MemRefType::Builder(type).setMemorySpace(b.getI64IntegerAttr(1))),
        buffer.value);
    const Value value = scalars.any(type.getElementType());
    make<memref::StoreOp>(value, far, scalars.indicesInto(buffer));
    view = make<memref::MemorySpaceCastOp>(type, far);
  } else {
    view = views.rebuilt(buffer);
  }
  scope.buffers.push_back({cast<MemRefValue>(view), buffer.roots});
}

void AliasStatements::viewBytes() {
  const int64_t width = kernel.mainElement.getIntOrFloatBitWidth() / 8;
  const int64_t count = choices.between(2, 4);
  const Buffer bytes = buffers.create({count * width}, b.getI8Type());
  // Natively, bytes on the stack have no alignment of their own.
  if (auto onStack = bytes.value.getDefiningOp<memref::AllocaOp>())
    onStack.setAlignment(8);
  auto view = [&](int64_t size, int64_t skipped) {
    return Buffer{
        make<memref::ViewOp>(MemRefType::get({(count * width / size) - skipped},
                                             b.getIntegerType(8 * size)),
                             bytes.value, index(skipped * size), ValueRange())
            .getResult(),
        bytes.roots};
  };
  const Buffer whole = view(width, 0);
  kernel.forEachCell(whole, [&](ValueRange cell) {
    make<memref::StoreOp>(scalars.any(kernel.mainElement), whole.value, cell);
  });
  const int64_t size =
      width > 1 && kernel.swarm.has(Feature::MixedTypes) && choices.oneIn(3)
          ? width / 2
          : width;
  scope.buffers.push_back(whole);
  scope.buffers.push_back(view(size, choices.below(2)));
}

void AliasStatements::sweepWindow() {
  const std::optional<Buffer> buffer = buffers.where(
      [](const Buffer &buffer) { return buffer.type().getRank() == 1; });
  if (!buffer || !kernel.mayNest())
    return statements.emitSimplest();
  const int64_t length = buffer->type().getDimSize(0);
  const int64_t first = choices.below(length);
  const Value size =
      make<arith::RemUIOp>(scalars.anyIndex(), index(length - first + 1));
  const std::array<OpFoldResult, 1> offsets{b.getIndexAttr(first)}, sizes{size},
      steps{b.getIndexAttr(1)};
  const Value window =
      make<memref::SubViewOp>(buffer->value, offsets, sizes, steps);
  const Value zero = index(0), end = make<memref::DimOp>(window, zero);
  auto loop = make<scf::ForOp>(zero, end, index(1));
  kernel.inside(loop.getBody(), [&] {
    const Value at = loop.getInductionVar();
    scope.counters.push_back({at, length - first});
    const Value old = make<memref::LoadOp>(window, at);
    make<memref::StoreOp>(scalars.combine(old, scalars.any(old.getType())),
                          window, at);
    make<scf::YieldOp>();
  });
}
