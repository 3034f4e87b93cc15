// The names of `dense_resource` data. A context makes them unique across all
// that it parses, but only its name tells one dump's weight from another's.
#pragma once

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"

#include <deque>

namespace memproof {

/// A namespace for resources. All those of a context end with it.
class ResourceNames : public mlir::DialectResourceBlobManager {
  using All = std::deque<ResourceNames>;

public:
  /// Is called once, on a new context.
  static void install(mlir::MLIRContext &context) {
    open(context, std::make_shared<All>());
  }

  /// Lets the next text that is parsed keep the names that it gives.
  static void renew(mlir::MLIRContext &context) {
    const bool wasUsed = isUsed(context);
    open(context, currentOf(context).all.lock());
    currentOf(context).wasUsed = wasUsed;
  }

  /// Whether any IR of the context has had a resource. Asking that is cheaper
  /// than looking for one in a module.
  static bool isUsed(mlir::MLIRContext &context) {
    bool isUsed = currentOf(context).wasUsed;
    currentOf(context).getBlobMap(
        [&](const auto &blobs) { isUsed |= !blobs.empty(); });
    return isUsed;
  }

private:
  static ResourceNames &currentOf(mlir::MLIRContext &context) {
    return static_cast<ResourceNames &>(interfaceOf(context).getBlobManager());
  }

  static mlir::ResourceBlobManagerDialectInterface &
  interfaceOf(mlir::MLIRContext &context) {
    return mlir::DenseResourceElementsHandle::getManagerInterface(&context);
  }

  static void open(mlir::MLIRContext &context,
                   const std::shared_ptr<All> &all) {
    all->emplace_back().all = all;
    interfaceOf(context).setBlobManager({all, &all->back()});
  }

  std::weak_ptr<All> all;
  /// An earlier namespace of the context holds a resource.
  bool wasUsed = false;
};

/// Visits the resources that `root` and the ops inside it name.
void forEachResource(
    mlir::Operation *root,
    llvm::function_ref<void(mlir::DenseResourceElementsAttr)> visit);

/// Replaces each constant in `root` by what `replace` gives for it.
void replaceConstants(
    mlir::Operation *root,
    llvm::function_ref<mlir::Attribute(mlir::ElementsAttr)> replace);

/// Gives `root` copies of its resources. A clone shares them with its original,
/// so a pass that writes into one would change both.
void unshareResources(mlir::Operation *root);

using ResourceData = llvm::StringMap<mlir::DenseResourceElementsHandle>;

/// The resources of `root` that have data, by name.
ResourceData resourcesOf(mlir::Operation *root);

/// Gives the resources that `borrower` has only by name their data.
void lendResources(const ResourceData &known, mlir::Operation *borrower);

} // namespace memproof
