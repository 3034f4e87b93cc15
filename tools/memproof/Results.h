// The results of `memproof prove`, as a table, as JSON and as JUnit XML.
#pragma once

#include "support/Clock.h"

#include "llvm/Support/JSON.h"

namespace memproof::tool {

/// One expectation of one case, or a file that is no case.
struct CaseResult {
  enum class Status : uint8_t { Passed, Failed, Unreadable };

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

size_t countOf(llvm::ArrayRef<CaseResult> results, CaseResult::Status status);

class ResultTable {
public:
  /// Prints the header. Only the names in `all` need be known yet.
  ResultTable(llvm::raw_ostream &out, llvm::ArrayRef<CaseResult> all);

  void printRow(const CaseResult &result);
  /// Prints why each result is not as expected, and the totals.
  void finish(llvm::ArrayRef<CaseResult> all, Seconds elapsed);

private:
  llvm::raw_ostream &out;
  size_t nameWidth = 0;
};

llvm::json::Object toJSON(llvm::ArrayRef<CaseResult> results, Seconds elapsed);
std::string toJUnit(llvm::ArrayRef<CaseResult> results, Seconds elapsed);

} // namespace memproof::tool
