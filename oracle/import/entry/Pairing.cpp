#include "oracle/import/entry/Pairing.h"

#include "oracle/import/Import.h"
#include "oracle/import/core/Types.h"
#include "oracle/import/upstream/SmallFloats.h"
#include "oracle/import/upstream/TensorUses.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::oracle;
using llvm::formatv;
using mlir::FunctionOpInterface;

static bool isMaterialization(mlir::OpOperand &use) {
  auto writer =
      mlir::dyn_cast<mlir::DestinationStyleOpInterface>(use.getOwner());
  return writer && writer.isDpsInit(&use) &&
         writer->getName().getStringRef() ==
             "bufferization.materialize_in_destination";
}

static bool precedes(mlir::Operation *op, mlir::Operation *later) {
  mlir::Operation *inBlock =
      later ? later->getBlock()->findAncestorOpInBlock(*op) : nullptr;
  return inBlock && inBlock->isBeforeInBlock(later);
}

bool oracle::receivesResult(mlir::Value tensor) {
  struct Alias {
    mlir::Value value;
    /// It surely lies in the buffer, where others only may.
    bool isSure;
    /// A materialization that overwrites all of it.
    mlir::Operation *overwriter;
  };
  bool isMaterialized = false;
  llvm::DenseSet<std::pair<mlir::Value, mlir::Operation *>> seen;
  for (llvm::SmallVector<Alias> work{{tensor, true, nullptr}}; !work.empty();) {
    auto [value, isSure, overwriter] = work.pop_back_val();
    if (!isSure && !seen.insert({value, overwriter}).second)
      continue;
    for (mlir::OpOperand &use : value.getUses())
      if (isSure && isMaterialization(use) &&
          use.getOwner()->getBlock() == value.getParentBlock() &&
          !precedes(use.getOwner(), overwriter))
        overwriter = use.getOwner();
    for (mlir::OpOperand &use : value.getUses()) {
      mlir::Operation *user = use.getOwner();
      const bool materializes = isSure && isMaterialization(use);
      isMaterialized |= materializes;
      if (materializes || has(user, Trait::ViewsTensor)) {
        work.push_back({user->getResult(0), isSure, overwriter});
      } else if (!onlyReads(use)) {
        if (!precedes(user, overwriter))
          return false;
        for (const mlir::Value result :
             overwriter->getBlock()->findAncestorOpInBlock(*user)->getResults())
          if (mlir::isa<mlir::ShapedType>(result.getType()) &&
              !mlir::isa<mlir::VectorType>(result.getType()))
            work.push_back({result, false, overwriter});
      }
    }
  }
  return isMaterialized;
}

/// The one dense type, if any, to which the unranked `argument` is cast.
static mlir::MemRefType rankedTypeOf(mlir::Value argument) {
  llvm::SmallSetVector<mlir::MemRefType, 1> types;
  for (mlir::Operation *user : argument.getUsers())
    if (auto cast = mlir::dyn_cast<mlir::memref::CastOp>(user))
      if (auto type = mlir::dyn_cast<mlir::MemRefType>(cast.getType()))
        types.insert(type);
  return types.size() == 1 && types.front().getLayout().isIdentity()
             ? types.front()
             : mlir::MemRefType();
}

Boundary::Boundary(FunctionOpInterface function) {
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    std::optional<Origin> origin = originOf(function, index);
    if (mlir::isa<mlir::TensorType>(type)) {
      auto writable =
          function.getArgAttrOfType<mlir::BoolAttr>(index, kWritableAttr);
      origin = !writable || writable.getValue() ? Origin::Tensor
                                                : Origin::ReadOnlyTensor;
      if (origin == Origin::Tensor && !function.isExternal() &&
          receivesResult(function.getArgument(index)))
        origin = Origin::Result;
    }
    arguments.push_back({type, origin});
    if (mlir::isa<mlir::UnrankedMemRefType>(type) && !function.isExternal())
      arguments.back().ranked = rankedTypeOf(function.getArgument(index));
  }
  for (const mlir::Type type : function.getResultTypes())
    results.push_back({type, std::nullopt});
}

/// Whether `to` is a memref that could hold the tensor or memref `from`.
static bool couldHold(mlir::Type from, mlir::Type to) {
  auto value = mlir::dyn_cast<mlir::ShapedType>(from);
  auto buffer = mlir::dyn_cast<mlir::MemRefType>(to);
  return mlir::isa<mlir::RankedTensorType, mlir::MemRefType>(from) && buffer &&
         value.getShape() == buffer.getShape() &&
         value.getElementType() == buffer.getElementType() &&
         !irregularLayoutOf(from) && !irregularLayoutOf(to);
}

/// Whether `to` is the dense box into which the layout of `from` maps.
static bool isNormalization(mlir::Type from, mlir::Type to) {
  auto before = mlir::dyn_cast<mlir::MemRefType>(from);
  auto after = mlir::dyn_cast<mlir::MemRefType>(to);
  if (!before || !after || before.getLayout().isIdentity() ||
      !after.getLayout().isIdentity() || !after.hasStaticShape() ||
      before.getElementType() != after.getElementType())
    return false;
  const std::optional<ValueType> type = convertType(before);
  if (irregularLayoutOf(before))
    return type &&
           type->sizes == convertType(after).value_or(ValueType{}).sizes;
  if (!type || after.getRank() != 1 || before.getShape() == after.getShape())
    return false;
  int64_t last = type->offset.value_or(-1);
  for (auto [size, stride] : llvm::zip(type->sizes, type->strides)) {
    if (last < 0 || !size || stride.value_or(-1) < 0)
      return false;
    last += (*size - 1) * stride.value_or(0);
  }
  return last >= 0 && last < after.getNumElements();
}

/// The tensor that `value` is an update of, or null.
static mlir::Value updatedBy(mlir::Value value) {
  auto result = mlir::dyn_cast<mlir::OpResult>(value);
  mlir::Operation *op = value.getDefiningOp();
  if (!result || !mlir::isa<mlir::TensorType>(value.getType()))
    return {};
  if (auto writer = mlir::dyn_cast<mlir::DestinationStyleOpInterface>(op))
    return writer.getTiedOpOperand(result)->get();
  auto loop = mlir::dyn_cast<mlir::scf::ForOp>(op);
  return loop ? loop.getInitArgs()[result.getResultNumber()] : mlir::Value();
}

/// The argument that `function` surely gives as result `index`, or that a
/// tensor is an update of.
static std::optional<unsigned> returnedArgument(FunctionOpInterface function,
                                                unsigned index) {
  std::optional<unsigned> found;
  for (mlir::Block &block : function.getFunctionBody()) {
    if (!block.back().hasTrait<mlir::OpTrait::ReturnLike>())
      continue;
    mlir::Value value = block.back().getOperand(index);
    while (auto cast = value.getDefiningOp<mlir::memref::CastOp>())
      value = cast.getSource();
    while (const mlir::Value old = updatedBy(value))
      value = old;
    auto argument = mlir::dyn_cast<mlir::BlockArgument>(value);
    if (!argument ||
        !mlir::isa<mlir::MemRefType, mlir::RankedTensorType>(value.getType()) ||
        !argument.getOwner()->isEntryBlock() ||
        found.value_or(argument.getArgNumber()) != argument.getArgNumber())
      return std::nullopt;
    found = argument.getArgNumber();
  }
  return found;
}

namespace {

class Pairer {
public:
  Pairer(FunctionOpInterface source, FunctionOpInterface target,
         const SourceFile *text)
      : source(source), target(target), text(text),
        pairing{Boundary(source), Boundary(target), {}} {}

  std::variant<Pairing, std::string> run() && {
    const size_t inputs = source.getNumArguments();
    if (target.getNumArguments() < inputs ||
        target.getNumResults() > source.getNumResults())
      return kCounts.str();
    for (unsigned index = 0; index < inputs; ++index)
      pairArgument(index);
    if (!tensors.empty())
      pairing.notes.insert(pairing.notes.begin(),
                           "these tensors are paired with buffers: " +
                               llvm::join(tensors, ", "));
    pairResults();
    if (change)
      return std::move(*change);
    return std::move(pairing);
  }

private:
  static constexpr llvm::StringLiteral kCounts =
      "the number of arguments or results";

  /// The type in which `what` is compared, on the source's side.
  mlir::Type pairTypes(const std::string &what, mlir::Type from,
                       mlir::Type to) {
    const bool wasTensor = mlir::isa<mlir::TensorType>(from);
    if (wasTensor && couldHold(from, to)) {
      pairing.bufferizes = true;
      return to;
    }
    if (isNormalization(from, to)) {
      pairing.notes.push_back(formatv(
          "{0} : {1} is paired with the same memory as {2}", what, from, to));
      return to;
    }
    if (from != to &&
        (wasTensor != mlir::isa<mlir::TensorType>(to) ||
         mlir::isa<mlir::VectorType>(from) != mlir::isa<mlir::VectorType>(to) ||
         irregularLayoutOf(from) != irregularLayoutOf(to) ||
         smallFloatOf(from) != smallFloatOf(to)))
      change = formatv("{0} from {1} to {2}", what, from, to);
    return from;
  }

  void pairArgument(unsigned index) {
    Boundary::Argument &ours = pairing.source.arguments[index],
                       &theirs = pairing.target.arguments[index];
    const std::string name = nameOf(source.getArgument(index), text);
    if (mlir::isa<mlir::TensorType>(ours.type) &&
        couldHold(ours.type, theirs.type))
      tensors.push_back(name);
    ours.type = pairTypes(name, ours.type, theirs.type);
    if (ours.origin)
      theirs.origin = ours.origin;
    theirs.ranked = ours.type == theirs.type ? ours.ranked : nullptr;
  }

  /// Results go missing in two ways: all buffers become new arguments, or those
  /// that are arguments anyway are dropped.
  void pairResults() {
    const bool dropsSome = target.getNumResults() < source.getNumResults();
    const bool addsArguments =
        target.getNumArguments() > source.getNumArguments();
    mlir::TypeRange left = target.getResultTypes();
    for (auto [index, result] : llvm::enumerate(pairing.source.results)) {
      const std::string what = "result " + std::to_string(index);
      const bool isBuffer =
          mlir::isa<mlir::TensorType, mlir::BaseMemRefType>(result.type);
      if (dropsSome && isBuffer &&
          (addsArguments ? moveOut(what, result) : drop(what, index)))
        continue;
      if (left.empty()) {
        change = kCounts;
        return;
      }
      // A result's sizes are compared like its cells, so either may fix more.
      mlir::Type from = result.type;
      if (auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(from);
          tensor && mlir::isa<mlir::MemRefType>(left.front()) &&
          mlir::succeeded(mlir::verifyCompatibleShape(from, left.front())))
        from =
            tensor.clone(mlir::cast<mlir::MemRefType>(left.front()).getShape());
      const mlir::Type paired = pairTypes(what, from, left.front());
      if (mlir::isa<mlir::TensorType>(result.type) && paired != result.type)
        pairing.notes.push_back(what + " is paired with the contents of the "
                                       "returned buffer");
      result.type = paired;
      left = left.drop_front();
    }
    if (!dropsSome)
      addWorkspaces();
    if (!left.empty() ||
        pairing.source.arguments.size() != target.getNumArguments())
      change = kCounts;
  }

  /// A planner may ask its caller for the memory that the source allocates. Of
  /// one with a dynamic size, nothing says how large it has to be.
  void addWorkspaces() {
    for (size_t position = pairing.source.arguments.size();
         position < target.getNumArguments(); ++position) {
      Boundary::Argument &workspace = pairing.target.arguments[position];
      auto type = mlir::dyn_cast<mlir::MemRefType>(workspace.type);
      if (!type || !type.hasStaticShape() || !type.getLayout().isIdentity())
        return;
      workspace.origin = Origin::Tensor;
      workspace.isWorkspace = true;
      workspace.alignment =
          alignmentOf(target.getArgAttr(position, kAlignAttr));
      pairing.source.arguments.push_back(workspace);
      pairing.notes.push_back(formatv(
          "the new argument {0} is taken for a workspace, which overlaps "
          "nothing, and whose contents are no outcome",
          position));
    }
  }

  bool moveOut(const std::string &what, Boundary::Result &result) {
    const size_t position = pairing.source.arguments.size();
    if (position >= target.getNumArguments() ||
        !couldHold(result.type, target.getArgumentTypes()[position]))
      return false;
    pairing.bufferizes |= mlir::isa<mlir::TensorType>(result.type);
    pairing.target.arguments[position].origin = Origin::Result;
    pairing.source.arguments.push_back(pairing.target.arguments[position]);
    result = {{}, position};
    pairing.notes.push_back(
        formatv("{0} is paired with the new argument {1}, which has its shape",
                what, position));
    return true;
  }

  bool drop(const std::string &what, unsigned index) {
    const std::optional<unsigned> position = returnedArgument(source, index);
    const bool isTensor =
        mlir::isa<mlir::TensorType>(source.getResultTypes()[index]);
    if (!position ||
        (isTensor &&
         (!mlir::isa<mlir::MemRefType>(target.getArgumentTypes()[*position]) ||
          pairing.source.arguments[*position].origin != Origin::Tensor)))
      return false;
    pairing.source.results[index] = {{}, isTensor ? position : std::nullopt};
    pairing.source.isGuessed |= isTensor;
    // It is no longer free to be overwritten.
    for (Boundary *side : {&pairing.source, &pairing.target})
      if (side->arguments[*position].origin == Origin::Tensor)
        side->arguments[*position].origin = Origin::Result;
    pairing.notes.push_back(
        formatv("{0} is dropped, and paired with {1}, which the source {2}",
                what, nameOf(source.getArgument(*position), text),
                isTensor ? "updates" : "returns"));
    return true;
  }

  FunctionOpInterface source, target;
  const SourceFile *text;
  Pairing pairing;
  std::vector<std::string> tensors;
  std::optional<std::string> change;
};

} // namespace

std::variant<Pairing, std::string>
oracle::pairSignatures(FunctionOpInterface source, FunctionOpInterface target,
                       const SourceFile *text) {
  return Pairer(source, target, text).run();
}
