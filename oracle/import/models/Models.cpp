#include "oracle/import/models/Models.h"

#include "ir/contract/Contract.h"
#include "oracle/import/core/Names.h"
#include "oracle/import/core/Walks.h"
#include "oracle/import/models/ModelLibrary.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringSet.h"

using namespace memproof;
using namespace memproof::oracle;
using llvm::StringRef;
using mlir::func::FuncOp;

namespace {

/// Each check may have a context of its own, so a file is kept as text.
struct Registry {
  static Registry &get() {
    static Registry registry;
    return registry;
  }

  bool has(StringRef op) const {
    return expansions.contains(op) || fileOf.contains(op);
  }

  llvm::StringMap<Expansion> expansions;
  std::vector<std::string> files;
  llvm::StringMap<size_t> fileOf;
  /// The ops whose files have a global or declare a function.
  llvm::StringSet<> linked;
};

} // namespace

static bool isBuiltIn(StringRef op) {
  return llvm::is_contained(supportedOps(), op);
}

/// Nothing would tell the elided data of two models apart.
static mlir::Operation *findResource(mlir::Operation *root) {
  mlir::Operation *found = nullptr;
  root->walk([&](mlir::Operation *op) {
    op->getAttrDictionary().walk(
        [&](mlir::DenseResourceElementsAttr) { found = op; });
  });
  return found;
}

llvm::Error oracle::registerModel(StringRef op, Expansion expansion) {
  Registry &registry = Registry::get();
  if (isBuiltIn(op) || registry.has(op))
    return makeError("'" + op + "' has a meaning already");
  registry.expansions[op] = std::move(expansion);
  return llvm::Error::success();
}

llvm::Error oracle::registerModels(mlir::ModuleOp module, StringRef path) {
  Registry &registry = Registry::get();
  llvm::SmallVector<StringRef> ops;
  for (mlir::Operation &op : module.getOps()) {
    if (mlir::Operation *user = findResource(&op))
      return makeError(
          placeOf(user) +
          ": a model cannot have a dense_resource; write out its data");
    if (mlir::isa<mlir::memref::GlobalOp>(op))
      continue;
    if (!mlir::isa<FuncOp>(op))
      return makeError(placeOf(&op) +
                       ": a file of models holds only functions and globals");
    auto model = FunctionModel::of(mlir::cast<FuncOp>(op));
    if (!model)
      return model.takeError();
    if (!*model)
      continue;
    if (const StringRef name = (*model)->opName;
        isBuiltIn(name) || registry.has(name))
      return makeError(placeOf(&op) + ": '" + name +
                       "' has a meaning already, " +
                       (isBuiltIn(name) ? "memproof's own"
                                        : "by an earlier file or registerOp"));
    ops.push_back((*model)->opName);
  }
  if (ops.empty())
    return makeError(path + ": it has no model, which is a "
                            "function named after its op, such as @my.op");
  for (const StringRef op : ops)
    registry.fileOf[op] = registry.files.size();
  if (llvm::any_of(module.getOps(), [](mlir::Operation &op) {
        return !mlir::isa<FuncOp>(op) || mlir::cast<FuncOp>(op).isExternal();
      }))
    registry.linked.insert_range(ops);
  llvm::raw_string_ostream out(registry.files.emplace_back());
  module.print(out,
               mlir::OpPrintingFlags().printGenericOpForm().enableDebugInfo());
  return llvm::Error::success();
}

bool oracle::modelMayUseSymbols(StringRef op) {
  const Registry &registry = Registry::get();
  return registry.expansions.contains(op) || registry.linked.contains(op);
}

std::vector<StringRef> oracle::modelledOps() {
  const Registry &registry = Registry::get();
  std::vector<StringRef> names;
  llvm::append_range(names, registry.expansions.keys());
  llvm::append_range(names, registry.fileOf.keys());
  llvm::sort(names);
  return names;
}

namespace {

/// Replaces the modelled ops of one module.
class Expander {
public:
  explicit Expander(mlir::ModuleOp module)
      : module(module), builder(module.getContext()) {
    module.getContext()
        ->loadDialect<mlir::arith::ArithDialect, mlir::func::FuncDialect,
                      mlir::memref::MemRefDialect,
                      mlir::tensor::TensorDialect>();
  }

  llvm::Error run() {
    // A model may use other modelled ops.
    constexpr unsigned kDeepest = 64;
    for (unsigned depth = 0;; ++depth) {
      std::vector<mlir::Operation *> ops;
      module.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
        if (!registry.has(op->getName().getStringRef()) ||
            op->hasAttr(kUnmodelledAttr))
          return mlir::WalkResult::advance();
        ops.push_back(op);
        return mlir::WalkResult::skip();
      });
      if (ops.empty())
        return llvm::Error::success();
      if (depth == kDeepest)
        return makeError(placeOf(ops[0]) + ": the model of '" +
                         ops[0]->getName().getStringRef() +
                         "' expands for ever");
      for (mlir::Operation *op : ops)
        if (llvm::Error error =
                registry.expansions.contains(op->getName().getStringRef())
                    ? expand(op)
                    : callModel(op))
          return error;
    }
  }

  /// A file is verified when it is read. Inlining it may break the rules for
  /// affine symbols, on which no meaning depends.
  bool hasUnverifiedOps = false;

private:
  ModelLibrary &libraryOf(size_t file) {
    return libraries
        .try_emplace(file, registry.files[file],
                     "model" + std::to_string(file) + ".", *module.getContext())
        .first->second;
  }

  llvm::Error leave(mlir::Operation *op, const llvm::Twine &why) {
    op->setDiscardableAttr(kUnmodelledAttr, builder.getStringAttr(why));
    return llvm::Error::success();
  }

  llvm::Error replace(mlir::Operation *op, mlir::ValueRange results,
                      const llvm::Twine &origin) {
    builder.setInsertionPoint(op);
    mlir::arith::ConstantIndexOp::create(builder, op->getLoc(), 0)
        ->setDiscardableAttr(
            kModelAttr,
            builder.getStringAttr("'" + op->getName().getStringRef() +
                                  "' means what " + origin + " says"));
    op->replaceAllUsesWith(results);
    op->erase();
    return llvm::Error::success();
  }

  llvm::Error expand(mlir::Operation *op) {
    const StringRef name = op->getName().getStringRef();
    builder.setInsertionPoint(op);
    hasUnverifiedOps = true;
    const auto results = registry.expansions.at(name)(builder, op);
    if (mlir::failed(results))
      return leave(op, "a form of '" + name + "' that its model declines");
    if (llvm::is_contained(*results, nullptr) ||
        mlir::TypeRange(mlir::ValueRange(*results)) != op->getResultTypes())
      return makeError(placeOf(op) + ": the model of '" + name +
                       "' gives other types than the op's results have");
    return replace(op, *results, "the model that this program has registered");
  }

  llvm::Error callModel(mlir::Operation *op) {
    const StringRef name = op->getName().getStringRef();
    if (op->getNumRegions() != 0 ||
        (op->mightHaveTrait<mlir::OpTrait::IsTerminator>() &&
         !op->getNextNode()))
      return leave(op, "a model in a file for '" + name +
                           "', which has regions or ends a block,");
    std::string misfits, attribute;
    ModelLibrary &library = libraryOf(registry.fileOf.at(name));
    for (const FunctionModel &model : library.modelsOf(name)) {
      if (std::optional<std::string> other = model.findOtherAttribute(op)) {
        attribute = std::move(*other);
      } else if (const std::optional<std::string> misfit =
                     model.findMisfit(op)) {
        misfits += "\n" + placeOf(model.function) + ": note: " + *misfit;
      } else {
        auto results = library.instantiate(model, op);
        if (!results)
          return results.takeError();
        return replace(op, *results, "its model at " + placeOf(model.function));
      }
    }
    if (!misfits.empty())
      return makeError(placeOf(op) + ": no model of '" + name +
                       "' fits its types" + misfits);
    return leave(op, "this '" + name + "', whose attribute '" + attribute +
                         "' no model covers,");
  }

  const Registry &registry = Registry::get();
  mlir::ModuleOp module;
  mlir::OpBuilder builder;
  std::map<size_t, ModelLibrary> libraries;
};

} // namespace

static bool hasModelledOps(mlir::ModuleOp module) {
  const Registry &registry = Registry::get();
  return module && !modelledOps().empty() &&
         hasOp(module, [&](mlir::Operation *op) {
           return registry.has(op->getName().getStringRef()) &&
                  !op->hasAttr(kUnmodelledAttr);
         });
}

llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
oracle::applyModels(mlir::ModuleOp module) {
  if (!hasModelledOps(module))
    return nullptr;
  mlir::OwningOpRef<mlir::ModuleOp> copy = module.clone();
  Expander expander(*copy);
  if (llvm::Error error = expander.run())
    return error;
  if (!expander.hasUnverifiedOps)
    return copy;
  std::string complaint;
  const mlir::ScopedDiagnosticHandler handler(
      module.getContext(), [&](mlir::Diagnostic &diagnostic) {
        if (const Location at = convertLocation(diagnostic.getLocation(), "");
            complaint.empty() &&
            diagnostic.getSeverity() == mlir::DiagnosticSeverity::Error)
          complaint = llvm::formatv(
              "{0}:{1}:{2}: with models in place of their ops, {3}", at.file,
              at.line, at.column, diagnostic.str());
      });
  if (mlir::failed(mlir::verify(*copy)))
    return makeError(complaint);
  return copy;
}
