// Reports as text for people and as JSON for programs.
#pragma once

#include "oracle/check/Verdict.h"
#include "support/Files.h"

namespace memproof::oracle {

/// Prints `note` as a compiler would, with its line if that is among `files`.
void printNote(llvm::raw_ostream &out, const Note &note, bool isError,
               llvm::ArrayRef<SourceFile> files);

void printReport(llvm::raw_ostream &out, const FunctionReport &report,
                 llvm::ArrayRef<SourceFile> files);

/// Of each argument.
inline constexpr size_t kReportedCells = 4096;

/// Null for poison, and a string for a float that is not finite.
llvm::json::Value valueToJSON(Value<uint64_t> value, ScalarType type);
llvm::json::Array cellsToJSON(llvm::ArrayRef<Value<uint64_t>> cells,
                              ScalarType type);
llvm::json::Value toJSON(const Note &note);
llvm::json::Value toJSON(const FunctionReport &report);

} // namespace memproof::oracle
