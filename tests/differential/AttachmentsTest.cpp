// The attachments of real miscompilations by MLIR 22, run as a maintainer
// would.
#include "report/Attachments.h"
#include "oracle/check/Report.h"
#include "report/Evidence.h"
#include "tests/Catch.h"
#include "tests/support/Workspace.h"

#include "mlir/InitAllPasses.h"
#include "llvm/Support/Path.h"

using namespace memproof;
using namespace memproof::fuzz;
using llvm::StringRef;

/// What stands before the pipeline in a case of corpus/proofs/miscompiled.
static constexpr StringRef kPipelineLabel = "MLIR 22 for: ";

/// Attachments are made from a live check, and pages from its JSON.
static void checkEvidenceAgrees(const oracle::FunctionReport &report) {
  Evidence stored =
      llvm::cantFail(
          readEvidence(
              llvm::json::Object{{"functions", llvm::json::Array{report}}}, ""))
          .front();
  stored.function = report.name;
  CHECK(evidenceOf(report) == stored);
}

namespace {

/// The attachments of one finding, in a folder that lit can run in.
class Folder {
public:
  Folder(const std::string &kernel, SubjectKind kind, const std::string &name) {
    [[maybe_unused]] static const bool isRegistered =
        (mlir::registerAllPasses(), true);
    Subject subject;
    if (llvm::Error error =
            makeSubject(kind, name, Seconds(20)).moveInto(subject))
      FAIL(llvm::toString(std::move(error)));
    const Replay replay = llvm::cantFail(
        replaySteps(subject.back(), {"before.mlir", kernel}, {}));
    if (replay.verdict() != oracle::Verdict::Refuted)
      return;
    if (!replay.failure)
      checkEvidenceAgrees(*replay.report->worst());
    Finding finding;
    finding.kind = replay.kind();
    finding.pass = replay.pass;
    finding.step = subject.size() - 1;
    finding.subjectKind = kind;
    finding.subject = name;
    std::vector<SourceFile> all = makeAttachments(finding, replay);
    all.push_back({"lit.cfg", R"(
import lit.formats
config.name = "pasted"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.environment["PATH"] = ")" LLVM_TOOLS ":" OUR_TOOLS
                              R"(:" + config.environment["PATH"]
config.substitutions.append(("%mlir_c_runner_utils", ")" LLVM_TOOLS
                              R"(/../lib/libmlir_c_runner_utils.so"))
)"});
    for (const SourceFile &file : all) {
      llvm::cantFail(writeFile(workspace->pathOf(file.name), file.text));
      files[file.name] = file.text;
    }
  }

  /// A case of the corpus, whose comments name the pipeline.
  static Folder of(StringRef name, StringRef otherPipeline = "") {
    const std::string text =
        llvm::cantFail(readFile(MISCOMPILED "/" + name.str() + ".mlir")).text;
    const auto [pipeline, rest] =
        StringRef(text).split(kPipelineLabel).second.split('\n');
    return {rest.split("// -----").first.str(), SubjectKind::Pipeline,
            (otherPipeline.empty() ? pipeline : otherPipeline).str()};
  }

  /// A case of corpus/findings.
  static Folder ofFinding(const std::string &path) {
    const std::string text = llvm::cantFail(readFile(path)).text;
    return {text, SubjectKind::Pipeline,
            StringRef(text).split("PIPELINE: ").second.split('\n').first.str()};
  }

  /// What `command` prints in the folder, then "exit" and its status.
  std::string run(const std::string &command) const {
    const std::string script = "cd \"$0\"; " + command + " 2>&1; echo exit $?";
    return llvm::cantFail(
               workspace->run({"/bin/sh", "-c", script, workspace->pathOf("")}))
        .output;
  }

  std::map<std::string, std::string> files;

private:
  std::unique_ptr<test::Workspace> workspace =
      llvm::cantFail(test::Workspace::create());
};

} // namespace

static void checkHas(const std::string &text, StringRef part) {
  INFO(text << "\nshould have: " << part.str());
  CHECK(StringRef(text).contains(part));
}

TEST_CASE("a reproducer prints both results, on overlapping arguments") {
  const Folder folder = Folder::of("alicm-overlapping-args");
  const std::string printed = folder.run("sh reproduce.sh");
  checkHas(printed, "== the two differ\nexit 1");
  const auto [before, after] = StringRef(printed).split("== after");
  auto ending = [](StringRef side) {
    return side.split("%vec ends as").second.split('\n').first.str();
  };
  CHECK(ending(before) != ending(after));
  // Native code agrees with the interpreter on what is right.
  checkHas(folder.files.at("test.mlir"),
           "EXPECTED: %vec ends as" + ending(before) + "\n");
  checkHas(
      folder.run(
          "sed s/affine-loop-invariant-code-motion/cse/ reproduce.sh | sh"),
      "== the two agree\nexit 0");
  checkHas(folder.run("MLIR_OPT=false sh reproduce.sh"), "exit 2");
}

TEST_CASE("a lit test fails until the pass is right") {
  for (const StringRef name :
       {"alicm-overlapping-args", "parallelize-overlapping-args"}) {
    const Folder folder = Folder::of(name);
    checkHas(folder.run(LIT " -v test.mlir"),
             name.starts_with("alicm") ? "EXPECTED: expected string not found"
                                       : "refuted (race)");
    checkHas(
        folder.run(
            "sed '/RUN/s/(affine-[a-z-]*)/(cse)/' test.mlir > fixed.mlir; " LIT
            " -v fixed.mlir"),
        "PASS: pasted :: fixed.mlir");
  }
}

TEST_CASE("a pass that the user did not nest is nested for mlir-opt") {
  // It runs on an interface, so it names no op.
  const Folder folder =
      Folder::of("unroll-yields-iv", "affine-loop-unroll{unroll-factor=2}");
  checkHas(folder.files.at("bug.md"),
           "mlir-opt before.mlir "
           "--pass-pipeline='builtin.module(func.func(affine-loop-unroll{");
  checkHas(folder.run("sh reproduce.sh"), "== the two differ\nexit 1");
}

TEST_CASE("a reproducer shows a division by zero") {
  checkHas(Folder::of("alicm-divsi-from-empty-loop").run("sh reproduce.sh"),
           "killed by signal FPE");
}

TEST_CASE("a reproducer runs a faulty op whose result is unused") {
  const Folder division(R"(func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %c0 step %c1 {
    %r = arith.remui %c0, %c0 : index
  }
  return
})",
                        SubjectKind::Pipeline, "loop-invariant-code-motion");
  checkHas(division.run("(sh reproduce.sh 2> /dev/null)"),
           "== before\n== after\nkilled by signal FPE");

  const Folder freed(R"(func.func @f() {
  %a = memref.alloc() : memref<i8>
  %v = memref.load %a[] : memref<i8>
  memref.dealloc %a : memref<i8>
  return
})",
                     SubjectKind::Tool, "sed '/load/{h;d}; /dealloc/G'");
  checkHas(freed.run("(sh reproduce.sh 2> /dev/null)"),
           "== before\n== after\nkilled by signal SEGV");
}

TEST_CASE("a reproducer shows a bug of its own lowering") {
  checkHas(Folder::ofFinding(FINDINGS "/executed/switch-truncated.mlir")
               .run("sh reproduce.sh"),
           "== neither prints: result 0 is");
}

TEST_CASE("a reproducer runs tensors, linalg and vectors") {
  auto printed = [](const std::string &name) {
    return Folder::ofFinding(FINDINGS "/executed/" + name + ".mlir")
        .run("sh reproduce.sh");
  };
  checkHas(printed("fold-masked-transfer"),
           "result 0 is 1\n== after\nresult 0 is 0\n");
  checkHas(printed("fuse-producer-reads-outs"), "== the two differ\nexit 1");
  // Only its target takes buffers.
  checkHas(printed("bufferize-identity-cast"), "== the two differ\nexit 1");
}

TEST_CASE("a reproducer passes a tile of floats") {
  const Folder folder(R"(func.func @f(%t: tensor<2x2xf64>) -> tensor<2x2xf64> {
  %u = arith.addf %t, %t : tensor<2x2xf64>
  return %u : tensor<2x2xf64>
})",
                      SubjectKind::Tool, "sed s/addf/subf/");
  checkHas(folder.run("sh reproduce.sh"), "== the two differ\nexit 1");
}

// MLIR fails on such a call only now and then, so running is no test.
TEST_CASE("a reproducer leaves no call for copy-before-write") {
  const Folder folder(R"(func.func @f(%t: tensor<2xi32>) -> i32 {
  %v = call @first(%t) : (tensor<2xi32>) -> i32
  return %v : i32
}
func.func private @first(%t: tensor<2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %v = tensor.extract %t[%c0] : tensor<2xi32>
  return %v : i32
})",
                      SubjectKind::Tool, "sed 's/constant 0/constant 1/'");
  const std::string printed =
      folder.run("sed 's/--pass-pipeline/--mlir-print-ir-before=one-shot-"
                 "bufferize &/' reproduce.sh | sh");
  checkHas(printed, "IR Dump Before OneShotBufferize");
  checkHas(printed, "== the two differ\nexit 1");
  CHECK_FALSE(StringRef(printed).contains("call @"));
}

TEST_CASE("a reproducer shows a cell that was never written") {
  checkHas(Folder::ofFinding(FINDINGS "/executed/fusion-drops-recurrence.mlir")
               .run("sh reproduce.sh"),
           "ends as " + std::to_string(0x5a5a5a5a));
}

TEST_CASE("a bug that needs a vscale has no reproducer") {
  const Folder folder(R"(func.func @f() -> i32 {
  %ones = arith.constant dense<1> : vector<[1]xi32>
  %sum = vector.reduction <add>, %ones : vector<[1]xi32> into i32
  return %sum : i32
})",
                      SubjectKind::Tool, "sed s/add/mul/");
  CHECK_FALSE(folder.files.contains("reproduce.sh"));
  checkHas(folder.files.at("bug.md"), "scalable vectors");
}

TEST_CASE("a bug report says why a race has no reproducer") {
  const Folder folder = Folder::of("barrier-select-alias");
  CHECK_FALSE(folder.files.contains("reproduce.sh"));
  checkHas(folder.files.at("bug.md"),
           "no program that shows it. The fault is a data race");
}

TEST_CASE("a tool's output is embedded, and names stay text") {
  const std::string kernel = R"(// END ``` $(touch escaped)
func.func @"'\22$(touch escaped)`\0AEND\FF"(%a: memref<?xf32, strided<[?], offset: ?>>, %x: f32, %i: index) -> f32 {
  %v = memref.load %a[%i] : memref<?xf32, strided<[?], offset: ?>>
  %c1 = arith.constant 1 : index
  %j = arith.addi %i, %c1 : index
  memref.store %x, %a[%i] : memref<?xf32, strided<[?], offset: ?>>
  return %v : f32
}
)";
  const Folder wrong(kernel, SubjectKind::Tool,
                     "sed 's/store %arg1/store %0/'");
  checkHas(wrong.run("sh reproduce.sh"), "== the two differ\nexit 1");
  checkHas(wrong.run("ls escaped"), "exit 2");
  checkHas(wrong.files.at("bug.md"), "````mlir\n");
  checkHas(wrong.run(LIT " -v test.mlir"), "refuted (value)");

  const Folder outside(
      kernel, SubjectKind::Tool,
      "sed 's/constant 1 /constant 99 /; /memref.store/s/%arg2/%1/'");
  checkHas(outside.run("sh reproduce.sh"), "out-of-bounds access");

  const Folder crash(kernel, SubjectKind::Tool,
                     "cat >/dev/null; echo it broke >&2; exit 1");
  CHECK_FALSE(crash.files.contains("reproduce.sh"));
  checkHas(crash.files.at("bug.md"), "it broke");
}

TEST_CASE("each script for a recorded miscompilation shows it") {
  int scripts = 0;
  for (const std::string &path : llvm::cantFail(listFolder(MISCOMPILED))) {
    // The others are the output of older versions of MLIR.
    if (!StringRef(llvm::cantFail(readFile(path)).text)
             .contains(kPipelineLabel))
      continue;
    INFO(path);
    const Folder folder = Folder::of(llvm::sys::path::stem(path));
    REQUIRE(folder.files.contains("bug.md"));
    if (!folder.files.contains("reproduce.sh")) {
      checkHas(folder.files.at("bug.md"),
               "no program that shows it. The fault is");
      continue;
    }
    ++scripts;
    checkHas(folder.run("sh reproduce.sh"), "== the two differ\nexit 1");
  }
  // docs/evidence.md states this.
  CHECK(scripts == 27);
}

TEST_CASE("mlir-runner shows each bug that is listed as executed", "[bugs]") {
  // These cannot be run without the code at fault, so both sides are wrong.
  static constexpr auto kInLowering =
      std::to_array<StringRef>({"switch-truncated", "transposed-transfer-mask",
                                "bufferize-partial-write", "fold-ceildiv"});
  const std::vector<std::string> paths =
      llvm::cantFail(listFolder(FINDINGS "/executed"));
  REQUIRE_FALSE(paths.empty());
  for (const std::string &path : paths) {
    INFO(path);
    const Folder folder = Folder::ofFinding(path);
    REQUIRE(folder.files.contains("bug.md"));
    INFO(folder.files.at("bug.md"));
    const std::string printed = folder.run("sh reproduce.sh");
    checkHas(printed,
             llvm::is_contained(kInLowering, llvm::sys::path::stem(path))
                 ? "== neither prints: "
                 : "== the two differ\n");
    checkHas(printed, "\nexit 1\n");
  }
}

TEST_CASE("a reproducer leaves out a script, and tells close floats apart") {
  const Folder folder(R"(func.func @f() -> f32 {
  %x = arith.constant 0x41200001 : f32
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%all: !transform.any_op {transform.readonly}) {
    transform.yield
  }
})",
                      SubjectKind::Tool,
                      "sed 's/constant .* : f32/constant 10.0 : f32/'");
  const std::string printed = folder.run("sh reproduce.sh");
  checkHas(printed, "result 0 is 10 (bits 1092616193)\n== after\n"
                    "result 0 is 10 (bits 1092616192)\n");
  checkHas(printed, "== the two differ\nexit 1");
}
