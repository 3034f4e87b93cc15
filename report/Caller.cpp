#include "report/Caller.h"

#include "report/Native.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::fuzz;
using llvm::formatv;
using mlir::func::FuncOp;

bool fuzz::isPassable(mlir::Type type) {
  if (auto memref = mlir::dyn_cast<mlir::MemRefType>(type))
    return !memref.getMemorySpace() && isPassable(memref.getElementType());
  if (auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(type))
    return !tensor.getEncoding() && isPassable(tensor.getElementType());
  if (auto vector = mlir::dyn_cast<mlir::VectorType>(type))
    return !vector.isScalable() && isPassable(vector.getElementType());
  return type.isSignlessIntOrIndex() || type.isF32() || type.isF64() ||
         type.isF16() || type.isBF16();
}

std::string fuzz::labelOf(const ArgumentValue &argument) {
  std::string label;
  llvm::copy_if(argument.name, std::back_inserter(label), [](char c) {
    return llvm::isAlnum(c) || llvm::StringRef("%_.$-").contains(c);
  });
  return label;
}

namespace {

class CallerPrinter {
public:
  CallerPrinter(llvm::raw_ostream &out, size_t imageBytes, bool showsBits)
      : out(out), showsBits(showsBits), values(out, kImageName, imageBytes),
        zero(values.index(0)), one(values.index(1)) {}

  void print(FuncOp kernel, FuncOp source,
             llvm::ArrayRef<ArgumentValue> input) {
    std::vector<std::string> arguments;
    for (auto [argument, type] : llvm::zip(input, kernel.getArgumentTypes())) {
      out << "  // " << labelOf(argument) << " = " << argument.describe()
          << "\n";
      arguments.push_back(pass(argument, type));
    }
    const auto all = llvm::zip(input, arguments, kernel.getArgumentTypes());
    for (auto [argument, value, type] : all)
      show(labelOf(argument) + " starts as", value, type);
    const std::vector<std::string> results = values.call(
        kernel.getSymNameAttr(), kernel.getFunctionType(), arguments);
    for (auto [argument, value, type, original] :
         llvm::zip(input, arguments, kernel.getArgumentTypes(),
                   source.getArgumentTypes()))
      if (mlir::isa<mlir::MemRefType>(original))
        show(labelOf(argument) + " ends as", value, type);
    for (auto [number, value, type] :
         llvm::enumerate(results, kernel.getResultTypes()))
      show(formatv("result {0} is", number), value, type);
  }

private:
  std::string constant(const Cell &cell, llvm::StringRef bits,
                       mlir::Type type) {
    return values.define(formatv("arith.constant {0} : {1}",
                                 type.isIntOrIndex() ? cell.text : bits, type));
  }

  std::string pass(const ArgumentValue &argument, mlir::Type type) {
    auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(type);
    if (mlir::isa<mlir::VectorType>(type) || (tensor && !argument.position)) {
      std::vector<std::string> cells;
      for (auto [cell, bits] : llvm::zip(argument.cells, argument.cellBits))
        cells.push_back(constant(cell, bits, mlir::getElementTypeOrSelf(type)));
      return values.define(formatv("{0}.from_elements {1} : {2}",
                                   tensor ? "tensor" : "vector",
                                   llvm::join(cells, ", "), type));
    }
    if (tensor) {
      const auto buffer = mlir::MemRefType::get(
          tensor.getShape(), tensor.getElementType(),
          mlir::StridedLayoutAttr::get(type.getContext(), argument.offset,
                                       argument.strides));
      return values.define(
          formatv("bufferization.to_tensor {0} restrict : {1} to {2}",
                  pass(argument, buffer), buffer, type));
    }
    auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
    if (!memref)
      return constant(*argument.value, argument.bits, type);
    std::vector<int64_t> parts{argument.offset};
    llvm::append_range(parts, argument.sizes);
    llvm::append_range(parts, argument.strides);
    return values.memRef(memref, values.index(*argument.position),
                         [&](size_t part, bool isFixed) {
                           return isFixed ? "" : values.index(parts[part]);
                         });
  }

  void showScalar(llvm::StringRef value, mlir::Type type) {
    // vector.print takes an index for unsigned.
    const std::string shown =
        type.isIndex() ? values.define(formatv(
                             "arith.index_cast {0} : index to i64", value))
                       : value.str();
    out << "  vector.print str \" \"\n  vector.print " << shown << " : "
        << (type.isIndex() ? "i64" : formatv("{0}", type).str())
        << " punctuation <no_punctuation>\n";
    if (!showsBits || !mlir::isa<mlir::FloatType>(type))
      return;
    const unsigned width = type.getIntOrFloatBitWidth();
    const std::string bits = values.define(
        formatv("arith.bitcast {0} : {1} to i{2}", value, type, width));
    out << formatv("  vector.print str \" (bits \"\n"
                   "  vector.print {0} : i{1} punctuation <no_punctuation>\n"
                   "  vector.print str \")\"\n",
                   bits, width);
  }

  void show(const std::string &label, llvm::StringRef value, mlir::Type type) {
    out << "  vector.print str \"" << label << "\"\n";
    if (auto vector = mlir::dyn_cast<mlir::VectorType>(type)) {
      const auto strides = mlir::computeSuffixProduct(vector.getShape());
      for (const int64_t lane : llvm::seq(vector.getNumElements())) {
        const auto position = mlir::delinearize(lane, strides);
        showScalar(values.define(formatv(
                       "vector.extract {0}[{1}] : {2} from {3}", value,
                       llvm::make_range(position.begin(), position.end()),
                       vector.getElementType(), type)),
                   vector.getElementType());
      }
    } else if (auto array = mlir::dyn_cast<mlir::ShapedType>(type)) {
      const bool isTensor = mlir::isa<mlir::TensorType>(type);
      std::vector<std::string> counters;
      for (int64_t dim = 0; dim < array.getRank(); ++dim) {
        const std::string size =
            array.isDynamicDim(dim)
                ? values.define(formatv("{0}.dim {1}, {2} : {3}",
                                        isTensor ? "tensor" : "memref", value,
                                        values.index(dim), type))
                : values.index(array.getDimSize(dim));
        counters.push_back(formatv("%i{0}", dim));
        out << formatv("  scf.for {0} = {1} to {2} step {3} {{\n",
                       counters.back(), zero, size, one);
      }
      showScalar(
          values.define(formatv("{0} {1}[{2}] : {3}",
                                isTensor ? "tensor.extract" : "memref.load",
                                value, llvm::join(counters, ", "), type)),
          array.getElementType());
      for (size_t dim = 0; dim < counters.size(); ++dim)
        out << "  }\n";
    } else {
      showScalar(value, type);
    }
    out << "  vector.print punctuation <newline>\n";
  }

  llvm::raw_ostream &out;
  bool showsBits;
  CallPrinter values;
  std::string zero, one;
};

} // namespace

/// vector.print gives six digits of a float.
static bool printsAlike(const Evidence &evidence) {
  double source = 0, target = 0;
  return evidence.difference &&
         llvm::to_float(evidence.difference->source.text, source) &&
         llvm::to_float(evidence.difference->target.text, target) &&
         std::abs(source - target) < 1e-4 * std::abs(source);
}

std::string fuzz::printCaller(FuncOp kernel, FuncOp source,
                              const Evidence &evidence) {
  // The margin keeps the views of empty memrefs inside.
  const std::string image = *evidence.memory + std::string(8, '\0');
  std::string text;
  llvm::raw_string_ostream out(text);
  out << imageGlobal(kImageName, image) << "func.func @" << kCallerName
      << "() {\n";
  CallerPrinter(out, image.size(), printsAlike(evidence))
      .print(kernel, source, evidence.arguments);
  out << "  return\n}\n";
  return text;
}
