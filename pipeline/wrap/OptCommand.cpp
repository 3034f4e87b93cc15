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

/// A file that may be the input, and so is no program.
static bool mayBeInput(StringRef word) {
  return optionOf(word).empty() && fs::exists(word) &&
         !fs::is_directory(word) &&
         (word.contains(".mlir") || !fs::can_execute(word));
}

OptCommand::OptCommand(llvm::ArrayRef<std::string> words) {
  // The tool may come after a launcher, as in `env A=1 mlir-opt`.
  const size_t head =
      1 + words.drop_front()
              .take_until([](StringRef word) {
                return word.starts_with("-") || mayBeInput(word);
              })
              .size();
  before = after = words.take_front(head);
  for (words = words.drop_front(head); !words.empty();) {
    llvm::SmallVector<std::string, 2> own{words.consume_front()};
    const std::string option = optionOf(own[0]).str();
    if (takesValue(option) && !StringRef(own[0]).contains('=') &&
        !words.empty())
      own.push_back(words.consume_front());
    if (own[0] == "/dev/stdin")
      own[0] = "-";
    if (mayBeInput(own[0]) && (!input || StringRef(own[0]).contains(".mlir")))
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
    command->insert(command->begin() + static_cast<ptrdiff_t>(head),
                    "--mlir-print-op-generic");
}
