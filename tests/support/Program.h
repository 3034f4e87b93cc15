// The main function of a program that measures or compares.
#pragma once

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

namespace memproof::test {

/// Parses the options of `category`, and gives the exit code: 0 if `run` finds
/// all as it should be, 1 if not, and 2 if it cannot run.
inline int runProgram(int argc, char **argv, llvm::StringRef name,
                      llvm::StringRef overview,
                      llvm::cl::OptionCategory &category,
                      llvm::function_ref<llvm::Expected<bool>()> run) {
  constexpr int kCannotRun = 2;
  const llvm::InitLLVM llvm(argc, argv);
  llvm::cl::HideUnrelatedOptions(category);
  if (!llvm::cl::ParseCommandLineOptions(argc, argv, overview, &llvm::errs()))
    return kCannotRun;
  llvm::Expected<bool> isGood = run();
  if (!isGood) {
    llvm::WithColor::error(llvm::errs(), name)
        << llvm::toString(isGood.takeError()) << "\n";
    return kCannotRun;
  }
  return *isGood ? 0 : 1;
}

} // namespace memproof::test
