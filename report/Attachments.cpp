#include "report/Attachments.h"

#include "report/Caller.h"
#include "report/Native.h"
#include "report/Reproducer.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::fuzz;
using llvm::formatv;
using llvm::StringRef;

static std::string oneLine(StringRef text) {
  std::string line = text.str();
  std::ranges::replace_if(
      line, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return line;
}

/// More backticks than `text` has in a row.
static std::string ticksAround(StringRef text, size_t least) {
  std::string ticks(least, '`');
  while (text.contains(ticks))
    ticks += '`';
  return ticks;
}

static std::string inlineCode(StringRef text) {
  return formatv(text.contains('`') ? "{0} {1} {0}" : "{0}{1}{0}",
                 ticksAround(text, 1), oneLine(text));
}

static std::string codeBlock(StringRef language, StringRef text) {
  return formatv("{0}{1}\n{2}\n{0}\n\n", ticksAround(text, 3), language,
                 text.rtrim());
}

/// As part of a RUN line, in which lit would substitute.
static std::string forLit(StringRef command) {
  return llvm::join(llvm::split(oneLine(command), '%'), "%%");
}

namespace {

class Attachments {
public:
  Attachments(const Finding &finding, const Replay &replay)
      : finding(finding), replay(replay), context(makeContext()),
        before(llvm::cantFail(parseModule(replay.before, *context))),
        invocation(finding, *before) {
    if (replay.failure)
      return;
    evidence = evidenceOf(*replay.report->worst());
    const OwningModule after =
        llvm::cantFail(parseModule(replay.after, *context));
    if (llvm::Error error =
            Reproducer::make(evidence, *before, *after).moveInto(reproducer))
      obstacle = llvm::toString(std::move(error));
  }

  std::vector<SourceFile> files() const {
    std::vector<SourceFile> all{{"test.mlir", litTest()},
                                {"bug.md", bugReport()}};
    if (reproducer)
      all.push_back({"reproduce.sh", reproducer->script(evidence, invocation,
                                                        replay.before.text,
                                                        replay.after.text)});
    return all;
  }

private:
  std::string litTest() const;
  std::string bugReport() const;
  std::string stepCommand() const;
  /// The source cannot be run without the pass under test.
  bool isLoweringGuilty() const {
    return llvm::is_contained(llvm::split(kNativeLowering, ','),
                              StringRef(finding.pass).split('{').first);
  }

  const Finding &finding;
  const Replay &replay;
  std::unique_ptr<mlir::MLIRContext> context;
  OwningModule before;
  Invocation invocation;
  Evidence evidence;
  std::optional<Reproducer> reproducer;
  /// Why a miscompilation has no reproducer.
  std::string obstacle;
};

} // namespace

/// It fails now, and passes with any correct fix. A test for upstream uses only
/// upstream's tools where those can tell.
std::string Attachments::litTest() const {
  const std::string apply = "// RUN: mlir-opt %s --pass-pipeline=" +
                            forLit(shellWord(invocation.pipeline));
  const bool isRun =
      invocation.isUpstream && reproducer && !reproducer->expected.empty();
  std::string text;
  llvm::raw_string_ostream out(text);
  if (invocation.isUpstream && replay.failure)
    out << apply << " | mlir-opt\n";
  else if (isRun)
    out << apply << " \\\n// RUN: | mlir-opt --pass-pipeline='builtin.module("
        << reproducer->target.lowering << ")' \\\n"
        << (reproducer->filter.empty()
                ? ""
                : "// RUN: | " + reproducer->filter + " \\\n")
        << "// RUN: | mlir-runner -O0 -e " << kCallerName
        << " --entry-point-result=void --shared-libs=%mlir_c_runner_utils \\\n"
           "// RUN: | FileCheck %s --match-full-lines "
           "--check-prefix=EXPECTED\n";
  else
    out << "// RUN: memproof check %s " << forLit(invocation.checkArguments)
        << "\n";
  // Nothing in the kernel is then taken for a command.
  out << "// END.\n\n// This gave " << describeKind(finding.kind) << ".\n";
  if (!isRun)
    return text + replay.before.text;

  mlir::OpPrintingFlags flags;
  for (mlir::Operation &op : before.get().getOps()) {
    op.print(out, flags.useLocalScope());
    out << "\n";
  }
  out << "\n";
  for (const std::string &line : reproducer->expected)
    out << "// EXPECTED: " << line << "\n";
  return text + reproducer->source.caller;
}

std::string Attachments::stepCommand() const {
  if (finding.subjectKind == SubjectKind::Tool)
    return "sh -c " + shellWord(finding.subject) + " < before.mlir";
  if (finding.subjectKind == SubjectKind::Server)
    return "{ echo module $(wc -c < before.mlir); cat before.mlir; } | sh -c " +
           shellWord(finding.subject);
  if (finding.subjectKind == SubjectKind::Fault)
    return "memproof replay .";
  return formatv("{0} before.mlir --pass-pipeline={1}",
                 invocation.isUpstream ? "mlir-opt" : "memproof-opt",
                 shellWord(invocation.pipeline));
}

std::string Attachments::bugReport() const {
  std::string text;
  llvm::raw_string_ostream out(text);
  out << "# " << inlineCode(finding.pass) << " gives "
      << describeKind(finding.kind) << "\n\n"
      << "Found by memproof, which is built on MLIR " LLVM_VERSION_STRING ". ";
  if (finding.subjectKind == SubjectKind::Fault)
    out << "This is the planted fault " << inlineCode(finding.subject)
        << ", not a bug of the real pass. ";
  out << "With this `before.mlir`:\n\n"
      << codeBlock("mlir", replay.before.text)
      << codeBlock("sh", stepCommand());
  if (replay.failure) {
    out << "The input is valid, but the command fails:\n\n"
        << codeBlock("", replay.failure->message);
  } else {
    out << "gives this `after.mlir`:\n\n"
        << codeBlock("mlir", replay.after.text) << "## What is wrong\n\n"
        << "The source is well defined on the input below, and the result does "
           "not behave as it does.\n\n"
        << codeBlock("", replay.text()) << "## To see it\n\n";
    if (!reproducer)
      out << "There is no program that shows it. " << obstacle << " ";
    else
      out << "`sh reproduce.sh` needs only `mlir-opt` and `mlir-runner`. It "
             "runs "
             "both versions on that input and prints what each gives. ";
    if (reproducer && isLoweringGuilty())
      out << "Running the source takes this very pass, so both may be wrong. ";
    out << "To check a fix on every input:\n\n"
        << codeBlock("sh",
                     "memproof check before.mlir " + invocation.checkArguments);
  }
  out << "`test.mlir` is a lit test for it.\n";
  return validUTF8(text);
}

static std::string reportOnCompiler(const Finding &finding,
                                    const Replay &replay) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out << "# " << inlineCode(finding.pass) << " gives "
      << describeKind(finding.kind) << "\n\nFound by memproof. ";
  if (finding.subjectKind == SubjectKind::Triton)
    out << "`before.ttir` or `before.ttgir` is the input of that pass, for "
        << inlineCode(StringRef(finding.subject).split(':').first) << ". ";
  else
    out << "`before.py` is the kernel, with its signature. `before.mlir` is "
           "what "
           "it means, and `after.mlir` what its bytecode means. ";
  out << "The lines below are those of the `.mlir` files.\n\n"
      << codeBlock("", replay.text()) << "To check a fix:\n\n"
      << codeBlock("sh", "memproof replay .");
  return validUTF8(text);
}

std::vector<SourceFile> fuzz::makeAttachments(const Finding &finding,
                                              const Replay &replay) {
  if (isDrivenKind(finding.subjectKind))
    return {{"bug.md", reportOnCompiler(finding, replay)}};
  return Attachments(finding, replay).files();
}
