// Launches whose threads exchange values without memory: by shuffles, and by
// reductions over a subgroup or a block. Such an op stands only where all
// threads come, but its result is often needed by only a few.
#include "fuzz/generator/Kernels.h"
#include "fuzz/generator/gpu/ThreadGenerator.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace memproof::fuzz {

namespace {

class SubgroupGenerator : ThreadGenerator {
public:
  SubgroupGenerator(KernelBuilder &kernel, Scalars &scalars, bool reducesBlock)
      : ThreadGenerator(kernel, scalars), reducesBlock(reducesBlock) {}

  void run() {
    b.getContext()->loadDialect<vector::VectorDialect>();
    // A lowering of `subgroup_reduce` may assume that no subgroup lacks lanes.
    threads = reducesBlock
                  ? choices.among({4, 3, 2, 6, 1, 5, 8, 7, 12, 32, 33, 40})
                  : (choices.oneIn(16) ? 2 : 1) * kLanes;
    if (reducesBlock && choices.oneIn(32))
      threads = choices.among({64, 66, 96});
    const int64_t rows = threads % 2 == 0 && choices.oneIn(4) ? 2 : 1;
    const auto type = MemRefType::get({threads}, kernel.mainElement);
    kernel.beginFunction({type, type, kernel.mainElement}, /*distinct=*/2);
    const Value one = index(1), columns = index(threads / rows);
    auto op = make<gpu::LaunchOp>(one, one, one, columns, index(rows), one);
    kernel.inside(&op.getBody().front(), [&] {
      thread = op.getThreadIds().x;
      if (rows > 1)
        thread = add(scale(op.getThreadIds().y, threads / rows), thread);
      running = load(kernel.function().getArgument(0), thread);
      steps(0, 1);
      if (reducesBlock)
        reduceBlock();
      else if (choices.oneIn(8))
        sweep();
      else
        reduceSubgroup();
      steps(0, 1);
      store(running, kernel.function().getArgument(1), thread);
      make<gpu::TerminatorOp>();
    });
    make<func::ReturnOp>();
  }

private:
  static constexpr int64_t kLanes = 32;
  using Kind = gpu::AllReduceOperation;

  Kind anyKind() {
    if (!kernel.swarm.has(Feature::Arithmetic))
      return Kind::ADD;
    return choices.among({Kind::ADD, Kind::XOR, Kind::AND, Kind::OR, Kind::ADD,
                          Kind::MAXSI, Kind::MINUI, Kind::MINSI, Kind::MAXUI,
                          Kind::MUL});
  }

  Type anyElement() {
    return kernel.uses(Feature::MixedTypes, 2)
               ? b.getIntegerType(choices.among({16, 8, 64}))
               : kernel.mainElement;
  }

  Value word(int64_t value) { return kernel.constant(b.getI32Type(), value); }
  /// The lanes that even the last subgroup has.
  int64_t commonLanes() const { return ((threads - 1) % kLanes) + 1; }

  /// In all threads, or only in some lanes.
  void take(Value value) {
    auto use = [&] { absorb(scalars.convert(value, kernel.mainElement)); };
    if (!choices.oneIn(4))
      return use();
    const Value lane = choices.oneIn(2) ? make<gpu::LaneIdOp>(IntegerAttr())
                                        : wrap(thread, kLanes);
    guarded(compare(arith::CmpIPredicate::ult, lane, choices.between(1, 3)),
            use);
  }

  void reduceSubgroup() {
    const Type element = anyElement();
    Value value = scalars.convert(running, element);
    const int64_t length = choices.among({0, 2, 0, 3, 1, 5});
    if (length > 0) {
      SmallVector<Value> elements{value};
      for (int64_t at = 1; at < length; ++at)
        elements.push_back(
            make<arith::XOrIOp>(value, kernel.constant(element, at)));
      value = make<vector::FromElementsOp>(VectorType::get(length, element),
                                           elements);
    }
    std::optional<uint32_t> size;
    uint32_t stride = 1;
    if (!choices.oneIn(4)) {
      size = choices.among({2, 4, 2, 8, 1, 4, 16, 32});
      stride =
          std::min<uint32_t>(choices.among({1, 1, 2, 4, 16}), kLanes / *size);
    }
    const Kind kind = anyKind();
    value =
        make<gpu::SubgroupReduceOp>(value, kind,
                                    /*uniform=*/choices.oneIn(2), size, stride);
    if (length == 0)
      return take(value);
    for (int count = choices.among({1, 2}); count > 0; --count)
      take(make<vector::ExtractOp>(value, choices.between(0, length - 1)));
  }

  void reduceBlock() {
    const Value value = scalars.convert(running, anyElement());
    const bool hasBody = choices.oneIn(4);
    auto op = make<gpu::AllReduceOp>(
        value,
        hasBody ? nullptr : b.getAttr<gpu::AllReduceOperationAttr>(anyKind()),
        /*uniform=*/true);
    if (hasBody) {
      Block &body = op.getBody().emplaceBlock();
      const Value x = body.addArgument(op.getType(), op.getLoc()),
                  y = body.addArgument(op.getType(), op.getLoc());
      kernel.inside(&body, [&] {
        make<gpu::YieldOp>(choices.oneIn(2) ? make<arith::XOrIOp>(x, y)
                                            : add(x, y));
      });
    }
    take(op);
  }

  /// `own` stands in where the lane has no partner.
  Value shuffled(Value own, Value offset, gpu::ShuffleMode mode) {
    const int64_t width =
        choices.oneIn(4) ? choices.between(1, commonLanes()) : commonLanes();
    auto op = make<gpu::ShuffleOp>(own, offset, word(width), mode);
    return make<arith::SelectOp>(op.getValid(), op.getShuffleResult(), own);
  }

  gpu::ShuffleMode anyMode() {
    using enum gpu::ShuffleMode;
    return choices.among({XOR, DOWN, UP, IDX});
  }

  void shuffle() {
    const Value offset = word(choices.among({1, 2, 0, 3, 16}));
    take(shuffled(running, offset, anyMode()));
  }

  /// Reads the input at another lane's id.
  void gather() {
    const Value id = scalars.convert(thread, b.getI32Type()),
                offset = word(choices.between(0, 2));
    const Value other = shuffled(id, offset, anyMode());
    take(load(kernel.function().getArgument(0),
              scalars.convert(other, b.getIndexType())));
  }

  /// All threads read the same few cells, and pass them on.
  void sweep() {
    const int64_t stride = choices.between(1, 2);
    const Value first = index(0), trips = index(std::min<int64_t>(
                                      3, llvm::divideCeil(threads, stride)));
    loop(first, trips, index(1), [&](Value trip) {
      take(load(kernel.function().getArgument(0), scale(trip, stride)));
      shuffle();
    });
  }

  void butterfly() {
    const Value first = index(0), rounds = index(choices.between(1, 3));
    loop(first, rounds, index(1), [&](Value round) {
      const Value bit = scalars.convert(round, b.getI32Type());
      absorb(shuffled(running, make<arith::ShLIOp>(word(1), bit),
                      gpu::ShuffleMode::XOR));
    });
  }

  /// A branch or a loop that all threads take alike.
  void region() {
    const Value input = kernel.function().getArgument(2);
    if (choices.oneIn(2))
      return guarded(compare(arith::CmpIPredicate::sgt, input, 0),
                     [&] { steps(1, 2); });
    const Value trips = kernel.uses(Feature::OpenLoops, 4)
                            ? wrap(scalars.convert(input, b.getIndexType()), 3)
                            : index(2);
    const Value first = index(0);
    loop(first, trips, index(1), [&](Value) { steps(1, 1); });
  }

  void steps(int64_t least, int64_t most) {
    for (int64_t count = choices.between(least, most); count > 0; --count) {
      const unsigned nests = kernel.mayNest(), blockwide = reducesBlock;
      static constexpr std::array kSteps{
          &SubgroupGenerator::shuffle,     &SubgroupGenerator::reduceSubgroup,
          &SubgroupGenerator::reduceBlock, &SubgroupGenerator::gather,
          &SubgroupGenerator::butterfly,   &SubgroupGenerator::sweep,
          &SubgroupGenerator::region};
      (this->*kSteps[kernel.swarm.pick(
                  choices, {3, 2, 2 * blockwide, 1, 1, 1, 3 * nests})])();
    }
  }

  const bool reducesBlock;
  int64_t threads = 0;
  Value thread;
};

} // namespace

void emitSubgroupKernel(KernelBuilder &kernel, Scalars &scalars) {
  SubgroupGenerator(kernel, scalars, /*reducesBlock=*/false).run();
}

void emitAllReduceKernel(KernelBuilder &kernel, Scalars &scalars) {
  SubgroupGenerator(kernel, scalars, /*reducesBlock=*/true).run();
}

} // namespace memproof::fuzz
