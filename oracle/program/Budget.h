// How much a check may spend: seconds on the clock, or units of work.
//
// Work is counted where it is done, as steps of the machine and as Z3's own
// count of resources, so it comes out the same on any machine. Both kinds of
// budget are reckoned in seconds, at a fixed rate for each kind of work.
#pragma once

#include "support/Clock.h"

#include <memory>
#include <string>

namespace memproof::oracle {

/// About what each takes on a slow core.
namespace work {
inline constexpr Seconds kUnit{1e-3}, kConcreteStep{2e-8}, kSymbolicStep{3e-7},
    kComparison{1e-6}, kQuery{1e-3}, kQueryByte{2e-7}, kSolverResource{1e-6};
} // namespace work

/// A fraction of a budget.
struct Share {
  double fraction;
};

/// Copies and parts draw on one account: what one spends, all have spent.
class Budget {
public:
  /// Without end.
  Budget() = default;

  static Budget ofTime(Seconds time) {
    Budget budget(nullptr, time);
    budget.last = budget.end;
    return budget;
  }
  static Budget ofWork(uint64_t units) {
    return {std::make_shared<Account>(),
            static_cast<double>(units) * work::kUnit};
  }

  bool countsWork() const { return account != nullptr; }
  /// Rises with what is spent.
  Seconds now() const {
    return account ? account->spent : Clock::now().time_since_epoch();
  }
  Seconds left() const { return end - now(); }
  /// `pending` is work that has been done, but not yet charged.
  bool isSpent(Seconds pending = {}) const {
    return end != Seconds::max() &&
           (left() < (account ? pending : Seconds()) || isOutOfTime());
  }
  /// The clock needs no telling.
  void charge(Seconds work) const {
    if (account)
      account->spent += work;
  }

  /// Ends after `amount`, unless this one ends first.
  Budget atMost(Seconds amount) const {
    Budget part = *this;
    part.end = std::min(end, now() + amount);
    return part;
  }
  /// The same for a share of the whole that this began as, or of what is left.
  Budget part(Share share) const { return atMost(whole * share.fraction); }
  Budget partOfRest(Share share) const {
    return atMost(left() * share.fraction);
  }
  /// A whole of its own from now on, whatever is left of this one. Time on the
  /// clock is a promise to the user, so it still ends where the first did.
  Budget renewed(Share share = {1}) const {
    Budget fresh(account, whole * share.fraction);
    fresh.last = last;
    fresh.end = std::min(fresh.end, last);
    return fresh;
  }

  /// Whether this is the first call for this account.
  bool takeFirstQuery() const {
    return account && !std::exchange(account->hasQueried, true);
  }

  /// Says that it has run out, and which option gives more.
  std::string ranOut(const std::string &doing) const {
    if (isOutOfTime())
      return kOutOfTime;
    return account ? "the budget ran out while " + doing + " (--budget)"
                   : "time ran out while " + doing + " (--timeout)";
  }

private:
  struct Account {
    Seconds spent{};
    bool hasQueried = false;
  };

  Budget(std::shared_ptr<Account> shared, Seconds amount)
      : account(std::move(shared)), whole(amount), end(now() + amount) {}

  std::shared_ptr<Account> account;
  Seconds whole = Seconds::max(), end = Seconds::max(), last = Seconds::max();
};

} // namespace memproof::oracle
