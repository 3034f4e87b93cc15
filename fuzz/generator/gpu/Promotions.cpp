// Launches whose threads read the same cells of global memory.
//
// Each block has a span of the input and a cell per thread of the sums to
// itself, so whatever it writes, no other block touches.
#include "fuzz/generator/Kernels.h"
#include "fuzz/generator/gpu/ThreadGenerator.h"

using namespace mlir;

namespace memproof::fuzz {

namespace {

class PromotionGenerator : ThreadGenerator {
public:
  PromotionGenerator(KernelBuilder &kernel, Scalars &scalars)
      : ThreadGenerator(kernel, scalars) {}

  void run() {
    blocks = choices.among({2, 1});
    width = choices.between(2, 4);
    height = choices.among({1, 1, 2});
    threads = width * height;
    span = threads + choices.between(2, 5);
    layout = choices.among({Layout::Flat, Layout::Rows, Layout::Window});
    declare();
    const Value one = index(1);
    auto launch = make<gpu::LaunchOp>(index(blocks), one, one, index(width),
                                      index(height), one);
    kernel.inside(&launch.getBody().front(), [&] {
      ids = launch.getThreadIds();
      block = launch.getBlockIds().x;
      thread = height == 1 ? ids.x : add(scale(ids.y, width), ids.x);
      own = add(scale(block, threads), thread);
      using Self = PromotionGenerator;
      for (int64_t count = choices.between(1, 2); count > 0; --count)
        (this->*choices.among({&Self::sweep, &Self::stencil, &Self::accumulate,
                               &Self::stream, &Self::lookUp, &Self::rewrite,
                               &Self::sweepRaggedly}))();
      store(running, output, own);
      make<gpu::TerminatorOp>();
    });
    make<func::ReturnOp>();
  }

private:
  enum class Layout : uint8_t { Flat, Rows, Window };

  void declare() {
    auto memref = [&](ArrayRef<int64_t> shape) {
      return MemRefType::get(shape, kernel.mainElement);
    };
    const Type in = layout == Layout::Rows ? memref({blocks, span})
                                           : memref({blocks * span});
    kernel.beginFunction({in, memref({blocks * threads}),
                          memref({blocks * threads}),
                          memref({ShapedType::kDynamic}), kernel.mainElement},
                         /*distinct=*/4);
    input = kernel.function().getArgument(0);
    output = kernel.function().getArgument(1);
    sums = kernel.function().getArgument(2);
    series = kernel.function().getArgument(3);
    running = kernel.function().getArgument(4);
  }

  SmallVector<Value> cellOfSpan(Value at) {
    if (layout == Layout::Rows)
      return {block, at};
    return {add(scale(block, span), at)};
  }

  /// `at` is below `span`.
  void read(Value at) {
    if (layout != Layout::Window)
      return absorb(make<memref::LoadOp>(input, cellOfSpan(at)));
    const OpFoldResult start = scale(block, span), size = b.getIndexAttr(span),
                       step = b.getIndexAttr(1);
    absorb(load(make<memref::SubViewOp>(input, start, size, step), at));
  }

  void repeat(int64_t trips, function_ref<void(Value)> body) {
    loop(index(0), index(trips), index(1), body);
  }

  /// Always, or only in some threads.
  void perhaps(function_ref<void()> body) {
    if (!choices.oneIn(3))
      return body();
    guarded(
        compare(arith::CmpIPredicate::ult, thread, choices.between(1, threads)),
        body);
  }

  void sweep() {
    const int64_t stride = choices.among({1, 1, 2});
    const unsigned shift = choices.below(3);
    const int64_t room = span - (shift == 1   ? width - 1
                                 : shift == 2 ? 2 * (height - 1)
                                              : 0);
    perhaps([&] {
      repeat(choices.between(2, ((room - 1) / stride) + 1), [&](Value trip) {
        Value at = scale(trip, stride);
        if (shift != 0)
          at = add(at, shift == 1 ? ids.x : scale(ids.y, 2));
        read(choices.oneIn(6) ? make<arith::SubIOp>(index(span - 1), at) : at);
      });
    });
  }

  /// The box of its indices reaches past the end of the span.
  void sweepRaggedly() {
    repeat(span - threads + choices.between(2, 3), [&](Value trip) {
      const Value at = add(thread, trip);
      guarded(compare(arith::CmpIPredicate::ult, at, span), [&] { read(at); });
    });
  }

  void stencil() {
    perhaps([&] {
      for (const int64_t shift : {0, 1, 2})
        read(add(thread, index(shift)));
    });
  }

  void lookUp() {
    const Value key =
        scalars.convert(kernel.function().getArgument(4), b.getIndexType());
    repeat(3, [&](Value trip) { read(wrap(add(add(key, thread), trip), 2)); });
  }

  void accumulate() {
    perhaps([&] {
      repeat(2, [&](Value) {
        absorb(load(sums, own));
        store(running, sums, own);
      });
    });
  }

  /// No tile can hold a series of unknown length.
  void stream() {
    perhaps([&] {
      loop(index(0), make<memref::DimOp>(series, 0), index(1),
           [&](Value at) { absorb(load(series, at)); });
    });
  }

  /// Between two reads, the input changes under its own name or another.
  void rewrite() {
    stencil();
    barrier();
    Value name = input;
    if (choices.below(3) > 0)
      name = make<arith::SelectOp>(compare(arith::CmpIPredicate::slt,
                                           kernel.function().getArgument(4), 2),
                                   input, input);
    make<memref::StoreOp>(running, name, cellOfSpan(thread));
    barrier();
    stencil();
  }

  int64_t blocks = 0, width = 0, height = 0, threads = 0, span = 0;
  Layout layout = Layout::Flat;
  Value input, output, sums, series;
  gpu::KernelDim3 ids;
  Value block, thread, own;
};

} // namespace

void emitPromotionKernel(KernelBuilder &kernel, Scalars &scalars) {
  PromotionGenerator(kernel, scalars).run();
}

} // namespace memproof::fuzz
