// One statement per op. Integers are unsigned, so they wrap as MLIR's do, and
// are reinterpreted where an op is signed.
#include "tests/differential/OpenCL.h"

#include "support/Files.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::differential;
using llvm::formatv;

namespace {

class Printer {
public:
  llvm::Expected<OpenCLKernel> run(func::FuncOp function) {
    std::vector<std::string> parameters;
    for (const Value argument : function.getArguments()) {
      auto memref = dyn_cast<MemRefType>(argument.getType());
      parameters.push_back(memref ? formatv("global {0} *{1}",
                                            spell(memref.getElementType()),
                                            name(argument))
                                        .str()
                                  : declaration(argument));
    }
    line("#pragma OPENCL FP_CONTRACT OFF");
    open("kernel void entry(" + llvm::join(parameters, ", ") + ")");
    printBlock(function.front(), {});
    close();
    if (launches != 1)
      refuse("anything but one launch");
    if (!refusal.empty())
      return makeError("cannot print " + refusal + " as OpenCL C");
    return std::move(kernel);
  }

private:
  void refuse(std::string what) {
    if (refusal.empty())
      refusal = std::move(what);
  }

  void line(const std::string &text) {
    kernel.source += std::string(2 * depth, ' ') + text + "\n";
  }
  void open(const std::string &head) {
    line(head + " {");
    ++depth;
  }
  void close() {
    --depth;
    line("}");
  }

  StringRef spell(Type type) {
    if (type.isIndex())
      return "ulong";
    if (type.isInteger(32))
      return "uint";
    if (type.isInteger(1))
      return "bool";
    if (!type.isF32())
      refuse(formatv("the type {0}", type));
    return "float";
  }

  std::string name(Value value) {
    return "v" + std::to_string(
                     numbers.try_emplace(value, numbers.size()).first->second);
  }
  std::string signedName(Value value) {
    return (value.getType().isIndex() ? "as_long(" : "as_int(") + name(value) +
           ")";
  }
  std::string declaration(Value value) {
    return spell(value.getType()).str() + " " + name(value);
  }
  void define(Value value, const std::string &expression) {
    line(declaration(value) + " = " + expression + ";");
  }
  void assign(ValueRange variables, ValueRange values) {
    for (auto [variable, value] : llvm::zip(variables, values))
      line(name(variable) + " = " + name(value) + ";");
  }

  std::string cell(TypedValue<MemRefType> memref, ValueRange indices) {
    const MemRefType type = memref.getType();
    if (!type.hasStaticShape() || !type.getLayout().isIdentity() ||
        indices.empty()) {
      refuse(formatv("the type {0}", Type(type)));
      return {};
    }
    std::string at = name(indices.front());
    for (auto [size, index] :
         llvm::drop_begin(llvm::zip(type.getShape(), indices)))
      at = formatv("({0}) * {1} + {2}", at, size, name(index)).str();
    return name(memref) + "[" + at + "]";
  }

  /// What the block yields goes to `results`.
  void printBlock(Block &block, ValueRange results) {
    for (Operation &op : block.without_terminator())
      printOp(&op);
    assign(results, block.getTerminator()->getOperands());
  }

  void printOp(Operation *op) {
    llvm::TypeSwitch<Operation *>(op)
        .Case<arith::ConstantOp, arith::CmpIOp, arith::MaxSIOp, arith::SelectOp,
              memref::LoadOp, memref::StoreOp, memref::AtomicRMWOp, scf::ForOp,
              scf::IfOp, gpu::BarrierOp, gpu::LaunchOp>(
            [&](auto known) { print(known); })
        .Default([&](Operation *other) { printBinary(other); });
  }

  void printBinary(Operation *op) {
    const StringRef opName = op->getName().getStringRef();
    const StringRef symbol = llvm::StringSwitch<StringRef>(opName)
                                 .Cases({"arith.addi", "arith.addf"}, "+")
                                 .Cases({"arith.muli", "arith.mulf"}, "*")
                                 .Case("arith.subi", "-")
                                 .Case("arith.remui", "%")
                                 .Case("arith.shrui", ">>")
                                 .Case("arith.andi", "&")
                                 .Case("arith.ori", "|")
                                 .Case("arith.xori", "^")
                                 .Default("");
    if (symbol.empty())
      return refuse(opName.str());
    define(op->getResult(0), formatv("{0} {1} {2}", name(op->getOperand(0)),
                                     symbol, name(op->getOperand(1))));
  }

  void print(arith::ConstantOp op) {
    if (auto integer = dyn_cast<IntegerAttr>(op.getValue()))
      return define(op, formatv("{0}UL", integer.getValue().getZExtValue()));
    if (auto real = dyn_cast<FloatAttr>(op.getValue()))
      return define(op,
                    formatv("as_float({0}U)",
                            real.getValue().bitcastToAPInt().getZExtValue()));
    refuse("a constant that is no scalar");
  }

  void print(arith::CmpIOp op) {
    StringRef relation = arith::stringifyCmpIPredicate(op.getPredicate());
    const bool isSigned = relation.consume_front("s");
    relation.consume_front("u");
    const StringRef symbol = llvm::StringSwitch<StringRef>(relation)
                                 .Case("eq", "==")
                                 .Case("lt", "<")
                                 .Case("le", "<=")
                                 .Case("gt", ">")
                                 .Case("ge", ">=")
                                 .Default("!=");
    auto operand = [&](Value value) {
      return isSigned ? signedName(value) : name(value);
    };
    define(op, formatv("{0} {1} {2}", operand(op.getLhs()), symbol,
                       operand(op.getRhs())));
  }

  void print(arith::MaxSIOp op) {
    define(op, formatv("max({0}, {1})", signedName(op.getLhs()),
                       signedName(op.getRhs())));
  }

  void print(arith::SelectOp op) {
    define(op, formatv("{0} ? {1} : {2}", name(op.getCondition()),
                       name(op.getTrueValue()), name(op.getFalseValue())));
  }

  void print(memref::LoadOp op) {
    define(op, cell(op.getMemref(), op.getIndices()));
  }

  void print(memref::StoreOp op) {
    line(formatv("{0} = {1};", cell(op.getMemref(), op.getIndices()),
                 name(op.getValue())));
  }

  void print(memref::AtomicRMWOp op) {
    if (op.getKind() != arith::AtomicRMWKind::addi)
      return refuse("an atomic other than addi");
    define(op,
           formatv("atomic_add(&{0}, {1})",
                   cell(op.getMemref(), op.getIndices()), name(op.getValue())));
  }

  /// The results carry the values from trip to trip. The body works on copies,
  /// so it may yield them in any order.
  void print(scf::ForOp op) {
    if (op.getUnsignedCmp())
      return refuse("an unsigned loop");
    for (auto [result, initial] : llvm::zip(op.getResults(), op.getInitArgs()))
      define(result, name(initial));
    const Value counter = op.getInductionVar();
    open(formatv("for ({0} = {1}; {2} < {3}; {4} += {5})", declaration(counter),
                 name(op.getLowerBound()), signedName(counter),
                 signedName(op.getUpperBound()), name(counter),
                 name(op.getStep())));
    for (auto [copy, result] :
         llvm::zip(op.getRegionIterArgs(), op.getResults()))
      define(copy, name(result));
    printBlock(*op.getBody(), op.getResults());
    close();
  }

  void print(scf::IfOp op) {
    for (const Value result : op.getResults())
      line(declaration(result) + ";");
    open("if (" + name(op.getCondition()) + ")");
    printBlock(*op.thenBlock(), op.getResults());
    close();
    if (Block *otherwise = op.elseBlock()) {
      open("else");
      printBlock(*otherwise, op.getResults());
      close();
    }
  }

  void print(gpu::BarrierOp) {
    line("barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);");
  }

  void print(gpu::LaunchOp op) {
    ++launches;
    kernel.gridSize = constantSizes(op.getGridSizeOperandValues());
    kernel.blockSize = constantSizes(op.getBlockSizeOperandValues());
    defineIds(op.getBlockIds(), "get_group_id");
    defineIds(op.getThreadIds(), "get_local_id");
    defineIds(op.getGridSize(), "get_num_groups");
    defineIds(op.getBlockSize(), "get_local_size");
    declareArrays(op.getWorkgroupAttributions(), "local");
    declareArrays(op.getPrivateAttributions(), "private");
    printBlock(op.getBody().front(), {});
  }

  std::array<int64_t, 3> constantSizes(gpu::KernelDim3 sizes) {
    auto constant = [&](Value size) {
      const std::optional<int64_t> value = getConstantIntValue(size);
      if (!value)
        refuse("a launch of dynamic size");
      return value.value_or(0);
    };
    return {constant(sizes.x), constant(sizes.y), constant(sizes.z)};
  }

  void defineIds(gpu::KernelDim3 ids, StringRef builtin) {
    for (auto [dim, id] : llvm::enumerate(std::array{ids.x, ids.y, ids.z}))
      if (!id.use_empty())
        define(id, formatv("{0}({1})", builtin, dim));
  }

  void declareArrays(ArrayRef<BlockArgument> arrays, StringRef space) {
    for (const Value array : arrays) {
      auto type = cast<MemRefType>(array.getType());
      line(formatv("{0} {1} {2}[{3}];", space, spell(type.getElementType()),
                   name(array), type.getNumElements()));
    }
  }

  OpenCLKernel kernel;
  DenseMap<Value, unsigned> numbers;
  std::string refusal;
  size_t depth = 0;
  unsigned launches = 0;
};

} // namespace

llvm::Expected<OpenCLKernel> differential::printOpenCL(ModuleOp module) {
  auto functions = module.getOps<func::FuncOp>();
  if (!llvm::hasSingleElement(functions))
    return makeError("expected one function");
  return Printer().run(*functions.begin());
}
