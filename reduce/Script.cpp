#include "reduce/Script.h"

#include "support/Shell.h"
#include "llvm/Support/FileSystem.h"

using namespace memproof;
using namespace memproof::fuzz;

llvm::Error Script::open() {
  if (const std::error_code error =
          llvm::sys::fs::createTemporaryFile("memproof-reduce", "mlir", path))
    return makeError("cannot create a file for --test: " + error.message());
  remover.setFile(path);
  return llvm::Error::success();
}

llvm::Expected<bool> Script::accepts(mlir::ModuleOp module) const {
  const std::string text = printModule(module);
  if (llvm::Error error = writeFile(path.str().str(), text))
    return error;
  setenv("MEMPROOF_KERNEL", path.str().str().c_str(), /*replace=*/1);
  const CommandResult result = runCommand(
      llvm::StringRef(command).rtrim().str() + " \"$MEMPROOF_KERNEL\"", text,
      timeout);
  if (result.timedOut)
    return makeError("--test '" + command + "' did not end (--timeout)");
  if (result.couldNotStart())
    return makeError("cannot run --test '" + command +
                     "': " + llvm::StringRef(result.errors).trim());
  return !result.failure;
}

Subject Script::asSubject() const {
  return {{command, [this](mlir::ModuleOp module) -> StepResult {
             if (llvm::expectedToOptional(accepts(module)).value_or(false))
               return StepFailure{StepFailure::Kind::Crash, "accepted"};
             return OwningModule(module.clone());
           }}};
}
