#include "pipeline/wrap/OptCommand.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace memproof;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

/// Without its dashes and its value; empty if `word` is no option.
static StringRef optionOf(StringRef word) {
  return word.starts_with("-") ? word.ltrim('-').split('=').first : "";
}

static bool isAnyOf(StringRef option, std::initializer_list<StringRef> starts) {
  return llvm::any_of(
      starts, [&](StringRef start) { return option.starts_with(start); });
}

/// Those of mlir-opt whose value may be a word of its own.
static bool takesValue(StringRef option) {
  return llvm::is_contained({"o", "pass-pipeline", "mlir-print-ir-before",
                             "mlir-print-ir-after"},
                            option) ||
         (llvm::any_of(std::array{"-plugin", "-file", "-dir", "-reproducer",
                                  "-if-larger", "-marker", "-version", "-to"},
                       [&](StringRef end) { return option.ends_with(end); }) &&
          !isAnyOf(option, {"split-input-file", "run-reproducer",
                            "mlir-pass-pipeline-local"}));
}

OptCommand::OptCommand(llvm::ArrayRef<std::string> words)
    : before{words.front()}, after{words.front()} {
  for (words = words.drop_front(); !words.empty();) {
    llvm::SmallVector<std::string, 2> own{words.consume_front()};
    const std::string option = optionOf(own[0]).str();
    if (takesValue(option) && !StringRef(own[0]).contains('=') &&
        !words.empty())
      own.push_back(words.consume_front());
    if (own[0] == "/dev/stdin")
      own[0] = "-";
    if (option.empty() && fs::exists(own[0]) && !fs::is_directory(own[0]) &&
        (!input || StringRef(own[0]).contains(".mlir")))
      input = own[0];
    readsInput &=
        option != "h" &&
        !isAnyOf(option, {"help", "version", "show-dialects", "list-passes"});
    isSplit |= option == "split-input-file";
    if (option == "o" ||
        isAnyOf(option,
                {"mlir-print-", "mlir-elide-", "mlir-pretty-", "emit-bytecode",
                 "elide-resource", "mlir-generate-reproducer",
                 "mlir-pass-pipeline-", "output-split-marker"}))
      continue;
    llvm::append_range(after, own);
    if (isAnyOf(option, {"split-input-file", "allow-unregistered-dialect",
                         "load-", "irdl-file", "no-implicit-module"}))
      llvm::append_range(before, own);
  }
  isInputStream = input && !fs::is_regular_file(*input);
  before.push_back(input.value_or("-"));
  for (std::vector<std::string> *command : {&before, &after})
    command->insert(command->begin() + 1, "--mlir-print-op-generic");
}
