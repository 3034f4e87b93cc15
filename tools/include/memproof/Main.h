// The whole `memproof` command, for a program with passes and dialects of its
// own. Check.h has the checker alone, for unit tests.
#pragma once

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace memproof {

/// Runs the command that `argv` states, and gives its exit code. `-p` can name
/// every pass that has been registered with MLIR. Upstream's passes and
/// dialects, and memproof's, are registered here.
///
/// Call it once, from `main`, before any thread is started: it parses LLVM's
/// command line, handles signals, and forks.
int runMain(int argc, char **argv);

/// The same, and kernels may use the dialects of `extra` too.
int runMain(int argc, char **argv, const mlir::DialectRegistry &extra);

} // namespace memproof
