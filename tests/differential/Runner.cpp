// All data of a batch is one global, the image. It has a frame for each run: a
// header of 64-bit words, then the memory of the sample. A kernel's driver
// takes the arguments from the header and leaves the results there, so it is
// compiled once for all samples. At the end the image goes to standard output.
#include "tests/differential/Runner.h"

#include "report/Native.h"
#include "support/Files.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace memproof;
using namespace memproof::differential;
using llvm::formatv;
using oracle::Signature;

/// The words of a header: the results, then for each argument its value, or its
/// position in the image, offset, sizes and strides.
static size_t headerWords(const Signature &signature) {
  size_t words = signature.results.size();
  for (const oracle::Parameter &parameter : signature.parameters)
    words +=
        parameter.type.isMemRef() ? 2 + (2 * parameter.type.sizes.size()) : 1;
  return llvm::alignTo(words, Sample::kAlignment / 8);
}

static void appendFrame(std::string &image, const Signature &signature,
                        const Sample &sample) {
  const size_t memoryAt = image.size() + (8 * headerWords(signature));
  std::vector<uint64_t> words(signature.results.size());
  for (auto [parameter, argument] :
       llvm::zip(signature.parameters, sample.input.arguments)) {
    llvm::append_range(words, argument.scalars);
    if (!parameter.type.isMemRef())
      continue;
    words.push_back(memoryAt + argument.address - sample.start);
    words.push_back(argument.offset);
    llvm::append_range(words, argument.sizes);
    llvm::append_range(words, argument.strides);
  }
  words.resize(headerWords(signature));
  image.append(reinterpret_cast<const char *>(words.data()), 8 * words.size());
  image.append(sample.memory.begin(), sample.memory.end());
}

/// Takes a frame off the front of `image`.
static Ending takeFrame(llvm::StringRef &image, const Signature &signature,
                        const Sample &sample) {
  Ending ending;
  for (size_t word = 0; word < signature.results.size(); ++word)
    ending.results.push_back(
        llvm::support::endian::read64le(image.bytes_begin() + (8 * word)));
  image = image.drop_front(8 * headerWords(signature));
  ending.memory.assign(image.bytes_begin(),
                       image.bytes_begin() + sample.memory.size());
  image = image.drop_front(sample.memory.size());
  return ending;
}

namespace {

/// Prints the body of the function that calls one kernel on the frame at
/// `%frame`.
class DriverPrinter {
public:
  DriverPrinter(llvm::raw_ostream &out, const Signature &signature,
                size_t imageBytes)
      : out(out), values(out, "image", imageBytes), signature(signature),
        headerType(formatv("memref<{0}xi64>", headerWords(signature))),
        header(values.view("%frame", headerType)),
        nextWord(signature.results.size()) {}

  void print(mlir::func::FuncOp kernel) {
    std::vector<std::string> arguments;
    for (auto [parameter, type] :
         llvm::zip(signature.parameters, kernel.getArgumentTypes()))
      arguments.push_back(parameter.type.isMemRef()
                              ? readMemRef(mlir::cast<mlir::MemRefType>(type))
                              : readScalar(parameter.type.spelling));
    const std::vector<std::string> results = values.call(
        kernel.getSymNameAttr(), kernel.getFunctionType(), arguments);
    for (auto [word, value, type] : llvm::enumerate(results, signature.results))
      writeResult(word, value, type.spelling);
  }

private:
  std::string cellOf(size_t word) {
    return formatv("{0}[{1}] : {2}", header, values.index(word), headerType);
  }

  std::string readScalar(llvm::StringRef type) {
    std::string word = values.define("memref.load " + cellOf(nextWord++));
    if (type == "i64")
      return word;
    return values.define(formatv("arith.{0} {1} : i64 to {2}",
                                 type == "index" ? "index_cast" : "trunci",
                                 word, type));
  }

  std::string readMemRef(mlir::MemRefType type) {
    return values.memRef(type, readScalar("index"), [&](size_t, bool isFixed) {
      nextWord += isFixed ? 1 : 0;
      return isFixed ? "" : readScalar("index");
    });
  }

  void writeResult(size_t word, std::string value, llvm::StringRef type) {
    if (type != "i64")
      value = values.define(formatv("arith.{0} {1} : {2} to i64",
                                    type == "index" ? "index_cast" : "extui",
                                    value, type));
    const std::string cell = cellOf(word);
    out << "memref.store " << value << ", " << cell << "\n";
  }

  llvm::raw_ostream &out;
  fuzz::CallPrinter values;
  const Signature &signature;
  std::string headerType, header;
  size_t nextWord;
};

struct Batch {
  std::string program;
  size_t imageBytes;
};

} // namespace

/// expand-strided-metadata crashes on some subviews that both step and drop a
/// dimension, and may drop the wrong one if strides are dynamic. So a subview
/// keeps its rank, and a cast drops the dimensions.
static void splitRankReduction(mlir::memref::SubViewOp op) {
  const int64_t rank = op.getSourceType().getRank();
  if (op.getType().getRank() == rank)
    return;
  mlir::OpBuilder b(op);
  const mlir::Value whole = mlir::memref::SubViewOp::create(
      b, op.getLoc(), op.getSource(), op.getMixedOffsets(), op.getMixedSizes(),
      op.getMixedStrides());
  auto layout =
      mlir::memref::ExtractStridedMetadataOp::create(b, op.getLoc(), whole);
  const auto allSizes = layout.getConstifiedMixedSizes(),
             allStrides = layout.getConstifiedMixedStrides();
  const auto typeStrides = op.getType().getStridesAndOffset().first;
  // Dimensions of size 1 can stand for each other.
  llvm::SmallVector<mlir::OpFoldResult> sizes, strides;
  for (auto [dim, size] : llvm::enumerate(op.getStaticSizes())) {
    const size_t kept = sizes.size();
    if (kept == typeStrides.size() || size != op.getType().getDimSize(kept))
      continue;
    sizes.push_back(allSizes[dim]);
    strides.push_back(mlir::ShapedType::isStatic(typeStrides[kept])
                          ? b.getIndexAttr(typeStrides[kept])
                          : allStrides[dim]);
  }
  op.replaceAllUsesWith(mlir::memref::ReinterpretCastOp::create(
                            b, op.getLoc(), op.getType(),
                            layout.getBaseBuffer(),
                            layout.getConstifiedMixedOffset(), sizes, strides)
                            .getResult());
  op.erase();
}

/// An empty view may start before its buffer. expand-strided-metadata would
/// fold that to a negative static offset, which does not verify.
static void hideOffsets(mlir::memref::SubViewOp op) {
  mlir::OpBuilder b(op);
  for (mlir::OpOperand &offset : op.getOffsetsMutable())
    offset.set(mlir::func::CallOp::create(b, op.getLoc(), "opaque",
                                          b.getIndexType(), offset.get())
                   .getResult(0));
}

/// Keeps the symbols of `module` apart from those of the rest of its batch.
static void addSuffix(mlir::ModuleOp module, size_t number) {
  for (auto symbol : module.getOps<mlir::SymbolOpInterface>()) {
    const auto name = mlir::StringAttr::get(
        module.getContext(), symbol.getName() + "." + llvm::Twine(number));
    if (mlir::succeeded(symbol.replaceAllSymbolUses(name, module)))
      symbol.setName(name);
  }
}

static Batch assemble(llvm::ArrayRef<Runner::Job> jobs) {
  std::string image, calls;
  for (auto [number, job] : llvm::enumerate(jobs))
    for (const Sample &sample : job.samples) {
      calls += formatv("%at{0} = arith.constant {0} : index\n"
                       "func.call @drive_kernel{1}(%at{0}) : (index) -> ()\n",
                       image.size(), number);
      appendFrame(image, *job.signature, sample);
    }

  std::string program;
  llvm::raw_string_ostream out(program);
  const std::string imageType = formatv("memref<{0}xi8>", image.size());
  out << fuzz::imageGlobal("image", image);
  for (auto [number, job] : llvm::enumerate(jobs)) {
    mlir::OwningOpRef<mlir::ModuleOp> module =
        mlir::ModuleOp(job.module).clone();
    addSuffix(*module, number);
    module->walk(splitRankReduction);
    module->walk(hideOffsets);
    // A module that calls `@opaque` does not verify on its own.
    for (mlir::Operation &op : *module->getBody())
      out << mlir::OpWithFlags(
                 &op, mlir::OpPrintingFlags().useLocalScope().assumeVerified())
          << "\n";
    out << "func.func @drive_kernel" << number << "(%frame: index) {\n";
    DriverPrinter(out, *job.signature, image.size())
        .print(*module->getOps<mlir::func::FuncOp>().begin());
    out << "return\n}\n";
  }
  out << "llvm.func @write(i32, i64, i64) -> i64\n"
      << "func.func @opaque(%x: index) -> index { return %x : index }\n"
      << "func.func @main() {\n"
      << calls
      << formatv("%image = memref.get_global @image : {0}\n"
                 "%start = memref.extract_aligned_pointer_as_index %image"
                 " : {0} -> index\n"
                 "%address = arith.index_cast %start : index to i64\n"
                 "%bytes = arith.constant {1} : i64\n",
                 imageType, image.size())
      << "%stdout = arith.constant 1 : i32\n"
         "llvm.call @write(%stdout, %address, %bytes) : (i32, i64, i64) -> "
         "i64\n"
         "return\n}\n";
  return {std::move(program), image.size()};
}

/// The lowering marks the address arithmetic of loads and stores `nuw`. With a
/// negative stride it does wrap, and then even -O0 computes other addresses.
static std::string allowUnsignedWrap(llvm::StringRef lowered) {
  std::string text;
  for (const llvm::StringRef line : llvm::split(lowered, '\n')) {
    const auto [before, after] =
        line.split(line.contains("inbounds|nuw") ? "|nuw" : ", nuw");
    text.append(before).append(after).push_back('\n');
  }
  return text;
}

llvm::Expected<Runner> Runner::find(const Workspace &workspace) {
  Runner found(workspace);
  if (llvm::Error error = findProgram("mlir-opt-22").moveInto(found.optimizer))
    return error;
  if (llvm::Error error = findProgram("mlir-runner-22").moveInto(found.runner))
    return error;

  // Strided copies call this library, which is installed with the runner.
  llvm::SmallString<128> real;
  if (const std::error_code error =
          llvm::sys::fs::real_path(found.runner, real))
    return llvm::createFileError(found.runner, error);
  found.runtime = llvm::sys::path::parent_path(real).str() +
                  "/../lib/libmlir_c_runner_utils.so";
  if (!llvm::sys::fs::exists(found.runtime))
    return makeError("cannot find " + found.runtime);
  return found;
}

llvm::Expected<std::vector<std::vector<Ending>>>
Runner::run(llvm::ArrayRef<Job> jobs) const {
  const Batch batch = assemble(jobs);
  const std::string source = workspace->pathOf("batch.mlir"),
                    lowered = workspace->pathOf("lowered.mlir");
  if (llvm::Error error = writeFile(source, batch.program))
    return error;
  // These passes also fold, which other kernels are spared.
  const llvm::StringRef vectorLowering =
      llvm::StringRef(batch.program).contains("vector.")
          ? "func.func(lower-vector-multi-reduction),"
            "convert-vector-to-scf{full-unroll},convert-vector-to-llvm,"
          : "";
  llvm::Expected<Transcript> lowering =
      workspace->run({optimizer, source,
                      ("--pass-pipeline=builtin.module(" + vectorLowering +
                       fuzz::kNativeLowering + ")")
                          .str(),
                      "--mlir-disable-threading"});
  if (!lowering)
    return lowering.takeError();
  if (llvm::Error error =
          writeFile(lowered, allowUnsignedWrap(lowering->output)))
    return error;
  llvm::Expected<Transcript> transcript =
      workspace->run({runner, lowered, "-O0", "--entry-point-result=void",
                      "--shared-libs", runtime});
  if (!transcript)
    return transcript.takeError();
  llvm::StringRef image = transcript->output;
  if (image.size() != batch.imageBytes)
    return makeError("mlir-runner gave " + llvm::Twine(image.size()) +
                     " bytes, not " + llvm::Twine(batch.imageBytes));

  std::vector<std::vector<Ending>> endings;
  for (const Job &job : jobs) {
    endings.emplace_back();
    for (const Sample &sample : job.samples)
      endings.back().push_back(takeFrame(image, *job.signature, sample));
  }
  return endings;
}
