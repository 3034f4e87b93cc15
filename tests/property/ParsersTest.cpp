// Damages valid input, and gives it to everything of ours that reads any.
// MEMPROOF_DAMAGED multiplies the number of cases.
#include "findings/Finding.h"
#include "fuzz/campaign/Setup.h"
#include "ir/cutile/Translate.h"
#include "ir/loading/Screener.h"
#include "pipeline/cases/Case.h"
#include "pipeline/checking/Checking.h"
#include "report/Pages.h"
#include "tests/property/Properties.h"
#include "tests/support/Samples.h"
#include "tests/support/Workspace.h"
#include "tools/memproof/Npy.h"

using namespace memproof;
using namespace memproof::test;
using llvm::StringRef;
using namespace std::string_literals;

static Random anyRandom() {
  return randomFor(
      *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint64_t>()));
}

static int casesOf(int count) {
  return count * countFrom("MEMPROOF_DAMAGED", 1);
}

template <typename Range>
static const auto &anyOf(const Range &range, Random &random) {
  return range[random() % std::size(range)];
}

/// Names, numbers, and single other characters.
static std::vector<std::string> tokensOf(StringRef text) {
  std::vector<std::string> tokens;
  while (!text.empty()) {
    StringRef token = text.take_while(llvm::isDigit);
    if (token.empty())
      token = text.take_front(1 + (llvm::isAlpha(text[0]) || text[0] == '%'
                                       ? text.drop_front()
                                             .take_while([&](char c) {
                                               return llvm::isAlnum(c) ||
                                                      c == '_' || c == '.';
                                             })
                                             .size()
                                       : 0));
    // The x of a shape is no name.
    if (token.starts_with("x"))
      token = token.take_front();
    tokens.push_back(token.str());
    text = text.drop_front(token.size());
  }
  return tokens;
}

/// Replaces a number by an extreme one, or a name by another, once or
/// everywhere. The result often still parses.
static std::string reword(StringRef text, Random &random) {
  static constexpr std::array kNumbers{"0",
                                       "1",
                                       "2",
                                       "-1",
                                       "7",
                                       "64",
                                       "65",
                                       "?",
                                       "65536",
                                       "2147483648",
                                       "4611686018427387904",
                                       "9223372036854775807",
                                       "-9223372036854775808"};
  static constexpr std::array kTypes{"i0",  "i1",  "i7",   "i128", "index",
                                     "f16", "f80", "si32", "f32",  "i64"};
  std::vector<std::string> tokens = tokensOf(text);
  llvm::SmallVector<size_t> words;
  for (auto [index, token] : llvm::enumerate(tokens))
    if (token.size() > 1 || llvm::isDigit(token[0]))
      words.push_back(index);
  if (words.empty())
    return text.str();
  std::string &chosen = tokens[anyOf(words, random)];
  const std::string old = chosen;
  chosen = anyOf(kNumbers, random);
  if (old == "i32" || old == "f32" || old == "i8")
    chosen = anyOf(kTypes, random);
  else if (!llvm::isDigit(old[0]))
    for (int tries = 0; tries < 50 && (chosen[0] != old[0] || chosen == old);
         ++tries)
      chosen = std::string(tokens[anyOf(words, random)]);
  if (old[0] != '%' && random() % 2 == 0)
    std::ranges::replace(tokens, old, std::string(chosen));
  return llvm::join(tokens, "");
}

static std::string damage(std::string text, Random &random) {
  static const std::array kPieces{"\0"s,      "\xff"s,
                                  "\r"s,      "\n"s,
                                  "{"s,       "}"s,
                                  "("s,       "\""s,
                                  "\\"s,      "null"s,
                                  "[]"s,      "\n```\n"s,
                                  "\u00A0"s,  "\n// -----\n"s,
                                  "\n{-#\n"s, "// -----// IR Dump After "s};
  for (int64_t edits = between(random, 1, 3); edits > 0; --edits) {
    const size_t at = random() % (text.size() + 1),
                 length = random() % (random() % 2 == 0 ? 4 : 200);
    switch (random() % 8) {
    case 0:
      text.resize(at);
      break;
    case 1:
      text.erase(at, length);
      break;
    case 2:
      text.insert(random() % (text.size() + 1), text.substr(at, length));
      break;
    case 3:
      text.insert(at, anyOf(kPieces, random));
      break;
    case 4:
      text.replace(at, 1, 1, static_cast<char>(random()));
      break;
    default:
      text = reword(text, random);
    }
  }
  return text;
}

/// Runs `body` in a child, so that a crash shows its input. It gives its
/// complaint, if it has one.
static void require(StringRef input, llvm::function_ref<std::string()> body) {
  RC_LOG() << input.str();
  Child child([&](Channel &channel) { channel.send(body()); },
              uint64_t{8} << 30);
  const std::optional<std::string> complaint =
      child.receive(after(Seconds(120)));
  RC_ASSERT(complaint.value_or("no answer: " + child.causeOfDeath()) == ""s);
}

/// A refusal has to say something.
static std::string complaintOf(llvm::Error error) {
  const bool isRefused = bool(error);
  return isRefused && llvm::toString(std::move(error)).empty()
             ? "refused without a message"
             : "";
}

static const std::vector<SourceFile> &cases() {
  static const auto files =
      llvm::cantFail(fuzz::readAll({MEMPROOF_CORPUS "/proofs"}));
  return files;
}

static oracle::CheckOptions quickly() {
  oracle::CheckOptions options;
  options.budget = 50;
  return options;
}

static constexpr StringRef kLog = R"(k.mlir:1:1: remark: noise
// -----// IR Dump Before A (a) ('func.func' operation: @f) //----- //
#map = affine_map<(i) -> (i + 1)>
module {
  func.func private @g(%x: i32) -> i32 {
    return %x : i32
  }
  func.func @f(%A: memref<4xi32>, %i: index) -> i32 {
    %j = affine.apply #map(%i)
    %x = memref.load %A[%j] : memref<4xi32>
    %y = call @g(%x) : (i32) -> i32
    return %y : i32
  } loc(#loc)
}
#loc = loc("k.mlir":1:1)

// -----// IR Dump After A (a) //----- //
func.func @f(%A: memref<4xi32>, %i: index) -> i32 {
  %x = affine.load %A[%i + 1] : memref<4xi32>
  return %x : i32
}

// -----// IR Dump After B (b) //----- //
func.func private @g(%x: i32) -> i32 {
  return %x : i32
}

module {
  func.func @f(%A: memref<4xi32>, %i: index) -> i32 {
    %x = affine.load %A[1 + %i] : memref<4xi32>
    return %x : i32
  }
}
)";

static llvm::Expected<CheckResult> checkLog(const std::string &text) {
  static const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  return memproof::checkLog({"log", text}, std::nullopt, *context, {});
}

TEST_CASE("damaged text keeps its lines", "[parsers]") {
  checkProperty("text", casesOf(500), [] {
    Random random = anyRandom();
    const std::string text = damage(kLog.str(), random);
    RC_LOG() << text;
    const auto decoded = expectedToOptional(decodeText({"log", text}));
    RC_PRE(decoded.has_value());
    const StringRef bytes = text;
    const size_t lineEnds =
        bytes.count('\n') + bytes.count('\r') - bytes.count("\r\n");
    RC_ASSERT(StringRef(decoded->text).count('\n') == lineEnds);
    RC_ASSERT(llvm::count(unfence(text), '\n') >= llvm::count(text, '\n'));
    for (const Dump &dump : splitLog(text).dumps)
      if (!dump.text.empty())
        RC_ASSERT(std::count(text.data(), dump.text.begin(), '\n') + 1 ==
                  dump.firstLine);
  });
}

TEST_CASE("a damaged log gets a verdict or a refusal", "[parsers]") {
  const CheckResult whole = llvm::cantFail(checkLog(kLog.str()));
  REQUIRE(whole.verdict() == oracle::Verdict::Proved);
  REQUIRE(whole.steps->size() == 3);
  checkProperty("logs", casesOf(40), [] {
    Random random = anyRandom();
    const std::string text = damage(kLog.str(), random);
    require(text, [&] {
      llvm::Expected<CheckResult> result = checkLog(text);
      if (result) {
        result->print(llvm::nulls());
        llvm::nulls() << llvm::json::Value(result->toJSON());
      }
      return complaintOf(result.takeError());
    });
  });
}

TEST_CASE("a damaged case is read or refused", "[parsers]") {
  checkProperty("cases", casesOf(300), [] {
    Random random = anyRandom();
    const std::string &text = anyOf(cases(), random).text;
    // The directives stand first.
    const size_t head = std::min<size_t>(text.size(), 300);
    const SourceFile file{"case", damage(text.substr(0, head), random) +
                                      text.substr(head)};
    RC_LOG() << file.text;
    llvm::Expected<Case> parsed = parseCase(file);
    if (parsed) {
      RC_ASSERT(!parsed->expectations.empty());
      RC_ASSERT(parsed->modules.size() <= (parsed->subject ? 1U : 2U));
    } else {
      RC_ASSERT(llvm::toString(parsed.takeError()).starts_with("case:"));
    }
  });
}

TEST_CASE("a damaged .npy file has as many cells as it says", "[parsers]") {
  const std::string header =
      "{'descr': '<i2', 'fortran_order': True, 'shape': (2, 3), }\n";
  const std::string file = "\x93NUMPY\x01\x00"s + char(header.size()) + '\0' +
                           header + "aabbccddeeff";
  oracle::ScalarType element;
  element.width = 16;
  REQUIRE(llvm::cantFail(tool::parseNpy(file, element)).cells.size() == 6);
  checkProperty("npy", casesOf(1000), [&] {
    Random random = anyRandom();
    const std::string bytes = damage(file, random);
    if (const auto array = expectedToOptional(tool::parseNpy(bytes, element)))
      RC_ASSERT(array->cells.size() == llvm::product_of(*array->shape));
  });
}

TEST_CASE("damaged bytecode gets a verdict or a refusal", "[parsers]") {
  std::vector<std::string> files;
  for (const std::string &path :
       llvm::cantFail(findFiles(MEMPROOF_CORPUS "/cutile", ".tileirbc")))
    files.push_back(llvm::cantFail(readFile(path)).text);
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  int read = 0;
  checkProperty("bytecode", casesOf(600), [&] {
    Random random = anyRandom();
    std::string bytes = anyOf(files, random);
    RC_ASSERT(!errorToBool(cutile::translateToText(bytes).takeError()));
    const size_t at = random() % bytes.size();
    RC_ASSERT(
        errorToBool(cutile::translateToText(bytes.substr(0, at)).takeError()));
    bytes[at] = static_cast<char>(bytes[at] + between(random, -2, 2));
    const auto text = expectedToOptional(cutile::translateToText(bytes));
    if (!text || read++ % 8 != 0)
      return;
    require(*text, [&] {
      llvm::Expected<OwningModule> module = parseModule({"k", *text}, *context);
      if (!module)
        return llvm::toString(module.takeError());
      return complaintOf(
          checkModules(std::nullopt, {**module}, quickly()).takeError());
    });
  });
  CHECK(read >= casesOf(100));
}

TEST_CASE("a damaged finding is drawn or refused", "[parsers]") {
  const auto workspace = llvm::cantFail(Workspace::create());
  const std::string folder = workspace->pathOf("finding");
  const SourceFile before{"before.mlir", R"(
    func.func @f(%A: memref<2xi32>, %B: memref<2xi32>, %x: i32) -> i32 {
      affine.store %x, %A[0] : memref<2xi32>
      %y = affine.load %B[1] : memref<2xi32>
      return %y : i32
    })"},
      after{"after.mlir", R"(
    func.func @f(%A: memref<2xi32>, %B: memref<2xi32>, %x: i32) -> i32 {
      %y = affine.load %B[1] : memref<2xi32>
      affine.store %x, %A[0] : memref<2xi32>
      return %y : i32
    })"};
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<LoadedFile> pair;
  for (const SourceFile &file : {before, after})
    pair.push_back(
        llvm::cantFail(loadFile(file, *context, /*areAllDistinct=*/false)));
  llvm::json::Object stored =
      llvm::cantFail(checkFiles(std::move(pair), nullptr, {})).toJSON();
  fuzz::Finding finding;
  finding.kind = "value";
  finding.subjectKind = SubjectKind::Pipeline;
  finding.pass = finding.subject = "cse";
  for (auto &[key, value] : fuzz::describe(finding))
    stored[key] = value;
  const std::string text =
      llvm::formatv("{0}", llvm::json::Value(std::move(stored)));
  llvm::cantFail(writeFolder(
      folder, {before, after, {"report.txt", ""}, {"finding.json", text}}));
  REQUIRE(llvm::cantFail(fuzz::pageOfFindings(folder)).find("<svg") !=
          std::string::npos);

  checkProperty("findings", casesOf(100), [&] {
    Random random = anyRandom();
    const std::string damaged =
        random() % 4 == 0 ? damage(text, random) : reword(text, random);
    llvm::cantFail(writeFile(folder + "/finding.json", damaged));
    require(damaged, [&] {
      return complaintOf(fuzz::pageOfFindings(folder).takeError()) +
             complaintOf(fuzz::pageOfProofs({"json", damaged}).takeError());
    });
  });
}

TEST_CASE("a reworded kernel is never refuted against itself", "[parsers]") {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  context->loadAllAvailableDialects();
  int checked = 0;
  checkProperty("importer", casesOf(100), [&] {
    Random random = anyRandom();
    const StringRef original =
        StringRef(anyOf(cases(), random).text).split(kSplitMarker).first;
    std::string code;
    for (const StringRef line : llvm::split(original, '\n'))
      code += line.split("//").first.str() + "\n";
    const SourceFile file{"kernel", reword(code, random)};
    auto parse = [&] { return parseModule(file, *context); };
    if (errorToBool(screen(file, parse)))
      return;
    const auto module = expectedToOptional(parse());
    if (!module)
      return;
    ++checked;
    require(file.text, [&] {
      const oracle::ModuleRef ref{**module, &file};
      return llvm::cantFail(checkModules(ref, ref, quickly())).verdict() ==
                     oracle::Verdict::Refuted
                 ? "refuted"s
                 : ""s;
    });
  });
  CHECK(checked >= casesOf(10));
}
