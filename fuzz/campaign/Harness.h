// From bytes to an outcome with its features. A campaign's workers and the
// libFuzzer program both run their inputs through this.
#pragma once

#include "fuzz/campaign/Input.h"
#include "fuzz/campaign/Tally.h"

#include <atomic>

namespace memproof::fuzz {

/// What a harness is running and since when. Another process reads it to tell
/// which step has crashed or hung.
struct Heartbeat {
  static constexpr int64_t kOwnCode = -1, kBatch = -2, kMutating = -3;
  /// The step of the subject that is running, or one of the above.
  std::atomic<int64_t> step = kOwnCode;
  std::atomic<Clock::time_point> since = Clock::now();

  void beat(int64_t next) {
    since = Clock::now();
    step = next;
  }
};

/// A rare hard proof is worth less than the hundreds that it would hold up.
inline constexpr Seconds kProofTimeout{0.25};

struct HarnessOptions {
  CheckSettings check;
  bool collectsFeatures = true;
};

class Harness {
public:
  Harness(llvm::ArrayRef<Target> targets, const HarnessOptions &options,
          Heartbeat &heartbeat);

  KernelOutcome run(llvm::ArrayRef<uint8_t> bytes);

  /// Gives the outcomes in order. A batched target starts its tool once.
  void runAll(llvm::ArrayRef<Bytes> inputs,
              llvm::function_ref<void(const KernelOutcome &)> onOutcome);

private:
  struct Prepared;

  void ageContext(size_t kernels);
  Prepared prepare(llvm::ArrayRef<uint8_t> bytes);
  KernelOutcome finish(Prepared prepared);

  llvm::ArrayRef<Target> targets;
  HarnessOptions options;
  Heartbeat &heartbeat;
  std::unique_ptr<mlir::MLIRContext> context;
  size_t contextAge = 0;
};

} // namespace memproof::fuzz
