// An abstract interpretation over ranges of integers. This file follows the
// control flow; Values.h has the ops without regions.
#include "passes/cost/Boxes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace memproof;
using llvm::ConstantRange;

namespace {

class Estimator {
public:
  explicit Estimator(const CostOptions &options) : options(options) {}

  Work run(FunctionOpInterface function) {
    Knowns arguments;
    for (auto [at, type] : llvm::enumerate(function.getArgumentTypes())) {
      Known &facts = arguments.emplace_back(Known::any(type));
      facts.mayBeOnStack = false;
      if (const auto given = options.arguments.find(at);
          given != options.arguments.end())
        for (auto [range, limit] : llvm::zip(facts.ranges, given->second))
          range = range.intersectWith(limit.sextOrTrunc(range.getBitWidth()));
      facts.settle();
    }
    Work work;
    auto kernel = dyn_cast<gpu::GPUFuncOp>(*function);
    if (!kernel) {
      runRegion(function.getFunctionBody(), arguments, work);
      return work;
    }
    Knowns sizes;
    for (const auto &[stated, given] :
         {std::pair(kernel.getKnownGridSize(), options.gridSize),
          std::pair(kernel.getKnownBlockSize(), options.blockSize)}) {
      if (!stated && !given)
        return refuse(kernel, "has no known sizes; give --grid and --block"),
               work;
      for (unsigned dim = 0; dim < 3; ++dim)
        sizes.push_back(
            Known::of(justIndex(given ? (*given)[dim] : (*stated)[dim])));
    }
    return runLaunch(kernel, sizes, arguments);
  }

  std::optional<Obstacle> obstacle;
  bool isOverBudget() const { return boxes.isOverBudget(); }

private:
  void refuse(Operation *op, StringLiteral reason) {
    if (!obstacle)
      obstacle = {op, reason};
  }

  Knowns knownsOf(ValueRange range) const {
    return llvm::map_to_vector<3>(range, [&](Value v) { return values[v]; });
  }
  static Knowns anyOf(TypeRange types) {
    return llvm::map_to_vector<3>(types, Known::any);
  }
  void set(ValueRange range, ArrayRef<Known> knowns) {
    for (auto [value, facts] : llvm::zip(range, knowns))
      values.set(value, facts);
  }
  auto ranges() const {
    return [this](Value value) { return values.rangeOf(value); };
  }

  /// Gives what it yields.
  Knowns runRegion(Region &region, ArrayRef<Known> arguments, Work &work) {
    if (region.empty())
      return {};
    if (!region.hasOneBlock())
      refuse(region.getParentOp(), "has unstructured branches");
    set(region.getArguments(), arguments);
    for (Operation &op : region.front()) {
      boxes.countOp();
      if (!op.hasTrait<OpTrait::ConstantLike>())
        work.counts.instructions += kOnce;
      if (!obstacle && !op.hasTrait<OpTrait::IsTerminator>())
        runOp(&op, work);
    }
    ValueRange yielded = region.front().back().getOperands();
    return obstacle ? anyOf(yielded.getTypes()) : knownsOf(yielded);
  }

  void runOp(Operation *op, Work &work) {
    // What these cost depends on how they are bufferized and lowered.
    if (llvm::is_contained({"bufferization", "linalg", "vector"},
                           op->getName().getDialectNamespace()))
      return refuse(op, "is not known to the cost model");
    if (op->getNumRegions() != 0 || isa<CallOpInterface, gpu::LaunchFuncOp>(op))
      return runNested(op, work);
    if (isa<gpu::BarrierOp>(op))
      return work.waitAtBarrier();
    if (failed(values.countTraffic(op, work)))
      return refuse(op, "has effects that the cost model does not know");
    values.evaluate(op, launch);
  }

  void runNested(Operation *op, Work &work) {
    set(op->getResults(), anyOf(op->getResultTypes()));
    llvm::TypeSwitch<Operation *>(op)
        .Case([&](scf::IfOp branch) {
          runIf(op, values[branch.getCondition()], work);
        })
        .Case([&](affine::AffineIfOp branch) {
          runIf(op, values.holds(branch.getIntegerSet(), op->getOperands()),
                work);
        })
        .Case<scf::ForOp, affine::AffineForOp>(
            [&](auto loop) { runFor(loop, work); })
        .Case([&](scf::IndexSwitchOp branch) { runSwitch(branch, work); })
        .Case([&](scf::WhileOp loop) { runWhile(loop, work); })
        .Case<scf::ParallelOp, scf::ForallOp, affine::AffineParallelOp>(
            [&](auto) { runParallel(op, work); })
        .Case<scf::ExecuteRegionOp, memref::AllocaScopeOp>([&](auto) {
          set(op->getResults(), runRegion(op->getRegion(0), {}, work));
        })
        .Case([&](func::CallOp call) { runCall(call, work); })
        .Case([&](gpu::LaunchOp start) {
          work.append(runLaunch(start, sizesOf(start), {}));
        })
        .Case([&](gpu::LaunchFuncOp start) {
          auto kernel = symbols.lookupNearestSymbolFrom<gpu::GPUFuncOp>(
              op, start.getKernel());
          if (!kernel)
            return refuse(op, "launches something that has no body");
          work.append(runLaunch(kernel, sizesOf(start),
                                knownsOf(start.getKernelOperands())));
        })
        .Default([&](auto) { refuse(op, "is not known to the cost model"); });
  }

  void runCall(func::CallOp call, Work &work) {
    auto callee = symbols.lookupNearestSymbolFrom<func::FuncOp>(
        call, call.getCalleeAttr());
    if (!callee || callee.isExternal() || !calling.insert(callee).second)
      return refuse(call, "calls a function that is external or recursive");
    set(call.getResults(),
        runRegion(callee.getBody(), knownsOf(call.getOperands()), work));
    calling.erase(callee);
  }

  /// A region that may run, and the branches taken before and after it.
  struct Arm {
    Region *region;
    uint64_t before, after;
  };

  void runOneOf(Operation *op, ArrayRef<Arm> arms, const Known &choice,
                Work &work) {
    std::optional<std::pair<Work, Knowns>> outcome;
    for (const auto &[region, before, after] : arms) {
      Work arm;
      arm.takeBranches(Bound::exactly(before));
      Knowns results = runRegion(*region, {}, arm);
      arm.takeBranches(Bound::exactly(after));
      if (outcome) {
        arm = arm.either(outcome->first);
        arm.splits |= choice.splits();
        for (auto [result, other] : llvm::zip(results, outcome->second)) {
          result = result.either(other);
          result.dependOn(choice);
          result.settle();
        }
      }
      outcome = {std::move(arm), std::move(results)};
    }
    work.append(outcome->first);
    set(op->getResults(), outcome->second);
  }

  void runIf(Operation *op, Known condition, Work &work) {
    SmallVector<Arm, 2> arms;
    if (condition.ranges.front().contains(APInt(1, 1)))
      arms.push_back({&op->getRegion(0), 0, !op->getRegion(1).empty()});
    if (condition.ranges.front().contains(APInt(1, 0)))
      arms.push_back({&op->getRegion(1), 1, 0});
    runOneOf(op, arms, condition, work);
  }

  /// It is a chain of branches, one for each case.
  void runSwitch(scf::IndexSwitchOp op, Work &work) {
    const Known choice = values[op.getArg()];
    const ConstantRange &range = choice.ranges.front();
    SmallVector<Arm> arms;
    for (auto [at, value, region] :
         llvm::enumerate(op.getCases(), op.getCaseRegions()))
      if (range.contains(APInt(64, value)))
        arms.push_back({&region, at, 1});
    if (range.isSizeLargerThan(arms.size()) || arms.empty())
      arms.push_back({&op.getDefaultRegion(), op.getNumCases(), 0});
    runOneOf(op, arms, choice, work);
  }

  void runFor(LoopLikeOpInterface loop, Work &work) {
    Dimension dim{
        *CountedRange::of(loop, ranges()),
        values.causesOf(loop->getOperands().drop_back(loop->getNumResults()))};
    const Bound count = dim.trips();
    Knowns carried = knownsOf(loop.getInits());
    auto trip = [&](Knowns arguments) {
      Work one;
      arguments.append(carried);
      Knowns next = runRegion(loop->getRegion(0), arguments, one);
      one.takeBranches(kOnce);
      return std::pair(std::move(one), std::move(next));
    };
    // What is carried may steer, for as long as anything is known of it.
    Work total;
    for (; dim.range.isConstant() && dim.first < dim.end && !isOverBudget() &&
           !llvm::all_of(carried, std::mem_fn(&Known::isData));
         ++dim.first) {
      auto [one, next] = trip({Known::of(dim.range.counterAt(dim.first))});
      total.append(one);
      carried = std::move(next);
    }
    if (dim.trips().most != 0) {
      carried = anyOf(loop->getResultTypes());
      total.append(boxes.sumOver({dim}, [&](Knowns counter) {
        return trip(std::move(counter)).first;
      }));
    }
    work.append(asLoop(std::move(total), count));
    set(loop->getResults(), carried);
  }

  void runWhile(scf::WhileOp loop, Work &work) {
    for (Knowns carried = knownsOf(loop.getInits()); !obstacle;) {
      const Knowns passed = runRegion(loop.getBefore(), carried, work);
      const APInt *goesOn = passed.front().ranges.front().getSingleElement();
      if (goesOn && goesOn->isZero()) {
        set(loop.getResults(), ArrayRef(passed).drop_front());
        break;
      }
      if (!goesOn || isOverBudget()) {
        Work trip;
        runRegion(loop.getAfter(), anyOf(loop.getResultTypes()), trip);
        trip.takeBranches(kOnce);
        runRegion(loop.getBefore(), anyOf(loop.getInits().getTypes()), trip);
        work.append(trip.repeated({0, Bound::kUnbounded}));
        work.splits |= passed.front().splits();
        break;
      }
      carried = runRegion(loop.getAfter(), ArrayRef(passed).drop_front(), work);
      work.takeBranches(kOnce);
    }
    work.takeBranches(kOnce);
  }

  void runParallel(Operation *op, Work &work) {
    const Known causes = values.causesOf(op->getOperands().drop_back(
        isa<scf::ParallelOp>(op) ? op->getNumResults() : 0));
    Dimensions box;
    for (const CountedRange &range : CountedRange::ofParallel(op, ranges()))
      box.push_back({range, causes});
    Region &body = op->getRegion(0);
    if (body.getNumArguments() != box.size())
      return refuse(op, "has shared outputs");
    work.append(boxes.sumOver(box, [&](const Knowns &counters) {
      Work one;
      runRegion(body, counters, one);
      return one.detached();
    }));
    if (op->getNumResults() == 0 || obstacle)
      return;
    // The thread that started the iterations combines their values in a loop.
    const Bound count = pointsIn(box);
    Work combining;
    if (count.most != 0)
      for (Region &combiner : body.front().back().getRegions())
        runRegion(combiner, anyOf(combiner.getArgumentTypes()), combining);
    combining.takeBranches(kOnce);
    work.append(asLoop(combining.repeated(count), count));
  }

  template <typename OpT>
  Knowns sizesOf(OpT op) const {
    const gpu::KernelDim3 grid = op.getGridSizeOperandValues(),
                          block = op.getBlockSizeOperandValues();
    Knowns sizes =
        knownsOf({grid.x, grid.y, grid.z, block.x, block.y, block.z});
    for (Known &size : sizes)
      size.ranges = {size.ranges.front().zextOrTrunc(64)};
    return sizes;
  }

  template <typename OpT>
  Work runLaunch(OpT op, const Knowns &sizes, const Knowns &arguments) {
    auto boxOf = [](ArrayRef<Known> three) {
      return llvm::map_to_vector<3>(three, [](const Known &size) {
        return Dimension{{justIndex(0), size.ranges.front(), justIndex(1)},
                         size};
      });
    };
    auto runThread = [&](const Knowns &block, const Knowns &thread) {
      Knowns ids = block;
      ids.append(thread);
      ids.append(sizes);
      const llvm::SaveAndRestore inside(launch, ids);
      Knowns all = isa<gpu::LaunchOp>(op) ? ids : arguments;
      for (const Type type :
           llvm::drop_begin(op.getBody().getArgumentTypes(), all.size())) {
        all.push_back(Known::any(type));
        all.back().mayBeGlobal = false;
        all.back().settle();
      }
      Work one;
      runRegion(op.getBody(), all, one);
      return one;
    };
    return boxes.sumOver(
        boxOf(ArrayRef(sizes).take_front(3)), [&](const Knowns &block) {
          std::vector<WorkClass> threads;
          boxes.divide(
              boxOf(ArrayRef(sizes).take_back(3)),
              [&](const Knowns &thread) { return runThread(block, thread); },
              threads);
          return workOfBlock(threads, options.hasLenientBarriers);
        });
  }

  const CostOptions &options;
  SymbolTableCollection symbols;
  Values values;
  BoxDivider boxes;
  /// Block ids, thread ids, grid sizes and block sizes.
  Knowns launch;
  DenseSet<Operation *> calling;
};

} // namespace

std::variant<Cost, Obstacle>
memproof::estimateCost(FunctionOpInterface function,
                       const CostOptions &options) {
  Estimator estimator(options);
  const Work work = estimator.run(function);
  if (estimator.obstacle)
    return *estimator.obstacle;
  return Cost{work.counts, peakOfLiveValues(function),
              estimator.isOverBudget()};
}
