// Values as they cross the boundary of a function, and the ops of control flow.
#include "oracle/import/llvm/Pointers.h"
#include "oracle/import/llvm/Raiser.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace memproof::oracle;
using namespace memproof::oracle::raising;
using Kind = Convention::Kind;
namespace cf = mlir::cf;

static Value take(Raiser &r, Kind kind, llvm::ArrayRef<Value> passed,
                  Type type) {
  if (kind == Kind::Leaves)
    return passed.front();
  if (kind == Kind::Descriptors || !mlir::isa<mlir::BaseMemRefType>(type))
    return r.lift(passed, type);
  if (kind == Kind::BarePointers)
    return r.liftBare(passed.front(), mlir::cast<mlir::MemRefType>(type));
  const Leaves descriptor = r.unbox(passed.front());
  if (areAlike(mlir::ValueRange(descriptor).getTypes(),
               leavesOf(lowered(type))))
    return r.lift(descriptor, type);
  r.refuse("a pointer to another descriptor than the signature has");
  return r.b.poison(type);
}

static Leaves pass(Raiser &r, Kind kind, Value value) {
  if (kind == Kind::Leaves)
    return {value};
  auto memref = mlir::dyn_cast<mlir::BaseMemRefType>(value.getType());
  if (kind == Kind::Descriptors || !memref)
    return r.lower(value);
  return (kind == Kind::BarePointers
              ? r.pointTo(value, r.b.number(0), {memref.getElementType()})
              : r.box(r.lower(value)))
      .leaves();
}

/// The results of a C interface share one pointer, and so have none each.
static Kind ofResults(const Convention &convention) {
  return convention.kind == Kind::CInterface ? Kind::Descriptors
                                             : convention.kind;
}

Leaves raising::takeArguments(Raiser &r, const Convention &convention,
                              llvm::ArrayRef<Value> passed) {
  return llvm::map_to_vector(convention.signature.getInputs(), [&](Type type) {
    const auto own = passed.take_front(convention.argumentLeaves(type).size());
    passed = passed.drop_front(own.size());
    return take(r, convention.kind, own, type);
  });
}

Leaves raising::takeResults(Raiser &r, const Convention &convention,
                            llvm::ArrayRef<Value> passed) {
  return llvm::map_to_vector(convention.signature.getResults(), [&](Type type) {
    const Types expected = convention.resultLeaves(type);
    const auto own = passed.take_front(expected.size());
    passed = passed.drop_front(own.size());
    // The caller has no other pointer to free.
    if (convention.kind == Kind::BarePointers && hasPointers(expected))
      r.b.make(kDescriptorOp, {own[0], own[1], own[0]}, {});
    if (areAlike(mlir::ValueRange(own).getTypes(), expected))
      return take(r, ofResults(convention), own, type);
    r.refuse("a pointer to other results than the signature has");
    return r.b.poison(type);
  });
}

static Leaves passAll(Raiser &r, Kind kind, mlir::ValueRange values) {
  Leaves leaves;
  for (const Value value : values)
    leaves.append(pass(r, kind, value));
  return leaves;
}

Leaves raising::passArguments(Raiser &r, const Convention &convention,
                              mlir::ValueRange values) {
  return passAll(r, convention.kind, values);
}

Leaves raising::passResults(Raiser &r, const Convention &convention,
                            mlir::ValueRange values) {
  return passAll(r, ofResults(convention), values);
}

static void raiseCall(Raiser &r, LLVM::CallOp op) {
  const auto found = r.callees.find(
      op.getCalleeAttr()
          ? r.symbols.lookupNearestSymbolFrom(op, op.getCalleeAttr())
          : nullptr);
  if (found == r.callees.end() || op.getCConv() != LLVM::CConv::C ||
      op.getMemoryEffectsAttr() || !op.getOpBundleOperands().empty() ||
      op.getFastmathFlags() != LLVM::FastmathFlags::none)
    return r.refuse("a call that is indirect, or has attributes of its own,");
  const auto &[function, convention, hasSignature, obstacle, mayBeLibrary] =
      found->second;
  if (mayBeLibrary && !hasSignature && raiseLibraryCall(r, op))
    return;
  if (obstacle)
    return r.refuse(*obstacle);
  const Leaves passed = r.get(op.getArgOperands());
  const bool isBoxed = convention.returnsThroughPointer();
  auto call = mlir::func::CallOp::create(
      r.b, function,
      takeArguments(
          r, convention,
          llvm::ArrayRef(passed).drop_front(isBoxed ? Pointer::kLeaves : 0)));
  const Leaves results = passResults(r, convention, call.getResults());
  if (op.getResult())
    return r.setResult(op, results);
  if (!isBoxed)
    return;
  const auto box = r.boxes.find(passed.front());
  if (box == r.boxes.end() || !box->second.contents.empty() ||
      box->second.block != op->getBlock())
    return r.refuse("results that go to memory which is not made for them");
  box->second.contents = results;
}

static void raiseReturn(Raiser &r, LLVM::ReturnOp op) {
  const auto found = r.callees.find(op->getParentOp());
  if (found == r.callees.end())
    return r.refuse("an llvm.return outside an llvm.func");
  const Convention &convention = found->second.convention;
  mlir::func::ReturnOp::create(r.b,
                               takeResults(r, convention,
                                           convention.returnsThroughPointer()
                                               ? r.unbox(r.resultBox)
                                               : r.get(op.getOperands())));
}

static void raiseSwitch(Raiser &r, LLVM::SwitchOp op) {
  llvm::SmallVector<Leaves> passed;
  for (const mlir::OperandRange values : op.getCaseOperands())
    passed.push_back(r.get(values));
  cf::SwitchOp::create(r.b, op.getValue(), op.getDefaultDestination(),
                       r.get(op.getDefaultOperands()), op.getCaseValuesAttr(),
                       op.getCaseDestinations(),
                       llvm::to_vector_of<mlir::ValueRange>(passed));
}

void raising::addControlRules(Rules &rules) {
  rules.add<LLVM::CallOp>(raiseCall);
  rules.add<LLVM::ReturnOp>(raiseReturn);
  rules.add<LLVM::SwitchOp>(raiseSwitch);
  rules.add<LLVM::BrOp>([](Raiser &r, LLVM::BrOp op) {
    cf::BranchOp::create(r.b, op.getDest(), r.get(op.getDestOperands()));
  });
  rules.add<LLVM::CondBrOp>([](Raiser &r, LLVM::CondBrOp op) {
    cf::CondBranchOp::create(r.b, op.getCondition(), op.getTrueDest(),
                             r.get(op.getTrueDestOperands()), op.getFalseDest(),
                             r.get(op.getFalseDestOperands()));
  });
  rules.add<LLVM::UnreachableOp>([](Raiser &r, mlir::Operation *) {
    mlir::ub::UnreachableOp::create(r.b);
  });
}
