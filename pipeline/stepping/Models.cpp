#include "pipeline/stepping/Models.h"

#include "ir/loading/Loading.h"
#include "oracle/import/models/Models.h"

llvm::Error memproof::loadModels(const std::string &path) {
  llvm::Expected<SourceFile> file = readKernel(path);
  if (!file)
    return file.takeError();
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::Expected<OwningModule> module =
      parseModule(*file, *context, llvm::errs());
  if (!module)
    return module.takeError();
  return oracle::registerModels(**module, file->name);
}
