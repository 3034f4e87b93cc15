// Accesses of several widths to the same few cells, with and without masks, in
// and between loops with steps. Whatever is read goes to an output, so that a
// wrong forwarding shows.
#include "fuzz/generator/KernelBuilder.h"
#include "fuzz/generator/Kernels.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace memproof::fuzz {

namespace {

class WidthGenerator : Emitter {
public:
  explicit WidthGenerator(KernelBuilder &kernel) : Emitter(kernel) {}

  void run() {
    b.getContext()->loadDialect<affine::AffineDialect, vector::VectorDialect>();
    style = static_cast<Style>(choices.below(3));
    hasVectors = !choices.oneIn(6);
    const Type element = kernel.mainElement;
    const Type type = style == Style::Tensor
                          ? Type(RankedTensorType::get(kCells, element))
                          : MemRefType::get(kCells, element);
    kernel.beginFunction({MemRefType::get({kRows, kCells}, element), type,
                          element, b.getIndexType()},
                         style == Style::Tensor ? 1 : 2);
    const ValueRange arguments = kernel.function().getArguments();
    output = arguments[0];
    buffer = arguments[1];
    latest = arguments[2];
    lanesOn = make<arith::AndIOp>(arguments[3], index(3));
    if (style != Style::Tensor && choices.oneIn(4)) {
      buffer = make<memref::AllocaOp>(cast<MemRefType>(type));
      make<memref::CopyOp>(arguments[1], buffer);
    }
    statements(choices.between(2, 5));
    kernel.endFunction(style == Style::Tensor ? buffer : Value());
  }

private:
  enum class Style : uint8_t { Affine, Vector, Tensor };
  static constexpr int64_t kCells = 10, kRows = 4;

  /// A counter is below 4, so the lanes stay inside.
  struct Place {
    int64_t offset = 0;
    /// None for a scalar.
    int64_t lanes = 0;
    bool followsCounter = false;
  };

  void statements(int64_t count) {
    for (; count > 0; --count)
      if (!counter && choices.oneIn(4))
        loop();
      else if (choices.oneIn(2))
        read();
      else
        write();
  }

  void loop() {
    const int64_t lower = choices.oneIn(4),
                  upper = choices.among({4, 4, 2, 3, 0}),
                  step = choices.among({1, 2, 1, 3});
    const bool carries = style == Style::Tensor;
    Operation *op =
        style == Style::Affine
            ? make<affine::AffineForOp>(lower, upper, step).getOperation()
            : make<scf::ForOp>(index(lower),
                               choices.oneIn(4) ? lanesOn : index(upper),
                               index(step), SmallVector<Value>(carries, buffer))
                  .getOperation();
    Block &body = op->getRegion(0).front();
    kernel.inside(&body, [&] {
      const llvm::SaveAndRestore inLoop(counter, Value(body.getArgument(0)));
      const llvm::SaveAndRestore outer(latest);
      if (carries)
        buffer = body.getArgument(1);
      statements(choices.between(1, 3));
      if (style == Style::Affine)
        make<affine::AffineYieldOp>();
      else
        make<scf::YieldOp>(SmallVector<Value>(carries, buffer));
    });
    if (carries)
      buffer = op->getResult(0);
  }

  /// It differs from the last one in few respects.
  void movePlace() {
    if (choices.oneIn(3))
      place.offset = choices.below(3);
    if (hasVectors && choices.oneIn(2))
      place.lanes = choices.among({2, 4, 1, 0});
    if (choices.oneIn(2))
      place.followsCounter = !choices.oneIn(3);
  }

  SmallVector<Value> counters() const {
    return SmallVector<Value>(counter && place.followsCounter, counter);
  }
  /// Of counters(), in a buffer or in a `row` of the output.
  AffineMap subscripts(std::optional<int64_t> row = std::nullopt) {
    SmallVector<AffineExpr> all;
    if (row)
      all.push_back(b.getAffineConstantExpr(*row));
    all.push_back(counters().empty() ? b.getAffineConstantExpr(place.offset)
                                     : b.getAffineDimExpr(0) + place.offset);
    return AffineMap::get(counters().size(), 0, all, b.getContext());
  }
  Value position() {
    if (counters().empty())
      return index(place.offset);
    return place.offset == 0
               ? counter
               : make<arith::AddIOp>(counter, index(place.offset));
  }

  VectorType vectorOf(Type element) const {
    return VectorType::get(place.lanes, element);
  }
  Value maybeMask() {
    if (!choices.oneIn(3))
      return {};
    return make<vector::CreateMaskOp>(vectorOf(b.getI1Type()),
                                      choices.oneIn(2) ? index(1) : lanesOn);
  }
  AffineMapAttr identity() { return AffineMapAttr::get(b.getDimIdentityMap()); }
  ArrayAttr maybeInBounds() { return b.getBoolArrayAttr(!choices.oneIn(4)); }

  Value load() {
    const Type element = kernel.mainElement;
    if (place.lanes == 0) {
      if (style == Style::Affine)
        return make<affine::AffineLoadOp>(buffer, subscripts(), counters());
      return style == Style::Tensor
                 ? Value(make<tensor::ExtractOp>(buffer, position()))
                 : make<memref::LoadOp>(buffer, position());
    }
    const VectorType type = vectorOf(element);
    if (style == Style::Affine)
      return make<affine::AffineVectorLoadOp>(type, buffer, subscripts(),
                                              counters());
    const Value at = position(), mask = maybeMask();
    const int64_t padding = choices.below(2);
    if (style == Style::Tensor || choices.oneIn(2))
      return make<vector::TransferReadOp>(type, buffer, at, identity(),
                                          kernel.constant(element, padding),
                                          mask, maybeInBounds());
    if (!mask)
      return make<vector::LoadOp>(type, buffer, at);
    return make<vector::MaskedLoadOp>(type, buffer, at, mask,
                                      kernel.constant(type, padding));
  }

  void read() {
    movePlace();
    latest = load();
    const int64_t row = rowsUsed++ % kRows;
    if (style == Style::Affine && place.lanes == 0)
      make<affine::AffineStoreOp>(latest, output, subscripts(row), counters());
    else if (style == Style::Affine)
      make<affine::AffineVectorStoreOp>(latest, output, subscripts(row),
                                        counters());
    else if (const SmallVector<Value> at{index(row), position()};
             place.lanes == 0)
      make<memref::StoreOp>(latest, output, at);
    else
      make<vector::StoreOp>(latest, output, at);
  }

  /// Made from what was last read, for the present place.
  Value valueToWrite() {
    const Type type =
        place.lanes == 0 ? kernel.mainElement : vectorOf(kernel.mainElement);
    Value value = latest;
    if (value.getType() != type) {
      if (auto old = dyn_cast<VectorType>(value.getType()))
        value = make<vector::ExtractOp>(value, old.getDimSize(0) - 1);
      if (place.lanes != 0)
        value = make<vector::BroadcastOp>(type, value);
    }
    if (choices.oneIn(3))
      return value;
    return make<arith::AddIOp>(value, kernel.constant(type, ++writes));
  }

  void write() {
    movePlace();
    const Value value = valueToWrite();
    if (style == Style::Affine) {
      if (place.lanes == 0)
        make<affine::AffineStoreOp>(value, buffer, subscripts(), counters());
      else
        make<affine::AffineVectorStoreOp>(value, buffer, subscripts(),
                                          counters());
      return;
    }
    const Value at = position();
    if (place.lanes == 0) {
      if (style == Style::Tensor)
        buffer = make<tensor::InsertOp>(value, buffer, at);
      else
        make<memref::StoreOp>(value, buffer, at);
      return;
    }
    const Value mask = maybeMask();
    if (style == Style::Tensor || choices.oneIn(2)) {
      auto transfer = make<vector::TransferWriteOp>(
          value, buffer, at, identity(), mask, maybeInBounds());
      if (style == Style::Tensor)
        buffer = transfer.getResult();
    } else if (mask) {
      make<vector::MaskedStoreOp>(buffer, at, mask, value);
    } else {
      make<vector::StoreOp>(value, buffer, at);
    }
  }

  Style style{};
  bool hasVectors = true;
  Value output, buffer, latest, lanesOn, counter;
  Place place;
  int64_t rowsUsed = 0, writes = 0;
};

} // namespace

void emitWidthKernel(KernelBuilder &kernel) { WidthGenerator(kernel).run(); }

} // namespace memproof::fuzz
