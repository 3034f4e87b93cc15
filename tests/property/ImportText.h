// For properties about kernels that are written as text.
#pragma once

#include "oracle/import/Import.h"
#include "tests/property/Properties.h"

namespace memproof::test {

/// The one entry point of `text`, which is logged.
inline oracle::Program importText(const std::string &text,
                                  mlir::MLIRContext &context) {
  RC_LOG() << text << "// -----\n";
  llvm::Expected<OwningModule> module = parseModule({"kernel", text}, context);
  if (!module)
    RC_FAIL(llvm::toString(module.takeError()));
  return std::get<oracle::Program>(
      oracle::importModule(**module).front().program);
}

} // namespace memproof::test
