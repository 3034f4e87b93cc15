// Triton's pipeline as a subject, with a step for each pass.
#pragma once

#include "pipeline/subject/Subject.h"

namespace memproof::triton {

/// What findings store: "sm80" for all passes of that target, or "sm80:a,b" for
/// those two.
std::string nameOfSubject(llvm::StringRef target, llvm::StringRef passes);

/// The passes that `name` leaves out still run, unchecked, up to the last that
/// it has: most expect the IR in the form that the earlier ones give it.
llvm::Expected<Subject> passesSubject(const Driver &driver,
                                      llvm::StringRef name, Seconds timeout);

} // namespace memproof::triton
