#include "oracle/import/tile/Grid.h"

#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::oracle;

static constexpr unsigned kIdWidth = Grid::kIdWidth;

Reg oracle::addInteger(Importer &importer, std::string name, uint8_t width,
                       ValueRange range) {
  Parameter parameter;
  parameter.name = std::move(name);
  parameter.type.element = {width};
  parameter.type.spelling = "i" + std::to_string(width);
  parameter.alignment = parameter.type.element.bytes();
  parameter.range = range;
  const Reg value = importer.b.newScalar(width);
  importer.kernel.parameters.push_back({parameter.type, {value}, {}, {}});
  importer.kernel.signature.parameters.push_back(std::move(parameter));
  return range.low == range.high ? importer.b.constant(width, range.low)
                                 : value;
}

void oracle::declareGrid(Importer &importer, mlir::Operation *kernel,
                         const GridRequest &request) {
  Builder &b = importer.b;
  auto &grid = importer.state<Grid>();
  const std::optional<Dim3> &sizes = request.sizes;
  if (sizes && llvm::max_element(*sizes)[0] > request.largestSize)
    return importer.unsupported(kernel, "a grid with a size above " +
                                            llvm::Twine(request.largestSize));
  if (request.isWhole)
    grid.whole = sizes;
  for (size_t axis = 0; axis < 3; ++axis) {
    if (sizes)
      grid.sizes[axis] = b.constant(kIdWidth, (*sizes)[axis]);
    if (grid.whole || !request.asksId[axis])
      continue;
    grid.ids[axis] = addInteger(
        importer, llvm::formatv("{0}({1})", request.id, axis), kIdWidth,
        {0, (sizes ? (*sizes)[axis] : request.largestSize) - 1});
    importer.kernel.signature.parameters.back().isBlockId =
        importer.kernel.isTileKernel;
    if (sizes || !request.asksSize[axis])
      continue;
    const Reg size = addInteger(
        importer,
        llvm::formatv("{0}({1}), if above the id", request.size, axis),
        kIdWidth, {1, request.largestSize});
    grid.sizes[axis] = b.binary(
        Op::SMax, size,
        b.binary(Op::Add, grid.ids[axis], b.constant(kIdWidth, 1), kIdWidth),
        kIdWidth);
  }
}

void oracle::runGrid(Importer &importer, llvm::function_ref<void()> body) {
  auto &grid = importer.state<Grid>();
  if (!grid.whole)
    return body();
  Builder &b = importer.b;
  ops::Fork fork;
  fork.isLaunch = true;
  for (const int64_t size : llvm::reverse(*grid.whole)) {
    fork.blocks.push_back(
        {b.newScalar(), b.index(0), b.index(size), b.index(1)});
    fork.threads.push_back({b.newScalar(), b.index(0), b.index(1), b.index(1)});
  }
  b.buildThreads(fork, [&] {
    for (auto [id, range] : llvm::zip(grid.ids, llvm::reverse(fork.blocks)))
      id = b.resize(range.counter, kIndexWidth, kIdWidth);
    body();
    return Regs{};
  });
  b.append(std::move(fork));
}
