#pragma once

#include "oracle/program/Budget.h"

#include <future>
#include <isl/cpp.h>
#include <isl/options.h>

namespace memproof::oracle::dataflow {

/// An isl context whose work ends with the budget.
class Context {
public:
  explicit Context(const Budget &budget)
      : allowed(std::min<Seconds>(budget.left(), std::chrono::days(1))) {
    // About what one of the steps that isl counts takes on a slow core.
    constexpr Seconds kOperation{5e-7};
    isl_options_set_on_error(ctx, ISL_ON_ERROR_CONTINUE);
    if (budget.countsWork())
      isl_ctx_set_max_operations(
          ctx, static_cast<uint64_t>(std::max(allowed / kOperation, 1.0)));
    else
      timer = std::async(std::launch::async, [this, done = end.get_future(),
                                              deadline = after(allowed)] {
        if (done.wait_until(deadline) == std::future_status::timeout)
          isl_ctx_abort(ctx);
      });
  }
  Context(const Context &) = delete;
  Context &operator=(const Context &) = delete;
  ~Context() {
    end.set_value();
    timer = {};
    isl_ctx_free(ctx);
  }

  /// From then on isl gives null for everything.
  bool hasRunOut() const {
    isl_val *probe = isl_val_zero(ctx);
    const bool isNull = probe == nullptr;
    isl_val_free(probe);
    return isNull;
  }

  isl_ctx *const ctx = isl_ctx_alloc();
  const Seconds allowed;

private:
  std::promise<void> end;
  std::future<void> timer;
};

} // namespace memproof::oracle::dataflow
