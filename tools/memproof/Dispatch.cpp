#include "passes/Passes.h"
#include "tools/include/memproof/Main.h"
#include "tools/memproof/Options.h"

#include "mlir/InitAllPasses.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/WithColor.h"

#include <csignal>
#include <unistd.h>

using namespace memproof;
using namespace memproof::tool;
namespace cl = llvm::cl;

static volatile std::sig_atomic_t interruptions = 0;

bool tool::isInterrupted() { return interruptions != 0; }

void tool::catchInterruptions() {
  struct sigaction action{};
  action.sa_handler = [](int) { interruptions = 1; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int request : {SIGINT, SIGTERM})
    sigaction(request, &action, nullptr);
}

static Result dispatch() {
  if (llvm::Error error = refuseRepeatedOptions())
    return error;
  if (llvm::Error error = loadPlugins())
    return error;
  if (checkCommand)
    return check();
  if (proveCommand)
    return prove();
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
  return makeError("expected a command: check, prove, run, cost, gen, fuzz, "
                   "reduce, replay, report or list; see "
                   "'memproof --help'");
}

static ExitCode fail(const std::string &message, bool isFormatted) {
  (isFormatted ? llvm::errs()
               : llvm::WithColor::error(llvm::errs(), "memproof"))
      << message << "\n";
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
  const bool isFormatted = result.errorIsA<DiagnosticError>();
  return fail(llvm::toString(result.takeError()), isFormatted);
}

/// Under a cap such as `ulimit -v`. It must not allocate.
static void onOutOfMemory(void *mainProcess, const char *reason, bool) {
  // The death of a child is for its parent to report.
  if (getpid() != *static_cast<pid_t *>(mainProcess)) {
    llvm::remove_bad_alloc_error_handler();
    llvm::report_bad_alloc_error(reason);
  }
  llvm::errs() << "memproof: error: out of memory\n";
  if (wantsJSON())
    llvm::raw_fd_ostream(STDOUT_FILENO, /*shouldClose=*/false,
                         /*unbuffered=*/true)
        << "{\"error\": \"out of memory\", \"format\": 1}\n";
  _exit(static_cast<int>(ExitCode::Undecided));
}

int memproof::runMain(int argc, char **argv) {
  const llvm::InitLLVM llvm(argc, argv);
  static pid_t mainProcess = getpid();
  llvm::install_bad_alloc_error_handler(onOutOfMemory, &mainProcess);
  llvm::setBugReportMsg(
      "memproof has crashed. Please report this, with the input.\n");
  mlir::registerAllPasses();
  registerPasses();
  cl::SetVersionPrinter([](llvm::raw_ostream &out) {
    out << "memproof " MEMPROOF_VERSION " (MLIR " LLVM_VERSION_STRING ")\n";
  });
  cl::HideUnrelatedOptions(category);
  return static_cast<int>(execute(argc, argv));
}
