// The least that it takes to put a pass of your own under test. It uses nothing
// of memproof.
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

namespace {

/// Gives the attribute `example.stream` on a store a dialect to belong to.
struct ExampleDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExampleDialect)

  explicit ExampleDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ExampleDialect>()) {
  }
  static StringRef getDialectNamespace() { return "example"; }

  LogicalResult verifyOperationAttribute(Operation *op,
                                         NamedAttribute attribute) override {
    if (attribute.getName() == "example.stream" && isa<memref::StoreOp>(op))
      return success();
    return op->emitOpError("cannot carry ") << attribute.getName();
  }
};

/// Has a bug to be found: it forgets that two memrefs may overlap.
struct ForwardStores : PassWrapper<ForwardStores, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ForwardStores)

  StringRef getArgument() const override { return "example-forward-stores"; }
  StringRef getDescription() const override {
    return "Replace a load by the value that was just stored there";
  }

protected:
  void runOnOperation() override {
    getOperation()->walk([](memref::LoadOp load) {
      auto store = dyn_cast_or_null<memref::StoreOp>(load->getPrevNode());
      while (store && store.getMemRef() != load.getMemRef())
        store = dyn_cast_or_null<memref::StoreOp>(store->getPrevNode());
      if (store && llvm::equal(store.getIndices(), load.getIndices())) {
        load.replaceAllUsesWith(store.getValue());
        load.erase();
      }
    });
  }
};

} // namespace

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {
      MLIR_PLUGIN_API_VERSION, "example", "1",
      [](DialectRegistry *registry) { registry->insert<ExampleDialect>(); }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "example", "1",
          [] { PassRegistration<ForwardStores>(); }};
}
