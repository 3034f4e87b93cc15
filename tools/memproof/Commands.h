// The subcommands of `memproof`.
#pragma once

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace memproof::tool {

enum class ExitCode : uint8_t { Holds, Fails, BadUsage, Undecided };

/// An error ends the program with ExitCode::BadUsage.
using Result = llvm::Expected<ExitCode>;

// Inline, so that they exist before any file's options name them.
inline llvm::cl::SubCommand
    checkCommand("check",
                 "Does a pair, a pipeline or a tool keep a kernel's meaning?");
inline llvm::cl::SubCommand
    proveCommand("prove", "Run cases that state their expected verdicts");
inline llvm::cl::SubCommand
    tritonCommand("triton",
                  "Check each launch of a Triton script, without a GPU");
inline llvm::cl::SubCommand
    wrapCommand("wrap", "Run an opt tool as it is, and check what it changes");
inline llvm::cl::SubCommand runCommand("run", "Interpret a kernel once");
inline llvm::cl::SubCommand
    costCommand("cost", "Count what a kernel does, before and after each pass");
inline llvm::cl::SubCommand genCommand("gen", "Print a random kernel");
inline llvm::cl::SubCommand
    fuzzCommand("fuzz", "Check a pipeline or a tool on random kernels");
inline llvm::cl::SubCommand reduceCommand("reduce",
                                          "Make a failing kernel small");
inline llvm::cl::SubCommand
    replayCommand("replay", "Check whether a stored finding still fails");
inline llvm::cl::SubCommand reportCommand(
    "report", "Write a campaign, a proof run or a finding as one HTML page");
inline llvm::cl::SubCommand listCommand("list",
                                        "List passes, profiles, faults or ops");
inline llvm::cl::OptionCategory category("memproof options");

Result check();
Result prove();
Result checkTriton();
Result wrap();
Result run();
Result cost();
Result gen();
Result fuzz();
Result reduce();
Result replay();
Result report();
Result list();

} // namespace memproof::tool
