// Affine loops that bring tiles into a fast memory, by DMA or by `memref.copy`,
// and compute on them there. Each transfer is waited for before its buffer is
// used, in the same trip or, with two buffers, in the next.
#include "fuzz/generator/Kernels.h"
#include "fuzz/generator/Scalars.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::affine;

namespace memproof::fuzz {

namespace {

class DmaGenerator : Emitter {
public:
  DmaGenerator(KernelBuilder &kernel, Scalars &scalars)
      : Emitter(kernel), scalars(scalars) {}

  void run() {
    b.getContext()->loadDialect<AffineDialect>();
    method = choices.among({Method::Affine, Method::Copy, Method::Affine,
                            Method::MemRef, Method::Affine, Method::Copy});
    height = kernel.uses(Feature::Matrices, 3) ? 2 : 1;
    width = choices.between(1, 3);
    const auto type =
        MemRefType::get({kRows, width + choices.below(2)}, kernel.mainElement);
    kernel.beginFunction({type, type, type, kernel.mainElement},
                         /*distinct=*/3);
    running = kernel.function().getArgument(3);
    if (choices.oneIn(6))
      loop(0, 2, 1, /*carries=*/false, [&](Value) { tiledLoop(); });
    else
      tiledLoop();
    make<func::ReturnOp>(running);
    kernel.function().setType(b.getFunctionType(
        kernel.function().getArgumentTypes(), running.getType()));
  }

private:
  static constexpr int64_t kRows = 8, kFastSpace = 2;

  enum class Method : uint8_t { Affine, MemRef, Copy };

  /// A cell, as a function of one counter.
  struct Place {
    Value memref;
    SmallVector<AffineExpr, 3> subscripts;
    Value counter;
  };

  /// A fast buffer, and the cell of a tag that its transfers use.
  struct Channel {
    Value buffer, tag;
    int64_t tagCell;
  };

  AffineExpr constant(int64_t value) { return b.getAffineConstantExpr(value); }
  AffineMap mapOf(ArrayRef<AffineExpr> results, unsigned dimensions = 1) {
    return AffineMap::get(dimensions, 0, results, b.getContext());
  }

  SmallVector<Value> indicesOf(const Place &place) {
    return llvm::map_to_vector(place.subscripts, [&](AffineExpr at) -> Value {
      if (auto known = dyn_cast<AffineConstantExpr>(at))
        return index(known.getValue());
      return make<AffineApplyOp>(mapOf(at), place.counter);
    });
  }

  /// The subscripts stand in the map, or in ops before it.
  std::pair<AffineMap, SmallVector<Value>> accessTo(const Place &place) {
    if (appliesFirst)
      return {b.getMultiDimIdentityMap(place.subscripts.size()),
              indicesOf(place)};
    return {mapOf(place.subscripts), {place.counter}};
  }

  void loop(int64_t from, int64_t to, int64_t step, bool carries,
            function_ref<void(Value)> body) {
    const Value outside = running;
    auto op = make<AffineForOp>(from, to, step,
                                carries ? ValueRange(outside) : ValueRange());
    kernel.inside(op.getBody(), [&] {
      if (carries)
        running = op.getRegionIterArgs().front();
      body(op.getInductionVar());
      make<AffineYieldOp>(carries ? ValueRange(running) : ValueRange());
    });
    running = carries ? op.getResult(0) : outside;
  }

  Value allocate(SmallVector<int64_t> shape, Attribute space) {
    if (isDoubled)
      shape.insert(shape.begin(), 2);
    return allocated.emplace_back(make<memref::AllocOp>(MemRefType::get(
        shape, kernel.mainElement, MemRefLayoutAttrInterface(), space)));
  }

  void openChannels(int64_t count) {
    const bool sharesTag = choices.oneIn(6);
    channels.clear();
    for (int64_t at = 0; at < count; ++at) {
      Channel channel{
          allocate({height, width}, b.getI64IntegerAttr(kFastSpace)),
          {},
          sharesTag ? at : 0};
      if (method != Method::Copy)
        channel.tag = sharesTag && at > 0
                          ? channels.front().tag
                          : allocate({sharesTag ? count : 1}, {});
      channels.push_back(channel);
    }
  }

  void closeChannels() {
    const bool frees = choices.oneIn(2);
    for (const Value buffer : std::exchange(allocated, {}))
      if (frees)
        make<memref::DeallocOp>(buffer);
  }

  /// `subscripts` in the half of a doubled buffer that `tile` uses.
  SmallVector<AffineExpr, 3> halfOf(AffineExpr tile,
                                    SmallVector<AffineExpr, 3> subscripts) {
    if (isDoubled)
      subscripts.insert(subscripts.begin(), tile % 2);
    return subscripts;
  }

  Place tagOf(const Channel &channel, AffineExpr tile, Value counter) {
    return {channel.tag, halfOf(tile, {constant(channel.tagCell)}), counter};
  }

  void start(const Channel &channel, Value array, AffineExpr tile,
             Value counter, bool isOutgoing = false) {
    const Place slow{array, {tile * height, constant(0)}, counter},
        fast{channel.buffer, halfOf(tile, {constant(0), constant(0)}), counter},
        tag = tagOf(channel, tile, counter);
    if (method == Method::Copy) {
      const Value window = make<memref::SubViewOp>(
          array, getAsOpFoldResult(indicesOf(slow)),
          getAsIndexOpFoldResult(b.getContext(), {height, width}),
          getAsIndexOpFoldResult(b.getContext(), {1, 1}));
      make<memref::CopyOp>(isOutgoing ? channel.buffer : window,
                           isOutgoing ? window : channel.buffer);
      return;
    }
    const Place &from = isOutgoing ? fast : slow,
                &to = isOutgoing ? slow : fast;
    const Value count = index(height * width);
    const int64_t pitch = cast<MemRefType>(array.getType()).getDimSize(1);
    const bool isStrided = height > 1 && pitch != width;
    const Value stride = isStrided ? index(pitch) : Value(),
                chunk = isStrided ? index(width) : Value();
    if (method == Method::MemRef) {
      const auto fromAt = indicesOf(from), toAt = indicesOf(to),
                 tagAt = indicesOf(tag);
      make<memref::DmaStartOp>(from.memref, fromAt, to.memref, toAt, count,
                               tag.memref, tagAt, stride, chunk);
      return;
    }
    const auto [fromMap, fromAt] = accessTo(from);
    const auto [toMap, toAt] = accessTo(to);
    const auto [tagMap, tagAt] = accessTo(tag);
    make<AffineDmaStartOp>(from.memref, fromMap, fromAt, to.memref, toMap, toAt,
                           tag.memref, tagMap, tagAt, count, stride, chunk);
  }

  void wait(const Channel &channel, AffineExpr tile, Value counter) {
    const Place tag = tagOf(channel, tile, counter);
    const Value count = index(height * width);
    if (method == Method::MemRef) {
      make<memref::DmaWaitOp>(tag.memref, indicesOf(tag), count);
    } else if (method == Method::Affine) {
      const auto [map, at] = accessTo(tag);
      make<AffineDmaWaitOp>(tag.memref, map, at, count);
    }
  }

  /// Combines the buffers of `sources`, cell by cell, into `target`: an array,
  /// or the buffer of a channel.
  void compute(ArrayRef<Channel> sources, Value target, AffineExpr tile,
               Value counter) {
    const bool isArray = isa<BlockArgument>(target);
    auto cell = [&](int64_t row, Value column) {
      const AffineExpr d1 = b.getAffineDimExpr(1);
      const std::array operands{counter, column};
      for (const Channel &source : sources) {
        const AffineExpr at = choices.oneIn(4) ? constant(width - 1) - d1 : d1;
        running = scalars.combine(
            running,
            make<AffineLoadOp>(source.buffer,
                               mapOf(halfOf(tile, {constant(row), at}), 2),
                               operands));
      }
      make<AffineStoreOp>(
          running, target,
          mapOf({isArray ? (tile * height) + row : constant(row), d1}, 2),
          operands);
    };
    for (int64_t row = 0; row < height; ++row)
      if (width == 1)
        cell(row, index(0));
      else
        loop(0, width, 1, choices.oneIn(3),
             [&](Value column) { cell(row, column); });
  }

  Value argument(unsigned number) {
    return kernel.function().getArgument(number);
  }

  /// The output is mostly an array of its own. It may also be the first input,
  /// at this tile or at the one that the next trip reads.
  void trip(AffineExpr tile, Value counter) {
    const ArrayRef<Channel> inputs = ArrayRef(channels).take_front(streams);
    const bool startsAllFirst = choices.oneIn(2);
    for (auto [number, channel] : llvm::enumerate(inputs)) {
      start(channel, argument(number), tile, counter);
      if (!startsAllFirst)
        wait(channel, tile, counter);
    }
    if (startsAllFirst)
      for (const Channel &channel : inputs)
        wait(channel, tile, counter);

    const bool isInPlace = choices.oneIn(8);
    const Value output = argument(isInPlace ? 0 : 2);
    const AffineExpr written = tile + (isInPlace ? choices.below(2) : 0);
    if (channels.size() == inputs.size()) {
      compute(inputs, output, written, counter);
    } else {
      compute(inputs, channels.back().buffer, tile, counter);
      start(channels.back(), output, written, counter, /*isOutgoing=*/true);
      wait(channels.back(), written, counter);
    }
    if (choices.oneIn(8))
      reuse(inputs.front(), tile, counter);
  }

  /// The buffer serves a second tile. A snapshot of the first is read before,
  /// while or after that one arrives.
  void reuse(const Channel &channel, AffineExpr tile, Value counter) {
    const unsigned moment = choices.below(4);
    Channel snapshot{};
    if (moment > 0) {
      snapshot.buffer =
          make<memref::AllocOp>(cast<MemRefType>(channel.buffer.getType()));
      make<memref::CopyOp>(channel.buffer, snapshot.buffer);
    }
    auto readAt = [&](unsigned now) {
      if (moment == now)
        compute(now == 0 ? channel : snapshot, argument(2), tile + 1, counter);
    };
    readAt(1);
    start(channel, argument(1), tile, counter);
    readAt(2);
    wait(channel, tile, counter);
    readAt(3);
    readAt(0);
  }

  void doubleBufferedLoop(int64_t tiles) {
    auto startAll = [&](AffineExpr tile, Value counter) {
      for (auto [number, channel] : llvm::enumerate(channels))
        start(channel, argument(number), tile, counter);
    };
    auto finish = [&](AffineExpr tile, Value counter) {
      for (const Channel &channel : channels)
        wait(channel, tile, counter);
      compute(channels, argument(2), tile, counter);
    };
    openChannels(streams);
    startAll(constant(0), index(0));
    loop(0, tiles, 1, choices.oneIn(2), [&](Value counter) {
      startAll(b.getAffineDimExpr(0) + 1, counter);
      finish(b.getAffineDimExpr(0), counter);
    });
    finish(constant(tiles), index(0));
    closeChannels();
  }

  void tiledLoop() {
    streams = choices.among({1, 1, 2});
    appliesFirst = choices.oneIn(4);
    // A trip may touch the tile after its own.
    const int64_t tiles = std::min<int64_t>(
        choices.among({3, 2, 4, 3, 1, 5, 2, 0}), (kRows / height) - 1);
    isDoubled = method != Method::Copy && choices.oneIn(8);
    if (isDoubled)
      return doubleBufferedLoop(tiles);

    const int64_t from = choices.among({0, 0, 1, 3}),
                  step = kernel.uses(Feature::Steps, 3) ? height + 1 : 1,
                  count = streams + choices.oneIn(4);
    const bool allocatesInside = choices.oneIn(6);
    if (!allocatesInside)
      openChannels(count);
    loop(from, from + (tiles * step), step,
         kernel.uses(Feature::CarriedValues, 8), [&](Value counter) {
           if (allocatesInside)
             openChannels(count);
           trip((b.getAffineDimExpr(0) - from).floorDiv(step), counter);
           if (allocatesInside)
             closeChannels();
         });
    closeChannels();
  }

  Scalars &scalars;
  Method method{};
  /// Of a tile.
  int64_t height = 1, width = 1;
  /// The first `streams` of `channels` bring tiles in, and another takes them
  /// out.
  int64_t streams = 1;
  bool appliesFirst = false, isDoubled = false;
  SmallVector<Channel> channels;
  SmallVector<Value> allocated;
  Value running;
};

} // namespace

void emitDmaKernel(KernelBuilder &kernel, Scalars &scalars) {
  DmaGenerator(kernel, scalars).run();
}

} // namespace memproof::fuzz
