// How Oclgrind is started.
//
// Oclgrind forgives two writes of the same value, and its optimizer removes
// unused loads. So it runs with --uniform-writes and -cl-opt-disable.
#include "tests/differential/Oclgrind.h"

#include "support/Files.h"
#include "tests/differential/OpenCL.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace memproof;
using namespace memproof::differential;
using llvm::StringRef;
using oracle::Signature;

static constexpr unsigned kCellBytes = 4;

/// Where the cells of memref `index` are in Sample::memory.
static std::vector<uint64_t> positionsOf(const Signature &signature,
                                         const Sample &sample, unsigned index) {
  std::vector<uint64_t> positions;
  oracle::forEachCell(sample.input.arguments[index],
                      signature.parameters[index].type, UINT64_MAX,
                      [&](llvm::ArrayRef<uint64_t>, uint64_t address) {
                        positions.push_back(address - sample.start);
                      });
  return positions;
}

/// The input of oclgrind-kernel. Floats go in and out as their bits.
static std::string printSimulation(StringRef sourcePath,
                                   const OpenCLKernel &kernel,
                                   const Signature &signature,
                                   const Sample &sample) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out << sourcePath << "\nentry\n";
  for (auto [blocks, threads] : llvm::zip(kernel.gridSize, kernel.blockSize))
    out << blocks * threads << "\n";
  for (const int64_t threads : kernel.blockSize)
    out << threads << "\n";
  for (auto [index, parameter] : llvm::enumerate(signature.parameters)) {
    if (!parameter.type.isMemRef()) {
      out << "<uint size=" << kCellBytes << "> "
          << sample.input.arguments[index].scalars.front() << "\n";
      continue;
    }
    const std::vector<uint64_t> cells = positionsOf(signature, sample, index);
    out << "<uint dump size=" << kCellBytes * cells.size() << ">\n";
    for (const uint64_t at : cells)
      out << llvm::support::endian::read32le(&sample.memory[at]) << "\n";
  }
  return text;
}

/// `dump` has a line such as "  v0[3] = 17" for each cell, in order.
static llvm::Expected<Ending>
parseDump(StringRef dump, const Signature &signature, const Sample &sample) {
  Ending ending{sample.memory, {}};
  for (const unsigned index : signature.memRefs())
    for (const uint64_t at : positionsOf(signature, sample, index)) {
      dump = dump.split("] = ").second;
      uint32_t bits = 0;
      if (dump.consumeInteger(10, bits))
        return makeError("Oclgrind did not print all of argument " +
                         llvm::Twine(index));
      llvm::support::endian::write32le(&ending.memory[at], bits);
    }
  return ending;
}

/// Each message is a heading, and details that are indented.
static llvm::Error parseLog(StringRef log, Oclgrind::Report &report) {
  for (const StringRef line : llvm::split(log, '\n')) {
    if (line.empty() || llvm::isSpace(line.front()))
      continue;
    if (line.contains(" data race at "))
      report.hasRace = true;
    else if (line.starts_with("Work-group divergence detected (barrier)"))
      report.diverges = true;
    else
      return makeError("Oclgrind says: " + line);
  }
  return llvm::Error::success();
}

llvm::Expected<Oclgrind> Oclgrind::find(const Workspace &workspace) {
  llvm::Expected<std::string> program = findProgram("oclgrind-kernel");
  if (!program)
    return program.takeError();
  return Oclgrind(workspace, std::move(*program));
}

llvm::Expected<Oclgrind::Report> Oclgrind::run(mlir::ModuleOp module,
                                               const Signature &signature,
                                               const Sample &sample,
                                               Build build) const {
  llvm::Expected<OpenCLKernel> kernel = printOpenCL(module);
  if (!kernel)
    return kernel.takeError();
  const std::string source = workspace->pathOf("kernel.cl"),
                    simulation = workspace->pathOf("kernel.sim");
  if (llvm::Error error = writeFile(source, kernel->source))
    return error;
  if (llvm::Error error = writeFile(
          simulation, printSimulation(source, *kernel, signature, sample)))
    return error;

  // With the default limit on errors, races could crowd out a divergence.
  std::vector<StringRef> command{
      program,        "--num-threads", "1", "--data-races", "--uniform-writes",
      "--max-errors", "1000000"};
  if (build == Build::Literal)
    command.insert(command.end(), {"--build-options", "-cl-opt-disable"});
  command.emplace_back(simulation);
  llvm::Expected<Transcript> transcript = workspace->run(command);
  if (!transcript)
    return transcript.takeError();

  Report report;
  report.timing = transcript->timing;
  if (llvm::Error error = parseLog(transcript->errors, report))
    return error;
  if (llvm::Error error = parseDump(transcript->output, signature, sample)
                              .moveInto(report.ending))
    return error;
  return report;
}
