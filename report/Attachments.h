// The files of a finding's folder that are meant for a maintainer.
#pragma once

#include "findings/Replay.h"

namespace memproof::fuzz {

/// `test.mlir`, a lit test; `bug.md`, a bug report; and `reproduce.sh` if
/// execution can show the fault. Triton and cuTile get only the report.
/// `replay` must have failed or be refuted. Of `finding`, the directory is not
/// used.
std::vector<SourceFile> makeAttachments(const Finding &finding,
                                        const Replay &replay);

} // namespace memproof::fuzz
