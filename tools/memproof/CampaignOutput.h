// The result of `memproof fuzz`, as text and as JSON.
#pragma once

#include "fuzz/campaign/Folder.h"
#include "fuzz/campaign/Target.h"
#include "tools/memproof/Options.h"

namespace memproof::tool {

/// `targets` is empty for merged campaigns.
ExitCode present(const fuzz::CampaignResult &result,
                 llvm::ArrayRef<fuzz::Target> targets);

} // namespace memproof::tool
