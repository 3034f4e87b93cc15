// What the checker answers.
#pragma once

#include "oracle/check/Counterexample.h"

namespace memproof::oracle {

/// From best to worst.
enum class Verdict : uint8_t {
  Proved,
  Bounded,
  Vacuous,
  Unsupported,
  Unknown,
  Refuted
};

inline bool holds(Verdict verdict) { return verdict <= Verdict::Bounded; }

llvm::StringRef toString(Verdict verdict);
std::optional<Verdict> parseVerdict(llvm::StringRef name);

struct Bounds {
  /// Of loops whose trip count depends on the input.
  std::optional<uint64_t> trips;
  std::optional<uint64_t> size, stride;
  /// Of the arguments of type `index`, on both sides of 0.
  std::optional<uint64_t> index;
  std::optional<uint64_t> schedules;
  /// The most trips that a loop ran in a test, if that is beyond them.
  std::optional<uint64_t> tested;
  /// The loops whose bodies were not seen to run twice within the bounds.
  std::vector<Location> uncoveredLoops;
  /// What else was left out.
  std::vector<std::string> omissions;

  bool empty() const {
    return !trips && !size && !stride && !index && !schedules &&
           omissions.empty();
  }
  /// The numbers, each with the name that reports give it.
  auto named() const {
    return std::array{
        std::pair("trips", trips),         std::pair("size", size),
        std::pair("stride", stride),       std::pair("index", index),
        std::pair("schedules", schedules), std::pair("tested", tested)};
  }
};

/// The answer for one entry point.
struct FunctionReport {
  std::string name;
  /// Where it is, if a whole folder was checked.
  std::string file;
  Verdict verdict = Verdict::Unknown;
  /// Why it is vacuous, unsupported or unknown.
  std::optional<Note> reason;
  Bounds bounds;
  /// What has kept it from being proved for all sizes, if that was tried.
  std::optional<Note> obstacle;
  /// How the two signatures were paired, if they differ.
  std::vector<std::string> pairing;
  /// What the verdict takes for granted, beyond the text and the options.
  std::vector<std::string> assumes;
  std::optional<Counterexample> counterexample;
  /// With CheckOptions::checksTokens: each access that waits for another
  /// directly, though the two need no order.
  std::vector<Note> spareEdges;
  /// With that too, though the checker leaves them to its caller: the longest
  /// chain of accesses that wait for one another, and that of thread-tokens.
  std::optional<uint64_t> chain, threadedChain;
  /// The step of a pipeline that this is about.
  std::optional<std::string> pass;
  uint64_t solverQueries = 0;
};

/// A report whose reason has no place in the text.
FunctionReport undecided(std::string name, Verdict verdict,
                         std::optional<std::string> pass, std::string reason);

struct ModuleReport {
  std::vector<FunctionReport> functions;
  /// About the module as a whole.
  std::vector<std::string> remarks;

  /// The worst; `unsupported` if there is no entry point.
  Verdict verdict() const;
  /// The first function with that verdict.
  const FunctionReport *worst() const;
};

} // namespace memproof::oracle
