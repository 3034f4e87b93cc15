// Launches in which each trip of a loop copies a row to workgroup memory and
// reads it at once: the input of passes that make copies asynchronous, add
// buffers, or pipeline.
//
// A pipeliner leaves it to its user that the trips in flight have slots of
// their own. So the loop says in `pipeline_depth` how far its copies may run
// ahead. All barriers are `gpu.barrier`, the only one that upstream's knows.
#include "fuzz/generator/Kernels.h"
#include "fuzz/generator/gpu/RingGenerator.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace memproof::fuzz {

namespace {

class StagingGenerator : RingGenerator {
public:
  StagingGenerator(KernelBuilder &kernel, Scalars &scalars)
      : RingGenerator(kernel, scalars) {}

  void run() {
    isAsynchronous = choices.oneIn(2);
    slots = choices.among({2, 1, 3, 4});
    // With two slots, the barrier after the next copy comes early enough.
    guard = static_cast<Guard>(choices.below(slots > 1 ? 3 : 2));
    launch([&] {
      stagingLoop();
      if (choices.oneIn(8)) {
        synchronize();
        stagingLoop();
      }
    });
  }

private:
  /// Where the barrier stands that keeps a copy from a slot that is being read.
  enum class Guard : uint8_t { AfterReads, BeforeCopies, None };

  /// The padding is zero, as an asynchronous copy has it, or something else.
  Value readVector(const Stream &stream, const Piece &piece) {
    const Type element = getElementTypeOrSelf(stream.input);
    const auto type = VectorType::get(stream.lanes, element);
    if (!piece.left && choices.oneIn(2))
      return make<vector::LoadOp>(type, stream.input, piece.from);
    const Value padding = kernel.constant(element, choices.among({0, 0, 1}));
    Value mask;
    if (piece.left)
      mask = make<vector::CreateMaskOp>(
          VectorType::get(stream.lanes, b.getI1Type()),
          choices.oneIn(3) ? piece.left : clamp(piece.left, stream.lanes));
    return make<vector::TransferReadOp>(
        type, stream.input, piece.from,
        AffineMap::getMinorIdentityMap(2, 1, b.getContext()), padding, mask,
        b.getBoolArrayAttr(true));
  }

  void writeVector(Value value, Value memref, ValueRange at) {
    if (choices.oneIn(2))
      make<vector::StoreOp>(value, memref, at);
    else
      make<vector::TransferWriteOp>(value, memref, at, ArrayRef{true});
  }

  void copyThroughVectors(const Stream &stream, ArrayRef<Piece> pieces) {
    SmallVector<Value> values;
    auto write = [&](const Piece &piece, Value value) {
      // No other thread reads this piece of the input.
      if (choices.oneIn(24))
        writeVector(kernel.constant(value.getType(), 0), stream.input,
                    piece.from);
      writeVector(value, stream.ring, piece.to);
    };
    const bool readsAllFirst = choices.oneIn(2);
    for (const Piece &piece : pieces) {
      // A first value, which the piece's own replaces.
      if (choices.oneIn(24))
        writeVector(readVector(stream, pieces.front()), stream.ring, piece.to);
      values.push_back(readVector(stream, piece));
      if (!readsAllFirst)
        write(piece, values.back());
    }
    if (readsAllFirst)
      for (auto [piece, value] : llvm::zip(pieces, values))
        write(piece, value);
  }

  /// Afterwards all threads can read the slot.
  void stage(ArrayRef<Stream> some, Value row, Value slot) {
    SmallVector<Value> copies;
    Value group;
    for (const Stream &stream : some) {
      const SmallVector<Piece> pieces = piecesOf(stream, row, slot);
      if (!isAsynchronous) {
        copyThroughVectors(stream, pieces);
        continue;
      }
      for (const Piece &piece : pieces)
        copies.push_back(startCopy(stream, piece));
      if (&stream == &some.back() || choices.oneIn(3))
        group = commit(std::exchange(copies, {}));
    }
    if (group)
      wait(group, std::nullopt);
    synchronize();
  }

  void trip(Value row, Value slot) {
    if (guard == Guard::BeforeCopies)
      synchronize();
    if (choices.oneIn(6)) {
      for (const Stream &stream : streams) {
        stage(stream, row, slot);
        consume(stream, slot);
      }
    } else {
      stage(streams, row, slot);
      consumeAll(slot);
    }
    if (guard == Guard::AfterReads)
      synchronize();
  }

  void stagingLoop() {
    const int64_t first = choices.oneIn(4),
                  step = kernel.uses(Feature::Steps, 5) ? 2 : 1;
    const Value end = kernel.uses(Feature::OpenLoops, 6)
                          ? openCount(kRows)
                          : index(choices.among({4, 5, 6, 3, 4, 3, 2, 1}));
    const Value from = index(first);
    loop(from, end, index(step), [&](Value row) {
      trip(row,
           slotOf(step == 1 ? row : make<arith::DivUIOp>(row, index(step))));
    });
    const int64_t deepest =
        std::min<int64_t>(slots - (guard == Guard::None), 3);
    running.getDefiningOp()->setAttr(
        "pipeline_depth",
        b.getI64IntegerAttr(deepest - choices.below(deepest)));
  }

  bool isAsynchronous = false;
  Guard guard{};
};

} // namespace

void emitUnpipelinedKernel(KernelBuilder &kernel, Scalars &scalars) {
  StagingGenerator(kernel, scalars).run();
}

} // namespace memproof::fuzz
