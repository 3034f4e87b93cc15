#include "pipeline/cases/Case.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"

using namespace memproof;
using namespace memproof::oracle;
using llvm::StringRef;

static constexpr std::array<StringRef, 3> kDirectives{"PIPELINE", "OPTIONS",
                                                      "EXPECT"};
/// A case is data: it may not name a command, a plugin or a folder to write.
static constexpr std::array<StringRef, 25> kOptions{
    "alias",         "barrier",    "races",         "fp",
    "leaks",         "distinct",   "shape",         "range",
    "entry",         "grid",       "block",         "shared-bytes",
    "subgroup-size", "bound",      "max-bound",     "timeout",
    "max-steps",     "max-memory", "max-schedules", "no-shortcuts",
    "budget",        "unroll",     "bounded",       "tokens",
    "contract"};

/// The kinds of a refutation, then those of a step that fails.
static llvm::SmallVector<StringRef> kindNames() {
  llvm::SmallVector<StringRef> names;
  for (const FailureKind kind :
       llvm::enum_seq_inclusive(FailureKind::Race, FailureKind::Leak,
                                llvm::force_iteration_on_noniterable_enum))
    names.push_back(toString(kind));
  for (const StepFailure::Kind kind : llvm::enum_seq_inclusive(
           StepFailure::Kind::Crash, StepFailure::Kind::Invalid,
           llvm::force_iteration_on_noniterable_enum))
    names.push_back(toString(kind));
  return names;
}

/// What a `--name=value` sets: an option, or one argument's shape or range.
/// Empty for an option that may be repeated to make a list.
static StringRef settingOf(StringRef word) {
  word = word.ltrim('-');
  const StringRef name = word.split('=').first;
  if (name == "shape" || name == "range")
    return word.rsplit('=').first;
  return name == "distinct" || name == "entry" ? "" : name;
}

static bool setsAgain(StringRef word, llvm::ArrayRef<std::string> others) {
  return !settingOf(word).empty() && llvm::any_of(others, [&](StringRef other) {
    return settingOf(other) == settingOf(word);
  });
}

std::vector<std::string> Case::optionsOf(const Expectation &expectation) const {
  std::vector<std::string> all;
  for (const std::string &word : options)
    if (!setsAgain(word, expectation.options))
      all.push_back(word);
  llvm::append_range(all, expectation.options);
  return all;
}

static llvm::Error parseOptions(StringRef text,
                                std::vector<std::string> &options) {
  llvm::BumpPtrAllocator arena;
  llvm::StringSaver saver(arena);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(text, saver, words);
  bool wantsValue = false;
  for (const StringRef word : words) {
    if (std::exchange(wantsValue, false) && !word.starts_with("--")) {
      options.back() += "=" + word.str();
      continue;
    }
    if (!word.starts_with("-") ||
        !llvm::is_contained(kOptions, word.ltrim('-').split('=').first))
      return makeError("a case cannot give '" + word + "'; its options are --" +
                       llvm::join(kOptions, ", --"));
    options.push_back(word.str());
    wantsValue = !word.contains('=');
  }
  for (auto [index, word] : llvm::enumerate(options))
    if (setsAgain(word, llvm::ArrayRef(options).take_front(index)))
      return makeError("--" + settingOf(word) + " may be given only once");
  return llvm::Error::success();
}

static llvm::Error parseExpectation(StringRef text, Expectation &expectation) {
  const auto [claim, options] = text.split(" with ");
  expectation.text = claim.trim();
  static const llvm::Regex grammar(
      "^([a-z]+( or [a-z]+)*) *(\\(([a-z ]+)\\))?( at ([^ ,]+))?"
      "(, needs (no )?overlap)?$");
  llvm::SmallVector<StringRef, 9> groups;
  if (!grammar.match(expectation.text, &groups))
    return makeError("expected VERDICT [(KIND)] [at PASS] [, needs [no] "
                     "overlap] [with OPTIONS]; got '" +
                     text + "'");
  for (const StringRef name : llvm::split(groups[1], " or ")) {
    const std::optional<Verdict> verdict = parseVerdict(name);
    if (!verdict)
      return makeError("'" + name + "' is no verdict");
    expectation.verdicts.push_back(*verdict);
  }
  if (!groups[4].empty())
    for (const StringRef kind : llvm::split(groups[4], " or ")) {
      if (!llvm::is_contained(kindNames(), kind))
        return makeError("'" + kind + "' is no kind of refutation; they are " +
                         llvm::join(kindNames(), ", "));
      expectation.kinds.push_back(kind.str());
    }
  if (!groups[6].empty())
    expectation.pass = groups[6];
  if (!groups[7].empty())
    expectation.needsOverlap = groups[8].empty();
  if ((!expectation.kinds.empty() || expectation.pass ||
       expectation.needsOverlap) &&
      !llvm::is_contained(expectation.verdicts, Verdict::Refuted))
    return makeError("only 'refuted' has a kind, a pass or an overlap");
  return parseOptions(options, expectation.options);
}

static llvm::Error parseComment(StringRef comment, unsigned line,
                                Case &parsed) {
  const auto [name, rest] = comment.split(':');
  const StringRef value = rest.trim();
  if (name == "EXPECT") {
    parsed.expectations.emplace_back().line = line;
    return parseExpectation(value, parsed.expectations.back());
  }
  if (name == "OPTIONS")
    return parseOptions(value, parsed.options);
  if (name == "PIPELINE") {
    parsed.pipeline += (parsed.subject ? "," : "") + value.str();
    if (llvm::Error error =
            pipelineSubject(parsed.pipeline).moveInto(parsed.subject))
      return error;
    return llvm::Error::success();
  }
  // A misspelt directive would quietly check something else.
  for (const StringRef directive : kDirectives)
    if (comment.starts_with((directive + " ").str()) ||
        (comment.contains(':') && name.edit_distance_insensitive(directive) <=
                                      (name == name.upper() ? 2 : 0)))
      return makeError("'" + name + "' is no directive; did you mean " +
                       directive + ":?");
  return llvm::Error::success();
}

llvm::Expected<Case> memproof::parseCase(SourceFile file) {
  Case parsed;
  parsed.file = std::move(file);
  parsed.file.text = unfence(parsed.file.text);
  parsed.modules.emplace_back();
  unsigned number = 0;
  auto located = [&](const llvm::Twine &message) {
    return llvm::make_error<DiagnosticError>(
        (parsed.file.name + ":" + llvm::Twine(number) + ": error: " + message)
            .str());
  };
  for (const StringRef line : llvm::split(parsed.file.text, '\n')) {
    ++number;
    StringRef comment = line.trim();
    if (comment == kSplitMarker) {
      if (parsed.modules.size() == 2)
        return located("a case has one source and one target");
      parsed.modules.emplace_back(number - 1, '\n');
    } else if (comment.consume_front("//")) {
      if (llvm::Error error = parseComment(comment.ltrim(), number, parsed))
        return located(llvm::toString(std::move(error)));
    } else if (llvm::any_of(kDirectives, [&](StringRef directive) {
                 return line.split("//").second.ltrim().starts_with(directive);
               })) {
      return located("a directive needs a line of its own");
    }
    parsed.modules.back().append(line).push_back('\n');
  }
  number = 1;
  if (parsed.expectations.empty())
    return located("a case needs a line such as '// EXPECT: proved'");
  if (parsed.subject && parsed.modules.size() == 2)
    return located("a case has a PIPELINE or a target, not both");
  return parsed;
}
