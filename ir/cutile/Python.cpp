// Each value becomes a variable, but for constants and for values of `index`.
// Python has only 32 bits for the latter, so they are written where an access
// uses them, and only if they are an i32 times a constant.
#include "ir/cutile/Python.h"

#include "ir/contract/Contract.h"
#include "ir/tile/TileOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace memproof;
using std::string;

/// For the ops whose operands are all that they need.
static const llvm::StringMap<const char *> kFormats{
    {"arith.addi", "{0} + {1}"},
    {"arith.subi", "{0} - {1}"},
    {"arith.muli", "{0} * {1}"},
    {"arith.floordivsi", "{0} // {1}"},
    {"arith.andi", "{0} & {1}"},
    {"arith.xori", "{0} ^ {1}"},
    {"arith.addf", "{0} + {1}"},
    {"arith.subf", "{0} - {1}"},
    {"arith.mulf", "{0} * {1}"},
    {"arith.minsi", "ct.minimum({0}, {1})"},
    {"arith.maxsi", "ct.maximum({0}, {1})"}};

template <typename... Parts>
static string spell(const char *format, const Parts &...parts) {
  return llvm::formatv(format, parts...);
}

static bool isIndex(Type type) { return getElementTypeOrSelf(type).isIndex(); }

static int64_t lanesOf(Value tile) {
  return cast<ShapedType>(tile.getType()).getNumElements();
}

/// An i1, an i32, or in one dimension an array of i32 or a tile of i32 or f32.
static bool hasCounterpart(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return type.isInteger(32) || type.isInteger(1);
  return shaped.hasStaticShape() && shaped.getRank() == 1 &&
         (shaped.getElementType().isInteger(32) ||
          (isa<TensorType>(type) && shaped.getElementType().isF32()));
}

static SmallVector<int64_t> groupsOf(func::FuncOp function,
                                     BlockArgument argument) {
  if (!isa<MemRefType>(argument.getType()))
    return {};
  const auto contract = ArgumentContract::of(function, argument.getArgNumber());
  return contract.noAlias ? SmallVector<int64_t>()
                          : contract.groups.value_or(SmallVector<int64_t>());
}

namespace {

class Printer {
public:
  llvm::Expected<string> print(func::FuncOp function) && {
    current = function;
    require(function->hasAttr(tile::kKernelAttr) &&
            function.getBody().hasOneBlock() && function.getNumResults() == 0);
    if (!obstacle.empty())
      return llvm::createStringError(obstacle);
    line("import cuda.tile as ct\n"
         "from cuda.tile import MemoryOrder, MemoryScope, compilation\n\n\n"
         "@ct.kernel");
    nest(spell("def kernel({0}):", list(function.getArguments())),
         [&] { statements(function.front()); });
    line("\n\nSIGNATURE = compilation.KernelSignature([");
    for (const BlockArgument argument : function.getArguments())
      line("    " + constraintOf(function, argument) + ",");
    line("], compilation.CallingConvention.cutile_python_v2())");
    if (!obstacle.empty())
      return llvm::createStringError(obstacle);
    return std::move(text);
  }

private:
  void require(bool holds) {
    if (!holds && obstacle.empty())
      obstacle = spell(
          "error: memproof cannot write this '{0}' as Python for cuda.tile",
          current->getName());
  }

  void line(const string &words) { text += string(indent, ' ') + words + "\n"; }

  void nest(const string &head, function_ref<void()> body) {
    line(head);
    const llvm::SaveAndRestore deeper(indent, indent + 4);
    const size_t before = text.size();
    body();
    if (text.size() == before)
      line("pass");
  }

  string name(Value value) {
    require(hasCounterpart(value.getType()));
    if (APInt number; !isa<ShapedType>(value.getType()) &&
                      matchPattern(value, m_ConstantInt(&number)))
      return number.getBitWidth() == 1 ? (number.isZero() ? "False" : "True")
                                       : std::to_string(number.getSExtValue());
    const size_t number =
        numbers.try_emplace(value, numbers.size()).first->second;
    return spell("{0}{1}", isa<MemRefType>(value.getType()) ? "a" : "v",
                 number);
  }

  string list(ValueRange values) {
    return llvm::join(
        llvm::map_to_vector(values, [&](Value value) { return name(value); }),
        ", ");
  }

  void assign(ValueRange variables, ValueRange values) {
    if (variables.empty())
      return;
    const string from = list(values);
    line(list(variables) + " = " + from);
  }

  void define(Value value, const string &expression) {
    line(name(value) + " = " + expression);
  }

  string constraintOf(func::FuncOp function, BlockArgument argument) {
    current = function;
    auto type = dyn_cast<MemRefType>(argument.getType());
    if (!type) {
      require(argument.getType().isInteger(32));
      return "compilation.ScalarConstraint(ct.int32)";
    }
    const auto contract =
        ArgumentContract::of(function, argument.getArgNumber());
    require(type.getLayout().isIdentity() && !type.getMemorySpace() &&
            (contract.noAlias || contract.groups));
    // It cannot mangle a name unless the groups first appear in their order.
    SetVector<int64_t> order;
    for (const BlockArgument other : function.getArguments())
      order.insert_range(groupsOf(function, other));
    SmallVector<string> groups;
    for (const auto [number, group] : llvm::enumerate(order))
      // Python refuses a group of one.
      if (llvm::is_contained(groupsOf(function, argument), group) &&
          llvm::count_if(function.getArguments(), [&](BlockArgument other) {
            return llvm::is_contained(groupsOf(function, other), group);
          }) > 1)
        groups.push_back(spell("\"g{0}\"", number));
    return spell("compilation.ArrayConstraint(\n"
                 "        ct.int32, 1, index_dtype=ct.int32, "
                 "shape_constant=[{0}], stride_constant=[1],\n"
                 "        stride_lower_bound_incl=0, alias_groups=[{1}], "
                 "may_alias_internally=False)",
                 type.hasStaticShape() ? type.getNumElements() : 0,
                 llvm::join(groups, ", "));
  }

  /// `offset`, which is an `index` or a tile of them, divided by `unit`.
  string position(OpFoldResult offset, int64_t unit = 1) {
    if (const std::optional<int64_t> number = getConstantIntValue(offset)) {
      require(*number % unit == 0);
      return std::to_string(*number / unit);
    }
    auto value = cast<Value>(offset);
    int64_t factor = 1;
    if (auto product = value.getDefiningOp<arith::MulIOp>()) {
      factor = getConstantIntValue(product.getRhs()).value_or(0);
      value = product.getLhs();
    }
    auto widening = value.getDefiningOp<arith::IndexCastOp>();
    require(widening && factor > 0 && factor % unit == 0);
    const string base = widening ? name(widening.getIn()) : "";
    return factor == unit ? base : spell("{0} * {1}", base, factor / unit);
  }

  /// Of the one lane of an atomic load or store.
  string cell(Value indices) {
    require(lanesOf(indices) == 1);
    if (auto splat = indices.getDefiningOp<tensor::SplatOp>())
      return position(splat.getInput());
    APInt number;
    require(matchPattern(indices, m_ConstantInt(&number)));
    return std::to_string(number.getSExtValue());
  }

  template <typename Atomic>
  static string orderOf(Atomic op) {
    return spell("memory_order=MemoryOrder.{0}, memory_scope=MemoryScope.{1}",
                 stringifyEnum(op.getOrdering()).upper(),
                 op.getScope() == tile::Scope::System
                     ? "SYS"
                     : stringifyEnum(op.getScope()).upper());
  }

  string constantTile(arith::ConstantOp op) {
    auto lanes = dyn_cast<DenseIntElementsAttr>(op.getValue());
    require(lanes != nullptr);
    if (!lanes)
      return "";
    if (lanes.isSplat())
      return spell("ct.full(({0},), {1}, ct.int32)", lanes.size(),
                   lanes.getSplatValue<APInt>().getSExtValue());
    for (const auto [position, lane] : llvm::enumerate(lanes))
      require(lane == position);
    return spell("ct.arange({0}, dtype=ct.int32)", lanes.size());
  }

  string comparison(arith::CmpIOp op) {
    static constexpr std::array kSigned{"==", "!=", "<", "<=", ">", ">="};
    const size_t predicate = llvm::to_underlying(op.getPredicate());
    require(predicate < kSigned.size() && op.getLhs().getType().isInteger(32));
    return spell("{0} {1} {2}", name(op.getLhs()),
                 kSigned[predicate % kSigned.size()], name(op.getRhs()));
  }

  string update(tile::AtomicRMWOp op) {
    static const llvm::SmallDenseMap<tile::AtomicKind, StringRef> kNames{
        {tile::AtomicKind::Add, "add"},
        {tile::AtomicKind::MaxS, "max"},
        {tile::AtomicKind::Exchange, "xchg"}};
    require(kNames.contains(op.getKind()) && !op.getMask());
    return spell("ct.atomic_{0}({1}, {2}, {3}, {4})",
                 kNames.lookup(op.getKind()), name(op.getBase()),
                 position(op.getIndices()[0]), name(op.getTile()), orderOf(op));
  }

  /// Empty if `op` is no access.
  string access(Operation *op) {
    return llvm::TypeSwitch<Operation *, string>(op)
        .Case([&](tile::LoadOp load) {
          require(load.getExtents().empty());
          const int64_t lanes = lanesOf(load.getTile());
          return spell("ct.load({0}, ({1},), ({2},))", name(load.getBase()),
                       position(load.getOffsets()[0], lanes), lanes);
        })
        .Case([&](tile::StoreOp store) {
          require(store.getExtents().empty());
          return spell(
              "ct.store({0}, ({1},), {2})", name(store.getBase()),
              position(store.getOffsets()[0], lanesOf(store.getTile())),
              name(store.getTile()));
        })
        .Case([&](tile::GatherOp gather) {
          require(!gather.getMask());
          return spell("ct.gather({0}, {1})", name(gather.getBase()),
                       position(gather.getIndices()[0]));
        })
        .Case([&](tile::ScatterOp scatter) {
          require(!scatter.getMask());
          return spell("ct.scatter({0}, {1}, {2})", name(scatter.getBase()),
                       position(scatter.getIndices()[0]),
                       name(scatter.getTile()));
        })
        .Case([&](tile::AtomicLoadOp load) {
          require(!load.getMask());
          return spell("ct.load({0}, ({1},), (1,), {2})", name(load.getBase()),
                       cell(load.getIndices()[0]), orderOf(load));
        })
        .Case([&](tile::AtomicStoreOp store) {
          require(!store.getMask());
          return spell("ct.store({0}, ({1},), {2}, {3})", name(store.getBase()),
                       cell(store.getIndices()[0]), name(store.getTile()),
                       orderOf(store));
        })
        .Case([&](tile::AtomicRMWOp rmw) { return update(rmw); })
        .Default([](Operation *) { return ""; });
  }

  string expression(Operation *op) {
    return llvm::TypeSwitch<Operation *, string>(op)
        .Case([&](arith::ConstantOp tile) { return constantTile(tile); })
        .Case([&](arith::CmpIOp test) { return comparison(test); })
        .Case([&](arith::SelectOp select) {
          return spell("{0} if {1} else {2}", name(select.getTrueValue()),
                       name(select.getCondition()),
                       name(select.getFalseValue()));
        })
        .Case([&](tensor::SplatOp splat) {
          return spell("ct.full(({0},), {1}, ct.int32)", lanesOf(splat),
                       name(splat.getInput()));
        })
        .Case([&](tensor::ExtractOp lane) {
          require(lanesOf(lane.getTensor()) == 1);
          return name(lane.getTensor()) + ".item()";
        })
        .Case([&](memref::CastOp same) { return name(same.getSource()); })
        .Case([&](memref::SubViewOp slice) {
          require(slice.hasUnitStride());
          return spell("{0}.slice(0, {1}, {1} + {2})", name(slice.getSource()),
                       position(slice.getMixedOffsets()[0]),
                       slice.getStaticSizes()[0]);
        })
        .Case([&](arith::SIToFPOp cast) {
          return spell("ct.astype({0}, ct.float32)", name(cast.getIn()));
        })
        .Case([&](arith::FPToSIOp cast) {
          return spell("ct.astype({0}, ct.int32)", name(cast.getIn()));
        })
        .Case([](tile::BlockIdOp id) {
          return spell("ct.bid({0})", id.getAxis());
        })
        .Default([&](Operation *) -> string {
          const char *format = kFormats.lookup(op->getName().getStringRef());
          require(format && !op->getResult(0).getType().isInteger(1));
          return format ? spell(format, name(op->getOperand(0)),
                                name(op->getOperand(1)))
                        : "";
        });
  }

  void arm(scf::IfOp branch, Region &region) {
    if (region.empty())
      return;
    statements(region.front());
    assign(branch.getResults(), region.front().getTerminator()->getOperands());
  }

  void branch(scf::IfOp op) {
    auto loop = dyn_cast<scf::ForOp>(op->getParentOp());
    const bool continues = op->hasAttr(cutile::kContinuesAttr) && loop &&
                           isa<scf::YieldOp>(op->getNextNode());
    nest("if " + name(op.getCondition()) + ":", [&] {
      arm(op, op.getThenRegion());
      if (!continues)
        return;
      assign(loop.getRegionIterArgs(), loop.getYieldedValues());
      line("continue");
    });
    if (continues)
      arm(op, op.getElseRegion());
    else if (!op.getElseRegion().empty())
      nest("else:", [&] { arm(op, op.getElseRegion()); });
  }

  void countedLoop(scf::ForOp op) {
    require(!op.getUnsignedCmp());
    assign(op.getRegionIterArgs(), op.getInitArgs());
    const string range =
        list({op.getLowerBound(), op.getUpperBound(), op.getStep()});
    nest(spell("for {0} in range({1}):", name(op.getInductionVar()), range),
         [&] {
           statements(*op.getBody());
           assign(op.getRegionIterArgs(), op.getYieldedValues());
         });
    assign(op.getResults(), op.getRegionIterArgs());
  }

  void whileLoop(scf::WhileOp op) {
    // A variable that a loop assigns needs a value before it.
    require(llvm::equal(op.getResultTypes(), op.getInits().getTypes()));
    assign(op.getBeforeArguments(), op.getInits());
    assign(op.getResults(), op.getInits());
    nest("while True:", [&] {
      statements(*op.getBeforeBody());
      assign(op.getResults(), op.getConditionOp().getArgs());
      nest("if not " + name(op.getConditionOp().getCondition()) + ":",
           [&] { line("break"); });
      assign(op.getAfterArguments(), op.getResults());
      statements(*op.getAfterBody());
      assign(op.getBeforeArguments(), op.getYieldOp().getResults());
    });
  }

  void statement(Operation *op) {
    if (auto loop = dyn_cast<scf::ForOp>(op))
      return countedLoop(loop);
    if (auto loop = dyn_cast<scf::WhileOp>(op))
      return whileLoop(loop);
    if (auto choice = dyn_cast<scf::IfOp>(op))
      return branch(choice);
    if (isa<tile::AccessOpInterface>(op)) {
      require(llvm::all_of(op->getOperandTypes(), [](Type type) {
        return isIndex(type) || hasCounterpart(type);
      }));
      const string call = obstacle.empty() ? access(op) : "";
      require(!call.empty());
      return op->use_empty() ? line(call) : define(op->getResult(0), call);
    }
    require(op->getNumResults() == 1 && isMemoryEffectFree(op));
    if (!obstacle.empty())
      return;
    const Type type = op->getResult(0).getType();
    if (!isIndex(type) &&
        (isa<ShapedType>(type) || !isa<arith::ConstantOp>(op)))
      define(op->getResult(0), expression(op));
  }

  void statements(Block &block) {
    for (Operation &op : block.without_terminator()) {
      current = &op;
      statement(&op);
    }
  }

  string text, obstacle;
  Operation *current = nullptr;
  size_t indent = 0;
  DenseMap<Value, size_t> numbers;
};

} // namespace

llvm::Expected<string> cutile::printAsPython(ModuleOp module) {
  if (!llvm::hasSingleElement(module.getOps()) ||
      !isa<func::FuncOp>(module.getBody()->front()))
    return llvm::createStringError("error: memproof can write only a module of "
                                   "one function as Python for cuda.tile");
  return Printer().print(cast<func::FuncOp>(module.getBody()->front()));
}
