// Times each pass on modules of 1,000 and of 10,000 accesses.
//
// It takes the least CPU time of five runs, without parsing and verifying.
// Linear growth would be 10 times, and the benchmark fails above 30.
#include "bench/passes/Modes.h"

#include "llvm/Support/FormatVariadic.h"

#include <ctime>

using namespace memproof;
using namespace memproof::passbench;

namespace {

/// Writes the text of a kernel. Its memrefs are 1-D, and its tiles have 4
/// lanes.
class Kernel {
public:
  struct Memory {
    std::string name;
    size_t cells;
    std::string type() const { return llvm::formatv("memref<{0}xi32>", cells); }
  };

  Memory argument(size_t cells, bool isDistinct) {
    Memory memory{fresh(), cells};
    arguments.push_back(memory.name + ": " + memory.type() +
                        (isDistinct ? " {llvm.noalias}" : ""));
    return memory;
  }
  Memory allocate(size_t cells) {
    return {define("memref.alloc() : " + Memory{"", cells}.type()), cells};
  }
  std::string index(size_t value) {
    return define(llvm::formatv("arith.constant {0} : index", value));
  }

  /// Two accesses, with arithmetic in between.
  void move(const Memory &from, const Memory &to, const std::string &at) {
    const std::string tile =
        define(llvm::formatv("tile.load {0}[{1}] : {2} -> tensor<4xi32>",
                             from.name, at, from.type()));
    const std::string sum =
        define(llvm::formatv("arith.addi {0}, {0} : tensor<4xi32>", tile));
    body += llvm::formatv("tile.store {0}, {1}[{2}] : tensor<4xi32>, {3}\n",
                          sum, to.name, at, to.type());
  }
  /// Gives `inside` a counter that steps over four tiles.
  void loop(llvm::function_ref<void(const std::string &)> inside) {
    const std::string counter = fresh();
    body += "scf.for " + counter + " = %zero to %end step %step {\n";
    inside(counter);
    body += "}\n";
  }
  void branch(llvm::function_ref<void()> inside) {
    body += "scf.if %condition {\n";
    inside();
    body += "}\n";
  }

  std::string text() const {
    return "func.func @kernel(%condition: i1, " + llvm::join(arguments, ", ") +
           ") {\n"
           "%zero = arith.constant 0 : index\n"
           "%step = arith.constant 4 : index\n"
           "%end = arith.constant 16 : index\n" +
           body + "return\n}\n";
  }

private:
  std::string fresh() { return "%v" + std::to_string(values++); }
  std::string define(const std::string &op) {
    std::string name = fresh();
    body += name + " = " + op + "\n";
    return name;
  }

  std::vector<std::string> arguments;
  std::string body;
  size_t values = 0;
};

using Memory = Kernel::Memory;

struct Shape {
  llvm::StringLiteral name;
  void (*emit)(Kernel &kernel, size_t moves);
};

/// A pass, and the passes that make its input from a tile kernel.
struct Stage {
  llvm::StringLiteral heading, preparation, pass;
};

/// A module with many functions, launches or buffers, and the pass that must
/// not look at all of them for each one.
struct Crowd {
  llvm::StringLiteral name, pass;
  std::string (*text)(size_t accesses);
};

} // namespace

static void straightLine(Kernel &kernel, size_t moves) {
  std::vector<Memory> shared;
  while (shared.size() < 8)
    shared.push_back(kernel.argument(16, false));
  for (size_t i = 0; i < moves; ++i)
    kernel.move(shared[i % 7], shared[i % 8], kernel.index(i % 13));
}

static void disjointRanges(Kernel &kernel, size_t moves) {
  const Memory a = kernel.argument(2 * moves, true);
  const Memory b = kernel.argument(2 * moves, true);
  for (size_t i = 0; i < moves / 2; ++i)
    kernel.move(a, b, kernel.index(4 * i));
  for (size_t i = 0; i < moves / 2; ++i)
    kernel.move(b, a, kernel.index((4 * i) - (i > 0 ? 2 : 0)));
}

static void chainOfBuffers(Kernel &kernel, size_t moves) {
  Memory last = kernel.argument(4, false);
  for (size_t i = 0; i < moves; ++i) {
    Memory next = kernel.allocate(4 + (i * 7 % 61));
    kernel.move(last, next, "%zero");
    last = std::move(next);
  }
}

static void liveBuffers(Kernel &kernel, size_t moves) {
  const Memory a = kernel.argument(4, false);
  std::vector<Memory> buffers;
  for (size_t i = 0; i < moves / 2; ++i)
    kernel.move(a, buffers.emplace_back(kernel.allocate(4 + (i * 7 % 61))),
                "%zero");
  for (const Memory &buffer : buffers)
    kernel.move(buffer, a, "%zero");
}

static void manyLoops(Kernel &kernel, size_t moves) {
  const Memory a = kernel.argument(16, false), b = kernel.argument(16, false);
  const Memory own = kernel.argument(16, true);
  for (size_t i = 0; i < moves / 2; ++i)
    kernel.loop([&](const std::string &counter) {
      kernel.move(a, own, counter);
      kernel.loop([&](const std::string &at) { kernel.move(own, b, at); });
    });
}

static void oneLoop(Kernel &kernel, size_t moves) {
  const Memory a = kernel.argument(4 * moves, true);
  const Memory b = kernel.argument(4 * moves, true);
  kernel.loop([&](const std::string & /*counter*/) {
    for (size_t i = 0; i < moves; ++i)
      kernel.branch([&] { kernel.move(a, b, kernel.index(4 * i)); });
  });
}

/// `count` copies of `text`, with its number for each `#`.
static std::string repeat(size_t count, llvm::StringRef text) {
  std::string copies;
  for (size_t i = 0; i < count; ++i)
    copies += llvm::join(llvm::split(text, '#'), std::to_string(i));
  return copies;
}

static std::string function(const std::string &name, const std::string &body) {
  return "func.func @" + name + R"((%A: memref<8xi32> {llvm.noalias},
                                    %B: memref<8xi32> {llvm.noalias}) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
  )" + body +
         "return\n}\n";
}

/// Two accesses. The load is guarded, so promotion has to show that its cell
/// exists.
static constexpr const char *kLaunch = R"(
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
    %works = arith.cmpi ne, %tx, %c0 : index
    scf.if %works {
      %a = memref.load %A[%c0] : memref<8xi32>
      memref.store %a, %B[%tx] : memref<8xi32>
    }
    gpu.terminator
  }
)";

static std::string manyKernels(size_t accesses) {
  return repeat(accesses / 2, function("kernel#", kLaunch));
}

static std::string manyLaunches(size_t accesses) {
  return function("kernel", repeat(accesses / 2, kLaunch));
}

/// Whether the cells of `%A` are distinct depends on the function's callers.
static std::string manyTileFunctions(size_t accesses) {
  return repeat(accesses / 2, R"(
    func.func @kernel#(%A: memref<8xi32, strided<[?]>>) {
      %c0 = arith.constant 0 : index
      %c4 = arith.constant 4 : index
      %t = tile.load %A[%c0] : memref<8xi32, strided<[?]>> -> tensor<4xi32>
      tile.store %t, %A[%c4] : tensor<4xi32>, memref<8xi32, strided<[?]>>
      return
    })");
}

static std::string manyBuffersInALoop(size_t accesses) {
  const std::string buffers = repeat(accesses / 2, R"(
    %from# = memref.alloc() : memref<4xi32>
    %to# = memref.alloc() : memref<4xi32>
  )");
  const std::string moves = repeat(accesses / 2, R"(
    %v# = memref.load %from#[%c0] : memref<4xi32>
    memref.store %v#, %to#[%c0] : memref<4xi32>
  )");
  return function("kernel", buffers + "scf.for %i = %c0 to %c8 step %c1 {" +
                                moves + "}\n");
}

/// In milliseconds of processor time: the least of a few runs, or 0 if the
/// pass has nothing to do.
static llvm::Expected<double> timeOf(const Stage &stage,
                                     const std::string &text) {
  const auto context = makeContext();
  llvm::Expected<OwningModule> input =
      parseModule({stage.heading.str(), text}, *context);
  if (!input)
    return input.takeError();
  if (llvm::Error error = runPasses(**input, stage.preparation))
    return error;

  double least = std::numeric_limits<double>::infinity();
  for (int run = 0; run < 5; ++run) {
    const OwningModule module = (*input)->clone();
    const std::clock_t start = std::clock();
    if (llvm::Error error = runPasses(*module, stage.pass))
      return error;
    least =
        std::min(least, 1e3 * double(std::clock() - start) / CLOCKS_PER_SEC);
    if (run == 0 && isSameModule(**input, *module))
      return 0;
  }
  return least;
}

/// Ten times the size takes a quadratic pass 100 times as long.
static constexpr double kMostGrowth = 30;

/// The cell of a table. It clears `isNearLinear` if the time grows too fast.
static llvm::Expected<std::string>
growthOf(const Stage &stage, llvm::function_ref<std::string(size_t)> text,
         bool &isNearLinear) {
  llvm::Expected<double> small = timeOf(stage, text(1000));
  if (!small)
    return small.takeError();
  if (*small == 0)
    return "-";
  llvm::Expected<double> large = timeOf(stage, text(10000));
  if (!large)
    return large.takeError();
  isNearLinear &= *large <= kMostGrowth * *small;
  return llvm::formatv("{0:f1} to {1:f0} ms, {2:f0}x", *small, *large,
                       *large / *small)
      .str();
}

static llvm::Error printKernels(bool &isNearLinear) {
  constexpr std::array kShapes{Shape{"straight line", straightLine},
                               Shape{"disjoint ranges", disjointRanges},
                               Shape{"chain of buffers", chainOfBuffers},
                               Shape{"buffers live at once", liveBuffers},
                               Shape{"many loop nests", manyLoops},
                               Shape{"one loop of branches", oneLoop}};
  constexpr std::array kStages{
      Stage{"thread-tokens", "", "thread-tokens"},
      Stage{"tile-to-memref", "", "tile-to-memref"},
      Stage{"copy-to-subview", "tile-to-memref", "copy-to-subview"},
      Stage{"merge-allocs", "tile-to-memref", "merge-allocs"},
      Stage{"hot-first", "tile-to-memref", "merge-allocs{planner=hot-first}"},
      Stage{"in token form", "thread-tokens", "merge-allocs"}};

  std::vector<std::string> headings{"kernel"};
  for (const Stage &stage : kStages)
    headings.push_back(stage.heading.str());
  Table table(headings);
  for (const Shape &shape : kShapes) {
    std::vector<std::string> row{shape.name.str()};
    auto text = [&](size_t accesses) {
      Kernel kernel;
      shape.emit(kernel, accesses / 2);
      return kernel.text();
    };
    for (const Stage &stage : kStages)
      if (llvm::Error error =
              growthOf(stage, text, isNearLinear).moveInto(row.emplace_back()))
        return error;
    table.addRow(row);
  }
  llvm::outs() << table.str();
  return llvm::Error::success();
}

static llvm::Error printCrowds(bool &isNearLinear) {
  constexpr std::array kCrowds{
      Crowd{"many kernels", "promote-to-shared", manyKernels},
      Crowd{"many launches in a function", "promote-to-shared", manyLaunches},
      Crowd{"many tile functions", "thread-tokens", manyTileFunctions},
      Crowd{"many buffers in a loop", "hoist-invariants", manyBuffersInALoop}};
  const std::vector<std::string> headings{"module", "pass", "time"};
  Table table(headings);
  for (const Crowd &crowd : kCrowds) {
    std::vector<std::string> row{crowd.name.str(), crowd.pass.str()};
    if (llvm::Error error =
            growthOf({crowd.name, "", crowd.pass}, crowd.text, isNearLinear)
                .moveInto(row.emplace_back()))
      return error;
    table.addRow(row);
  }
  llvm::outs() << "\n" << table.str();
  return llvm::Error::success();
}

llvm::Expected<bool> passbench::scaling() {
  bool isNearLinear = true;
  if (llvm::Error error = printKernels(isNearLinear))
    return error;
  if (llvm::Error error = printCrowds(isNearLinear))
    return error;
  if (!isNearLinear)
    llvm::errs() << "a pass took over " << int(kMostGrowth)
                 << " times as long on ten times the accesses\n";
  return isNearLinear;
}
