#include "passes/Passes.h"
#include "support/Terminal.h"
#include "tools/include/memproof/Main.h"
#include "tools/memproof/Options.h"
#include "tools/memproof/Process.h"

#include "mlir/InitAllPasses.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

#include <csignal>

using namespace memproof;
using namespace memproof::tool;
namespace cl = llvm::cl;

static Result dispatch() {
  if (llvm::Error error = refuseRepeatedOptions())
    return error;
  if (llvm::Error error = applyTotalTime())
    return error;
  startTicking();
  if (llvm::Error error = loadPlugins())
    return error;
  if (checkCommand)
    return check();
  if (proveCommand)
    return prove();
  if (tritonCommand)
    return checkTriton();
  if (wrapCommand)
    return tool::wrap();
  if (tool::runCommand)
    return run();
  if (costCommand)
    return cost();
  if (genCommand)
    return gen();
  if (fuzzCommand)
    return tool::fuzz();
  if (reduceCommand)
    return tool::reduce();
  if (replayCommand)
    return replay();
  if (reportCommand)
    return tool::report();
  if (listCommand)
    return list();
  return makeError(
      "expected a command: check, prove, triton, wrap, run, cost, gen, fuzz, "
      "reduce, replay, report or list; see "
      "'memproof --help'");
}

static ExitCode fail(const std::string &message, bool isFormatted) {
  (isFormatted ? llvm::errs()
               : llvm::WithColor::error(llvm::errs(), "memproof"))
      << printable(message) << "\n";
  if (wantsJSON())
    printJSON(llvm::json::Object{{"error", jsonText(message)}});
  return ExitCode::BadUsage;
}

static ExitCode execute(int argc, char **argv) {
  std::string complaint;
  llvm::raw_string_ostream complaints(complaint);
  if (!cl::ParseCommandLineOptions(
          argc, argv,
          "checks that memory optimizations keep a kernel's meaning\n",
          &complaints))
    return fail(complaint.empty() ? "bad usage; see 'memproof --help'"
                                  : llvm::StringRef(complaint).rtrim().str(),
                !complaint.empty());
  Result result = dispatch();
  if (result)
    return *result;
  // Whatever the deadline has cut off is no fault of the input's.
  if (isOutOfTime()) {
    llvm::consumeError(result.takeError());
    fail(kOutOfTime, /*isFormatted=*/false);
    return ExitCode::Undecided;
  }
  const bool isFormatted = result.errorIsA<DiagnosticError>();
  return fail(llvm::toString(result.takeError()), isFormatted);
}

/// A result that could not be written must not pass for one that was.
static ExitCode finishOutput(ExitCode code) {
  llvm::outs().flush();
  if (const std::error_code error = llvm::outs().error()) {
    llvm::WithColor::error(llvm::errs(), "memproof")
        << "cannot write to standard output: " << error.message() << "\n";
    code = ExitCode::BadUsage;
  }
  llvm::outs().clear_error();
  llvm::errs().clear_error();
  return code;
}

int memproof::runMain(int argc, char **argv) {
  const llvm::InitLLVM llvm(argc, argv);
  installErrorHandlers();
  // Or the next file that is opened would take the place of a closed stream.
  std::ignore = llvm::sys::Process::FixupStandardFileDescriptors();
  // A quota on file sizes is a full disk, and no reason to die.
  std::signal(SIGXFSZ, SIG_IGN);
  llvm::setBugReportMsg(
      "memproof has crashed. Please report this, with the input.\n");
  mlir::registerAllPasses();
  registerPasses();
  cl::SetVersionPrinter([](llvm::raw_ostream &out) {
    out << "memproof " MEMPROOF_VERSION " (MLIR " LLVM_VERSION_STRING ")\n";
  });
  cl::HideUnrelatedOptions(category);
  return static_cast<int>(finishOutput(execute(argc, argv)));
}
