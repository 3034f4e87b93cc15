#include "oracle/import/llvm/Conventions.h"

#include "ir/contract/Contract.h"
#include "oracle/import/core/Types.h"
#include "oracle/import/llvm/Raise.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::oracle::raising;
using mlir::FunctionOpInterface;
using Kind = Convention::Kind;

static Types onePointer(Type any) {
  return leavesOf(LLVM::LLVMPointerType::get(any.getContext()));
}

Types Convention::resultLeaves(Type type) const {
  if (kind == Kind::Leaves)
    return {type};
  return kind == Kind::BarePointers && mlir::isa<mlir::BaseMemRefType>(type)
             ? onePointer(type)
             : leavesOf(lowered(type));
}

Types Convention::argumentLeaves(Type type) const {
  return kind == Kind::CInterface && mlir::isa<mlir::BaseMemRefType>(type)
             ? onePointer(type)
             : resultLeaves(type);
}

bool Convention::returnsThroughPointer() const {
  return kind == Kind::CInterface &&
         (signature.getNumResults() > 1 ||
          llvm::any_of(signature.getResults(),
                       llvm::IsaPred<mlir::BaseMemRefType>));
}

bool raising::isBare(Type type) {
  if (!mlir::isa<mlir::BaseMemRefType>(type))
    return true;
  const std::optional<ValueType> view = convertType(type);
  return view && !view->isUnbounded && view->offset &&
         !llvm::is_contained(view->sizes, std::nullopt) &&
         !llvm::is_contained(view->strides, std::nullopt);
}

static bool fits(const Convention &convention, LLVM::LLVMFuncOp function) {
  Types arguments, results;
  if (convention.returnsThroughPointer())
    arguments = onePointer(convention.signature);
  else
    for (const Type type : convention.signature.getResults())
      results.append(convention.resultLeaves(type));
  for (const Type type : convention.signature.getInputs())
    arguments.append(convention.argumentLeaves(type));
  return areAlike(arguments, leavesOf(function.getArgumentTypes())) &&
         areAlike(results, leavesOf(function.getResultTypes()));
}

std::optional<Convention> Convention::find(LLVM::LLVMFuncOp function,
                                           mlir::FunctionType signature) {
  const auto types = llvm::to_vector(
      llvm::concat<const Type>(signature.getInputs(), signature.getResults()));
  if (!llvm::all_of(types, lowered))
    return std::nullopt;
  Convention convention{function.getName().starts_with(kInterfacePrefix)
                            ? Kind::CInterface
                            : Kind::Descriptors,
                        signature};
  if (fits(convention, function))
    return convention;
  convention.kind = Kind::BarePointers;
  if (llvm::all_of(types, isBare) && fits(convention, function))
    return convention;
  return std::nullopt;
}

Convention Convention::ofLeaves(LLVM::LLVMFuncOp function) {
  return {Kind::Leaves,
          mlir::FunctionType::get(function.getContext(),
                                  leavesOf(function.getArgumentTypes()),
                                  leavesOf(function.getResultTypes()))};
}

llvm::SmallVector<unsigned>
Convention::carriers(LLVM::LLVMFuncOp function) const {
  llvm::SmallVector<unsigned> owners, found;
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes()))
    owners.append(leavesOf(type).size(), position);
  size_t leaf = returnsThroughPointer() ? Pointer::kLeaves : 0;
  for (const Type type : signature.getInputs()) {
    const bool isDescriptor =
        kind == Kind::Descriptors && mlir::isa<mlir::MemRefType>(type);
    found.push_back(owners[leaf + (isDescriptor ? Pointer::kLeaves : 0)]);
    leaf += argumentLeaves(type).size();
  }
  return found;
}

mlir::FunctionType raising::signatureOf(mlir::Operation *op) {
  auto function = mlir::dyn_cast_or_null<FunctionOpInterface>(op);
  if (!function)
    return {};
  const auto said = op->getAttrOfType<mlir::TypeAttr>(kSignatureAttr);
  const auto type = mlir::dyn_cast<mlir::FunctionType>(
      said ? said.getValue() : function.getFunctionType());
  if (!type)
    return {};
  // Whichever layouts bufferization has chosen, they allow these.
  auto buffers = [](mlir::TypeRange types, bool areDense) {
    return llvm::map_to_vector(types, [&](Type own) -> Type {
      auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(own);
      if (!tensor ||
          !mlir::MemRefType::isValidElementType(tensor.getElementType()))
        return own;
      return areDense
                 ? mlir::MemRefType::get(tensor.getShape(),
                                         tensor.getElementType())
                 : withAnyLayout(tensor.getShape(), tensor.getElementType());
    });
  };
  return type.clone(buffers(type.getInputs(), !function.isExternal()),
                    buffers(type.getResults(), false));
}

/// The one function of `before` that `heir` comes from, or that it is the C
/// interface of.
static FunctionOpInterface ancestorOf(LLVM::LLVMFuncOp heir,
                                      const Outline &before) {
  llvm::StringRef name = heir.getName();
  auto named = [&] {
    return before.graph().named(mlir::StringAttr::get(heir.getContext(), name));
  };
  if (named().empty())
    name.consume_front(kInterfacePrefix);
  return named().size() == 1 ? mlir::dyn_cast<FunctionOpInterface>(named()[0])
                             : FunctionOpInterface();
}

static void inherit(LLVM::LLVMFuncOp heir, FunctionOpInterface ancestor) {
  const mlir::FunctionType signature = signatureOf(ancestor);
  const auto ours =
      signature ? Convention::find(heir, signature) : std::nullopt;
  if (!ours)
    return;
  heir->setAttr(kSignatureAttr, mlir::TypeAttr::get(signature));
  auto positions = llvm::to_vector(llvm::seq(signature.getNumInputs()));
  if (auto function = mlir::dyn_cast<LLVM::LLVMFuncOp>(*ancestor)) {
    const auto theirs = Convention::find(function, signature);
    if (!theirs)
      return;
    positions = theirs->carriers(function);
  }
  for (auto [type, from, to] :
       llvm::zip(signature.getInputs(), positions, ours->carriers(heir)))
    for (const llvm::StringRef name :
         {kNoAliasAttr, kAlignAttr, kAliasGroupsAttr, kSelfOverlapAttr,
          kOriginAttr, kSizesAttr})
      if (const mlir::Attribute promise = ancestor.getArgAttr(from, name);
          promise && mlir::isa<mlir::MemRefType>(type))
        heir.setArgAttr(to, name, promise);
}

bool oracle::inheritSignatures(const Outline &before, const Outline &after,
                               const std::string &name) {
  auto entry = mlir::dyn_cast<LLVM::LLVMFuncOp>(*after.entries.lookup(name));
  if (!entry)
    return false;
  const FunctionOpInterface twin = before.entries.lookup(name);
  inherit(entry, twin ? twin : ancestorOf(entry, before));
  Symbols needed;
  needed.insert(entry.getNameAttr());
  after.graph().addNeeded(needed);
  for (const mlir::StringAttr symbol : needed)
    for (mlir::Operation *op : after.graph().named(symbol))
      if (auto callee = mlir::dyn_cast<LLVM::LLVMFuncOp>(op);
          callee && callee.isExternal())
        inherit(callee, ancestorOf(callee, before));
  return true;
}
