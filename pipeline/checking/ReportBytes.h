// A report as bytes, between processes of this same program.
#pragma once

#include "oracle/check/Verdict.h"

namespace memproof {

std::string packReport(oracle::FunctionReport report);
oracle::FunctionReport unpackReport(llvm::StringRef bytes);

} // namespace memproof
