// The results of `memproof prove`, as a table, as JSON and as JUnit XML.
#pragma once

#include "pipeline/cases/Suite.h"

namespace memproof::tool {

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
