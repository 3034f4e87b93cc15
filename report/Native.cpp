#include "report/Native.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof::fuzz;
using llvm::formatv;

std::string memproof::fuzz::imageGlobal(llvm::StringRef name,
                                        llvm::StringRef bytes) {
  return formatv("memref.global \"private\" @{0} : memref<{1}xi8> = "
                 "dense<\"0x{2}\"> {{alignment = 64}\n",
                 name, bytes.size(), llvm::toHex(bytes));
}

CallPrinter::CallPrinter(llvm::raw_ostream &out, llvm::StringRef image,
                         size_t imageBytes)
    : out(out), imageType(formatv("memref<{0}xi8>", imageBytes)),
      image(define(formatv("memref.get_global @{0} : {1}", image, imageType))) {
}

std::string CallPrinter::define(const std::string &op) {
  std::string name = "%" + std::to_string(values++);
  out << "  " << name << " = " << op << "\n";
  return name;
}

std::string CallPrinter::index(int64_t value) {
  return define(formatv("arith.constant {0} : index", value));
}

std::string CallPrinter::view(llvm::StringRef position, llvm::StringRef type) {
  return define(formatv("memref.view {0}[{1}][] : {2} to {3}", image, position,
                        imageType, type));
}

std::string
CallPrinter::memRef(mlir::MemRefType type, llvm::StringRef position,
                    llvm::function_ref<std::string(size_t, bool)> part) {
  size_t next = 0;
  auto list = [&](llvm::ArrayRef<int64_t> fixed) {
    std::vector<std::string> operands;
    for (const int64_t value : fixed) {
      const bool isFixed = mlir::ShapedType::isStatic(value);
      const std::string given = part(next++, isFixed);
      operands.push_back(isFixed ? std::to_string(value) : given);
    }
    return llvm::join(operands, ", ");
  };
  const auto [fixedStrides, fixedOffset] = type.getStridesAndOffset();
  const std::string offset = list(fixedOffset);
  const std::string sizes = list(type.getShape());
  const std::string strides = list(fixedStrides);
  const std::string baseType = formatv("memref<1x{0}>", type.getElementType());
  return define(formatv("memref.reinterpret_cast {0} to offset: [{1}], "
                        "sizes: [{2}], strides: [{3}] : {4} to {5}",
                        view(position, baseType), offset, sizes, strides,
                        baseType, type));
}

std::vector<std::string>
CallPrinter::call(mlir::StringAttr callee, mlir::FunctionType type,
                  llvm::ArrayRef<std::string> arguments) {
  std::vector<std::string> results;
  while (results.size() < type.getNumResults())
    results.push_back("%" + std::to_string(values++));
  out << "  " << llvm::join(results, ", ") << (results.empty() ? "" : " = ")
      << "func.call " << mlir::FlatSymbolRefAttr::get(callee) << "("
      << llvm::join(arguments, ", ") << ") : " << type << "\n";
  return results;
}
