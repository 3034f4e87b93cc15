#include "ir/triton/TritonOps.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace memproof;

#include "ir/triton/TritonDialect.cpp.inc"

#define GET_OP_CLASSES
#include "ir/triton/TritonOps.cpp.inc"

void triton::TritonDialect::initialize() {
  addOperations<CallOp, FuncOp>();
  allowUnknownOperations();
  allowUnknownTypes();
}

/// The text of a type of `dialect` after `prefix`, or nothing.
static StringRef textAfter(Type type, StringRef dialect, StringRef prefix) {
  auto opaque = dyn_cast<OpaqueType>(type);
  StringRef text = opaque && opaque.getDialectNamespace() == dialect
                       ? opaque.getTypeData()
                       : "";
  return text.consume_front(prefix) ? text : "";
}

/// The first parameter of a type ends before its encoding or its address space.
static StringRef firstParameter(StringRef text) {
  return text.take_until([](char c) { return c == ',' || c == '>'; });
}

static Type parseQuietly(const std::string &text, MLIRContext *context) {
  const ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
  return parseType(text, context);
}

static RankedTensorType parseCells(StringRef text, MLIRContext *context) {
  if (text.empty())
    return {};
  auto tensor = dyn_cast_or_null<RankedTensorType>(
      parseQuietly(("tensor<" + firstParameter(text) + ">").str(), context));
  return tensor && tensor.hasStaticShape() &&
                 tensor.getElementType().isIntOrFloat()
             ? tensor
             : nullptr;
}

Type triton::pointeeOf(Type type) {
  const StringRef text = textAfter(getElementTypeOrSelf(type), "tt", "ptr<");
  const StringRef pointee = firstParameter(text);
  // Space 1 is global memory, and 4 is a part of it that is only read.
  if (pointee.empty() || pointee.contains('<') ||
      !llvm::is_contained({">", ", 1>", ", 4>"}, text.substr(pointee.size())))
    return {};
  const Type scalar = parseQuietly(pointee.str(), type.getContext());
  return scalar && scalar.isIntOrFloat() ? scalar : nullptr;
}

RankedTensorType triton::blockOf(Type type) {
  const StringRef text = textAfter(type, "tt", "ptr<tensor<");
  return parseCells(text.empty() ? textAfter(type, "tt", "tensordesc<tensor<")
                                 : text,
                    type.getContext());
}

RankedTensorType triton::sharedCellsOf(Type type) {
  const StringRef text = textAfter(type, "ttg", "memdesc<");
  return parseCells(text.contains("#ttg.shared_memory") ? text : "",
                    type.getContext());
}

bool triton::isAsyncToken(Type type) {
  return textAfter(type, "ttg", "async.") == "token";
}

std::optional<Location> triton::sourceLineOf(Operation *op) {
  if (!isa<FuncOp>(op) && !op->getParentOfType<FuncOp>())
    return std::nullopt;
  // A callee comes before its caller.
  FileLineColLoc line;
  op->getLoc()->walk([&](Location part) {
    auto at = dyn_cast<FileLineColLoc>(part);
    if (!at)
      return WalkResult::advance();
    line = at;
    return at.getFilename().strref().contains("/triton/language/")
               ? WalkResult::advance()
               : WalkResult::interrupt();
  });
  if (!line)
    return std::nullopt;
  // Python counts columns from 0.
  return FileLineColLoc::get(
      line.getFilename(), line.getLine(),
      line.getColumn() +
          unsigned{line.getFilename().strref().ends_with(".py")});
}
