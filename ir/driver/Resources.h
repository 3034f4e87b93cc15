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
    auto &current =
        static_cast<ResourceNames &>(interfaceOf(context).getBlobManager());
    open(context, current.all.lock());
  }

private:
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
};

} // namespace memproof
