#include "oracle/import/tile/Combiners.h"

#include "oracle/import/core/Tiles.h"
#include "oracle/import/upstream/Arithmetic.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using namespace memproof::oracle;

namespace {

struct Combining {
  bool isOpen = false;
};

} // namespace

/// Whether each result of `combiner` is one associative and commutative op on
/// its own two arguments. Float sums and products say themselves when they
/// round.
static bool areStepsOrderFree(Importer &importer, mlir::Region &combiner,
                              unsigned depth = 0) {
  constexpr unsigned kDeepestCall = 4;
  if (!combiner.hasOneBlock() || combiner.front().empty() ||
      depth > kDeepestCall)
    return false;
  const mlir::ValueRange arguments = combiner.getArguments(),
                         results = combiner.front().back().getOperands();
  if (arguments.size() != 2 * results.size())
    return false;
  return llvm::all_of(llvm::seq(results.size()), [&](size_t index) {
    mlir::Operation *step = results[index].getDefiningOp();
    if (!step)
      return false;
    if (auto name = step->getAttrOfType<mlir::FlatSymbolRefAttr>("callee")) {
      auto callee =
          importer.symbols.lookupNearestSymbolFrom<mlir::FunctionOpInterface>(
              step, name);
      return callee && llvm::equal(step->getOperands(), arguments) &&
             llvm::equal(step->getResults(), results) &&
             areStepsOrderFree(importer, callee.getFunctionBody(), depth + 1);
    }
    return llvm::is_contained<llvm::StringRef>(
               {"arith.addi", "arith.muli", "arith.andi", "arith.ori",
                "arith.xori", "arith.maxsi", "arith.maxui", "arith.minsi",
                "arith.minui", "arith.addf", "arith.mulf", "arith.maximumf",
                "arith.minimumf", "arith.maxnumf", "arith.minnumf"},
               step->getName().getStringRef()) &&
           std::ranges::is_permutation(
               llvm::to_vector(step->getOperands()),
               std::array{arguments[index], arguments[index + results.size()]});
  });
}

Combiner::Combiner(Importer &importer, mlir::ValueRange tiles,
                   mlir::Region &region, size_t axis, Regs identities)
    : importer(importer), b(importer.b), tiles(tiles), region(region),
      axis(axis), identities(std::move(identities)),
      shape(mlir::cast<mlir::ShapedType>(tiles.front().getType()).getShape()),
      elements(llvm::map_to_vector(tiles.getTypes(), elementOf)) {}

Regs Combiner::reduce() {
  auto along = [&](Point point) {
    auto lanes = [&](Reg index) {
      Regs indices(point);
      indices.insert(indices.begin() + axis, index);
      return lanesAt(indices);
    };
    Regs first = start(lanes(b.index(0)));
    if (shape[axis] == 1)
      return first;
    return b.sweep({b.index(shape[axis] - 1)}, first, {},
                   [&](Point step, const Regs &totals) {
                     return apply(totals, lanes(b.add(step[0], b.index(1))));
                   });
  };
  if (shape.size() == 1)
    return along({});
  Regs sizes = b.indices(shape);
  sizes.erase(sizes.begin() + axis);
  return b.sweep(sizes, {}, elements,
                 [&](Point point, const Regs &) { return along(point); });
}

/// It runs with the axis last, and starts over with each row.
Regs Combiner::scan(bool isReversed) {
  auto mirror = [&](Reg index) {
    return isReversed ? b.sub(b.index(shape[axis] - 1), index) : index;
  };
  Regs sizes = b.indices(shape);
  std::swap(sizes[axis], sizes.back());
  const Regs zeros = llvm::map_to_vector<4>(
      elements, [&](ScalarType type) { return b.constant(type.width, 0); });
  const Regs rows =
      b.sweep(sizes, zeros, elements, [&](Point point, const Regs &totals) {
        Regs indices(point);
        indices.back() = mirror(point.back());
        std::swap(indices[axis], indices.back());
        const Regs lanes = lanesAt(indices);
        const Regs next = b.branch(
            b.equal(point.back(), b.index(0)), [&] { return start(lanes); },
            [&] { return apply(totals, lanes); });
        return llvm::to_vector<4>(llvm::concat<const Reg>(next, next));
      });
  return b.sweep(b.indices(shape), {}, elements,
                 [&](Point point, const Regs &) {
                   Regs indices(point);
                   indices[axis] = mirror(point[axis]);
                   std::swap(indices[axis], indices.back());
                   return llvm::map_to_vector<4>(
                       llvm::drop_begin(rows, elements.size()),
                       [&](Reg row) { return b.lane(row, indices); });
                 });
}

Regs Combiner::lanesAt(Point point) {
  return llvm::map_to_vector<4>(
      tiles, [&](mlir::Value tile) { return importer.lane(tile, point); });
}

Regs Combiner::start(const Regs &lanes) {
  return identities.empty() ? lanes : apply(identities, lanes);
}

Regs Combiner::apply(const Regs &totals, const Regs &lanes) {
  const llvm::SaveAndRestore open(importer.state<Combining>().isOpen, true);
  Items arguments(totals.begin(), totals.end());
  arguments.append(lanes.begin(), lanes.end());
  const bool isOpen = !areStepsOrderFree(importer, region);
  return llvm::map_to_vector<4>(
      importer.importRegion(region, arguments, {}), [&](const Item &next) {
        return isOpen
                   ? b.unspecifiedIf(next.value, b.truth(true), kOrderLicence)
                   : next.value;
      });
}

bool oracle::isCombining(Importer &importer) {
  return importer.state<Combining>().isOpen;
}

void oracle::importRegrouped(Importer &importer, mlir::Operation *op, Op kind,
                             uint32_t licence) {
  const ScalarType type = elementOf(op->getResult(0).getType());
  importElementwise(importer, op, [&](llvm::ArrayRef<Reg> in) {
    return Regs{takeLicence(
        importer, op,
        combineInAnyOrder(importer.b, kind, in[0], in[1], type, licence))};
  });
}

void oracle::addCombinerSteps(Registry &registry) {
  for (const auto &[name, kind] :
       {std::pair("arith.addf", Op::FAdd), std::pair("arith.mulf", Op::FMul)})
    registry.intercept(name, [kind](Importer &importer, mlir::Operation *op) {
      if (!isCombining(importer))
        return false;
      importRegrouped(importer, op, kind, kOrderLicence);
      return true;
    });
}

Reg oracle::multiplyAdd(Builder &b, Reg left, Reg right, Point point,
                        bool isExact, llvm::function_ref<Reg()> addend) {
  const ScalarType type = b.kernel.typeOf(left).element;
  auto multiply = [&](Reg x, Reg y) {
    if (!type.isFloat())
      return b.binary(Op::Mul, x, y, type.width);
    return isExact ? combine(b, mlir::arith::AtomicRMWKind::mulf, x, y, type)
                   : combineInAnyOrder(b, Op::FMul, x, y, type, kOrderLicence);
  };
  auto sum = [&](Reg x, Reg y, uint32_t licence) {
    return type.isFloat() ? combineInAnyOrder(b, Op::FAdd, x, y, type, licence)
                          : b.binary(Op::Add, x, y, type.width);
  };
  const Reg products =
      b.reduce({b.sizesOf(left).back()}, b.constant(type.width, 0),
               [&](Point step, Reg total) {
                 Regs row(point), column(point);
                 row.back() = column.end()[-2] = step[0];
                 const Reg x = b.lane(left, row), y = b.lane(right, column);
                 return sum(total, multiply(x, y), kOrderLicence);
               });
  return sum(addend(), products, 0);
}
