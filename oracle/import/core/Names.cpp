#include "oracle/import/core/Names.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace memproof;
using namespace memproof::oracle;

Location oracle::convertLocation(mlir::Location location, llvm::StringRef op) {
  // An op that is raised from the llvm dialect goes by the name in the text.
  if (auto raised =
          mlir::dyn_cast<mlir::FusedLocWith<mlir::StringAttr>>(location);
      raised && raised.getMetadata().strref().starts_with("llvm."))
    op = raised.getMetadata();
  // The search is slow, and most locations need none.
  auto at = mlir::dyn_cast<mlir::FileLineColLoc>(location);
  if (!at && !mlir::isa<mlir::UnknownLoc>(location))
    at = location->findInstanceOf<mlir::FileLineColLoc>();
  if (!at)
    return {"", 0, 0, op.str()};
  return {at.getFilename().str(), at.getLine(), at.getColumn(), op.str()};
}

/// The parser forgets the names of values, but knows where they stand.
std::string oracle::nameOf(mlir::BlockArgument argument,
                           const SourceFile *text) {
  const Location at = convertLocation(argument.getLoc(), "");
  if (text && at.file == text->name && at.line > 0 && at.column > 0) {
    llvm::StringRef rest = text->line(at.line).substr(at.column - 1);
    if (rest.consume_front("%"))
      return "%" + rest.take_while([](char c) {
                         return llvm::isAlnum(c) ||
                                llvm::StringRef("_$.-").contains(c);
                       })
                       .str();
  }
  return "%arg" + std::to_string(argument.getArgNumber());
}

std::string oracle::nameOf(mlir::Operation *op, const SourceFile *text) {
  if (auto global = mlir::dyn_cast<mlir::memref::GlobalOp>(op))
    return "@" + global.getSymName().str();
  const Location at = convertLocation(op->getLoc(), "");
  if (!text || at.file != text->name || at.line == 0 || at.column == 0)
    return "";
  llvm::StringRef before =
      text->line(at.line).take_front(at.column - 1).rtrim();
  if (!before.consume_back("=") || !before.contains('%'))
    return "";
  return before.substr(before.rfind('%')).rtrim().str();
}
