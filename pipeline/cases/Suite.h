// Runs cases. Each expectation is checked in a process of its own, so a crash
// costs one result, and the options of one case cannot leak into the next.
#pragma once

#include "pipeline/cases/Case.h"
#include "pipeline/checking/Checking.h"

namespace memproof {

/// One expectation of one case, or a file that is no case.
struct CaseResult {
  /// `Unfinished` if the command's time ran out first.
  enum class Status : uint8_t { Passed, Failed, Unreadable, Unfinished };

  std::string path;
  unsigned line = 0;
  /// The expectation's own.
  std::string options;
  std::string expected;

  Status status = Status::Unreadable;
  std::string got;
  Seconds elapsed{};
  /// What `memproof check` would print, as text and as JSON.
  std::string details;
  llvm::json::Value report = nullptr;

  std::string name() const {
    return options.empty() ? path : path + " " + options;
  }
};

struct SuiteOptions {
  unsigned jobs = 1;
  /// If set, it takes the place of each case's PIPELINE.
  const Subject *replacement = nullptr;
  /// Gives the request for an expectation's `options`. It is called once, in
  /// that expectation's process. `label` is unique in the suite, and can name a
  /// file.
  std::function<llvm::Expected<CheckRequest>(
      llvm::ArrayRef<std::string> options, const std::string &label)>
      makeRequest;
};

class Suite {
public:
  /// `paths` are files, or folders to search for .mlir files. A file that is no
  /// case gives a result, not an error.
  static llvm::Expected<Suite> load(llvm::ArrayRef<std::string> paths);

  /// Before run(), only their names and what they expect are filled in.
  llvm::ArrayRef<CaseResult> results() const { return all; }

  bool hasPipeline() const;

  /// Calls `report` for each result, in order, as soon as it is known.
  void run(const SuiteOptions &options,
           llvm::function_ref<void(const CaseResult &)> report);

private:
  struct Task {
    /// Null if the file is no case.
    std::shared_ptr<const Case> source;
    const Expectation *expectation = nullptr;
  };

  void addFile(const std::string &path);

  /// One task for each result.
  std::vector<Task> tasks;
  std::vector<CaseResult> all;
};

} // namespace memproof
