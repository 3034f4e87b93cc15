// The lists of bugs against corpus/findings. Other tests show that each case
// there is refuted and that the reproducers run, so these tie the page's counts
// to that.
#include "support/Files.h"
#include "tests/Catch.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <set>

using namespace memproof;
using llvm::StringRef;

namespace {

/// A link to a case, which is labelled with its pass.
struct Link {
  std::string pass;
  /// From corpus/findings.
  std::string path;

  bool isIn(StringRef folder) const {
    return StringRef(path).split('/').first == folder;
  }
};

/// A numbered row of the table of miscompilations.
struct Bug {
  size_t number;
  std::vector<Link> cases;

  bool isExecuted() const {
    return llvm::any_of(cases,
                        [](const Link &link) { return link.isIn("executed"); });
  }
};

} // namespace

static std::string readPage() {
  return llvm::cantFail(readFile(DOCS "/bugs.md")).text +
         llvm::cantFail(readFile(DOCS "/other-defects.md")).text;
}

static std::vector<Link> linksIn(StringRef text) {
  const llvm::Regex pattern(R"(\[`([^`]+)`\]\(\.\./corpus/findings/([^)]+)\))");
  std::vector<Link> links;
  for (llvm::SmallVector<StringRef, 3> match; pattern.match(text, &match);
       text = text.drop_front(match[0].end() - text.begin()))
    links.push_back({match[1].str(), match[2].str()});
  return links;
}

static std::vector<Bug> bugsIn(StringRef page) {
  std::vector<Bug> bugs;
  for (StringRef line : llvm::split(page, '\n'))
    if (size_t number = 0;
        line.consume_front("| ") && !line.consumeInteger(10, number))
      bugs.push_back({number, linksIn(line)});
  return bugs;
}

TEST_CASE("the list of bugs links each finding once", "[bugs]") {
  std::vector<std::string> linked;
  for (const Link &link : linksIn(readPage()))
    linked.push_back(FINDINGS "/" + link.path);
  std::vector<std::string> found = llvm::cantFail(findFiles(FINDINGS, ".mlir"));
  llvm::sort(linked);
  llvm::sort(found);
  CHECK(linked == found);
}

TEST_CASE("each counted bug has a case that refutes its pass", "[bugs]") {
  const std::vector<Bug> bugs = bugsIn(readPage());
  REQUIRE_FALSE(bugs.empty());
  for (const auto &[position, bug] : llvm::enumerate(bugs)) {
    CHECK(bug.number == position + 1);
    CHECK_FALSE(bug.cases.empty());
    for (const Link &link : bug.cases) {
      INFO(link.path);
      const std::string text =
          llvm::cantFail(readFile(FINDINGS "/" + link.path)).text;
      const StringRef pipeline =
          StringRef(text).split("// PIPELINE: ").second.split('\n').first;
      CHECK(pipeline.contains(link.pass));
      CHECK((link.isIn("executed") || link.isIn("races")));
      CHECK(StringRef(text).contains(link.isIn("races")
                                         ? "// EXPECT: refuted (race)"
                                         : "// EXPECT: refuted"));
    }
  }
}

TEST_CASE("the list of bugs states the counts of its table", "[bugs]") {
  std::string page = readPage();
  const std::vector<Bug> bugs = bugsIn(page);
  std::set<std::string> passes;
  size_t executed = 0;
  for (const Bug &bug : bugs) {
    executed += size_t{bug.isExecuted()};
    for (const Link &link : bug.cases)
      passes.insert(link.pass);
  }
  std::ranges::replace(page, '\n', ' ');
  const std::array claims{
      llvm::formatv(
          "found {0} miscompilations with distinct causes, in {1} passes",
          bugs.size(), passes.size())
          .str(),
      llvm::formatv("shows {0} of them; the other {1} are [races]", executed,
                    bugs.size() - executed)
          .str()};
  for (const std::string &claim : claims) {
    INFO("the page should say: " << claim);
    CHECK(StringRef(page).contains(claim));
  }
}
