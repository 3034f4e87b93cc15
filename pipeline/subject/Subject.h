// The transformation under test: a pipeline, an outside program, or any
// callback.
#pragma once

#include "ir/loading/Loading.h"
#include "pipeline/subject/Driver.h"
#include "pipeline/subject/Failure.h"
#include "support/Child.h"

#include <functional>
#include <variant>

namespace memproof {

using StepResult = std::variant<OwningModule, StepFailure>;

/// One transformation, checked on its own.
struct Step {
  std::string name;
  /// Gives the transformed module, and leaves the argument as it is.
  std::function<StepResult(mlir::ModuleOp)> apply;
  /// If set, says why the step would run on no op of a module, or gives
  /// nothing.
  std::function<std::optional<std::string>(mlir::ModuleOp)> whyIdle = nullptr;
  /// The passes that have to stand before it in a pipeline of its own, each
  /// with a comma.
  std::string prelude = {};
  /// If not, it only makes the input of later steps, and is blamed for nothing.
  bool isChecked = true;
  /// The next step gets this one's input, and not its result. A compiler that
  /// cannot resume from its own IR is run a pass further in each step.
  bool keepsInput = false;
  /// If set, gives a module in the language of a compiler that does not read
  /// ours. The name is only a suffix, such as ".ttir".
  std::function<std::optional<SourceFile>(mlir::ModuleOp)> inOwnSyntax =
      nullptr;
};

using Subject = std::vector<Step>;

/// Why the first of `steps` would run on no op of `module`, if none would.
std::optional<std::string> whyAllIdle(llvm::ArrayRef<Step> steps,
                                      mlir::ModuleOp module);

/// A step that edits a copy of the module, and reports failure by diagnostics.
Step makeStep(std::string name,
              std::function<mlir::LogicalResult(mlir::ModuleOp)> edit);

/// One step per pass of `pipeline`.
llvm::Expected<Subject> pipelineSubject(llvm::StringRef pipeline);

/// One step that pipes the module through the shell command `command`. Fails if
/// the shell cannot find or execute it, or if it rejects its own options. To
/// find that out takes until `triedUntil` at most.
llvm::Expected<Subject>
toolSubject(const std::string &command, Seconds timeout,
            Clock::time_point triedUntil = Clock::time_point::max());

/// As toolSubject, but `command` is started here and serves every module, as
/// docs/reference/formats.md describes. Fails if it does not say that it is
/// ready.
llvm::Expected<Subject> serverSubject(const std::string &command,
                                      Seconds timeout);

/// How a user names a subject: --tool, --server, --fault, --triton, --cutile or
/// -p.
enum class SubjectKind : uint8_t {
  Tool,
  Server,
  Fault,
  Triton,
  CuTile,
  Pipeline
};
inline constexpr std::array kSubjectKinds{
    SubjectKind::Tool,   SubjectKind::Server, SubjectKind::Fault,
    SubjectKind::Triton, SubjectKind::CuTile, SubjectKind::Pipeline};

/// Findings and campaigns store these words.
llvm::StringLiteral toString(SubjectKind kind);

/// Whether a subject of this kind is a shell command, given as `--KIND`.
inline bool isCommandKind(SubjectKind kind) {
  return kind == SubjectKind::Tool || kind == SubjectKind::Server;
}

/// Whether it is a whole compiler of the user's, which a driver runs.
inline bool isDrivenKind(SubjectKind kind) {
  return kind == SubjectKind::Triton || kind == SubjectKind::CuTile;
}

/// Of any kind but Fault, which only the fuzzer knows.
llvm::Expected<Subject> makeSubject(SubjectKind kind, const std::string &text,
                                    Seconds timeout, const Driver &driver = {});

/// `text` as one word of a shell command.
std::string shellWord(llvm::StringRef text);

/// Of a child that ended while it ran a step.
StepFailure failureOf(const Child &child);

/// A module, and the text to which its locations point.
struct LoadedFile {
  SourceFile file;
  OwningModule module;
};

} // namespace memproof
