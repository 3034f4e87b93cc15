// memproof/Ops.h, in terms of the importer's models.
#include "tools/include/memproof/Ops.h"

#include "oracle/import/models/Models.h"
#include "pipeline/stepping/Models.h"

using namespace memproof;

llvm::Error v1::registerOp(llvm::StringRef name, Expansion expansion) {
  if (!expansion)
    return makeError("the expansion of '" + name + "' is empty");
  return oracle::registerModel(name, std::move(expansion));
}

llvm::Error v1::registerOpsFile(const std::string &path) {
  return loadModels(path);
}
