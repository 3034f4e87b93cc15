// The functions that upstream's lowerings call: those of C for memory, and
// those of MLIR's runtime for copies and for printing.
#include "oracle/import/llvm/Raiser.h"
#include "oracle/import/upstream/Constants.h"
#include "oracle/kernel/Builder.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace memproof::oracle;
using namespace memproof::oracle::raising;
using llvm::StringRef;
namespace memref = mlir::memref;
namespace vector = mlir::vector;

static void raiseMalloc(Raiser &r, LLVM::CallOp call) {
  r.setResult(
      call, allocate(r, call.getOperand(0), kDefaultAlignment, true).leaves());
}

static void raiseAlignedAlloc(Raiser &r, LLVM::CallOp call) {
  const int64_t alignment = constantOf(call.getOperand(0)).value_or(0);
  if (!llvm::isPowerOf2_64(alignment))
    return r.refuse("an alignment that is no constant power of two");
  r.setResult(call, allocate(r, call.getOperand(1), alignment, true).leaves());
}

static void raiseFree(Raiser &r, LLVM::CallOp call) {
  RaisedBuilder &b = r.b;
  const auto [view, slack] = r.pointer(call.getOperand(0));
  memref::DeallocOp::create(
      b, b.view(view, b.poisonIf(b.number(0), b.compare("ne", slack, 0)), {},
                b.getI8Type()));
}

/// It takes the size of a cell, and two pointers to unranked descriptors. The
/// sizes of the first count for both.
static void raiseStridedCopy(Raiser &r, LLVM::CallOp call) {
  RaisedBuilder &b = r.b;
  const int64_t bytes = constantOf(call.getOperand(0)).value_or(0);
  const Type unranked =
      lowered(mlir::UnrankedMemRefType::get(b.getI8Type(), 0));
  std::array<Leaves, 2> descriptors;
  for (auto [descriptor, pointer] :
       llvm::zip(descriptors, llvm::drop_begin(call.getOperands())))
    if (const Leaves outer = r.unbox(r.pointer(pointer).view);
        areAlike(mlir::ValueRange(outer).getTypes(), leavesOf(unranked)))
      descriptor = r.unboxRanked(outer);
  if (!llvm::is_contained({1, 2, 4, 8}, bytes) || descriptors[0].empty() ||
      descriptors[0].size() != descriptors[1].size())
    return r.refuse("such a call to @memrefCopy");
  auto fieldsOf = [&](llvm::ArrayRef<Value> descriptor) {
    return llvm::map_to_vector(descriptor.drop_front(2 * Pointer::kLeaves),
                               [&](Value field) { return b.toIndex(field); });
  };
  const Leaves first = fieldsOf(descriptors[0]);
  const size_t rank = first.size() / 2;
  const llvm::SmallVector<int64_t> open(rank, mlir::ShapedType::kDynamic);
  const auto views =
      llvm::map_to_vector(descriptors, [&](const Leaves &own) -> Value {
        const Leaves fields = fieldsOf(own);
        const Value start =
            b.view(Pointer::in(own, 1).view, b.number(0), {}, b.getI8Type());
        return memref::ReinterpretCastOp::create(
            b, withAnyLayout(open, b.getI8Type()), start, fields.front(),
            llvm::ArrayRef(first).slice(1, rank),
            llvm::ArrayRef(fields).take_back(rank));
      });
  r.cells.stridedCopies.push_back(
      {memref::CopyOp::create(b, views[0], views[1]), bytes});
}

static void raiseAbort(Raiser &r, LLVM::CallOp) {
  mlir::cf::AssertOp::create(r.b, r.b.number(r.b.getI1Type(), 0), "");
}

/// The constant string that `call` takes.
static std::optional<std::string> textOf(Raiser &r, LLVM::CallOp call) {
  const Value view = r.pointer(call.getOperand(0)).view;
  auto use = r.cells.origins.contains(view)
                 ? view.getDefiningOp()
                       ->getOperand(0)
                       .getDefiningOp<memref::GetGlobalOp>()
                 : nullptr;
  auto global = use ? r.symbols.lookupNearestSymbolFrom<memref::GlobalOp>(
                          use, use.getNameAttr())
                    : nullptr;
  std::vector<uint64_t> cells;
  if (global && global.getConstant() &&
      global.getType().getElementType().isInteger(8))
    cells = initialCellsOf(global).value_or(cells);
  const auto end = llvm::find(cells, 0);
  if (end != cells.end())
    return std::string(cells.begin(), end);
  r.refuse("printing a string that is no constant");
  return std::nullopt;
}

/// The message of an assertion is no outcome.
static void raisePuts(Raiser &r, LLVM::CallOp call) {
  auto next = mlir::dyn_cast<LLVM::CallOp>(call->getNextNode());
  if (textOf(r, call) && (!next || next.getCallee() != "abort"))
    r.refuse("a call to @puts that no call to @abort follows");
}

static void raisePrintString(Raiser &r, LLVM::CallOp call) {
  if (const std::optional<std::string> text = textOf(r, call))
    vector::PrintOp::create(r.b, *text);
}

/// The runtime takes floats of 16 bits as integers.
static void raisePrintNumber(Raiser &r, LLVM::CallOp call) {
  RaisedBuilder &b = r.b;
  const StringRef kind = call.getCallee().value_or("").substr(strlen("print"));
  Value number = call.getOperand(0);
  if (kind == "U64")
    number = b.toIndex(number);
  if (kind.ends_with("16"))
    number = mlir::arith::BitcastOp::create(
        b, kind == "F16" ? Type(b.getF16Type()) : b.getBF16Type(), number);
  vector::PrintOp::create(b, number);
}

using Rule = void (*)(Raiser &, LLVM::CallOp);

/// By the name and the type of the function.
static const llvm::StringMap<Rule> &rules() {
  constexpr Rule kPunctuation = [](Raiser &, LLVM::CallOp) {};
  static const llvm::StringMap<Rule> kRules{
      {"malloc(i64) -> !llvm.ptr", raiseMalloc},
      {"aligned_alloc(i64, i64) -> !llvm.ptr", raiseAlignedAlloc},
      {"free(!llvm.ptr) -> ()", raiseFree},
      {"memrefCopy(i64, !llvm.ptr, !llvm.ptr) -> ()", raiseStridedCopy},
      {"abort() -> ()", raiseAbort},
      {"puts(!llvm.ptr) -> ()", raisePuts},
      {"printString(!llvm.ptr) -> ()", raisePrintString},
      {"printI64(i64) -> ()", raisePrintNumber},
      {"printU64(i64) -> ()", raisePrintNumber},
      {"printF16(i16) -> ()", raisePrintNumber},
      {"printBF16(i16) -> ()", raisePrintNumber},
      {"printF32(f32) -> ()", raisePrintNumber},
      {"printF64(f64) -> ()", raisePrintNumber},
      {"printOpen() -> ()", kPunctuation},
      {"printClose() -> ()", kPunctuation},
      {"printComma() -> ()", kPunctuation},
      {"printNewline() -> ()", kPunctuation}};
  return kRules;
}

bool raising::isOutputFunction(StringRef name) {
  return llvm::any_of(rules().keys(), [&](StringRef key) {
    return key.split('(').first == name && key.ends_with("()");
  });
}

bool raising::raiseLibraryCall(Raiser &r, LLVM::CallOp call) {
  StringRef name = call.getCallee().value_or("");
  if (name == "_mlir_memref_to_llvm_alloc")
    name = "malloc";
  name.consume_front("_mlir_memref_to_llvm_");
  const Rule rule =
      rules().lookup(llvm::formatv("{0}{1}", name,
                                   r.b.getFunctionType(call.getOperandTypes(),
                                                       call.getResultTypes()))
                         .str());
  if (rule)
    rule(r, call);
  return rule != nullptr;
}
