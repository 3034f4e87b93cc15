#include "ir/cutile/Mangling.h"

#include "ir/cutile/Bytecode.h"

#include "llvm/ADT/StringExtras.h"

using namespace memproof::cutile;
using llvm::StringRef;

namespace {

class Demangler {
public:
  explicit Demangler(StringRef parameters) : rest(parameters) {}

  MangledName read(StringRef kernel) && {
    name.kernel = kernel;
    while (!rest.empty() && !name.obstacle) {
      require(rest.consume_front("_"));
      // A tuple stands for as many more parameters as it has items.
      for (int64_t left = 1; left > 0 && !name.obstacle; --left)
        if (rest.consume_front("T"))
          left += std::min<int64_t>(digits(10), std::ssize(rest) + 1);
        else
          readParameter();
    }
    return std::move(name);
  }

private:
  void require(bool isKnown) {
    if (!isKnown && !name.obstacle)
      name.obstacle = "an entry whose name is mangled in an unknown way";
  }

  static bool isLowerOrDigit(char c) {
    return llvm::isLower(c) || llvm::isDigit(c);
  }
  static bool isHexDigit(char c) {
    return isLowerOrDigit(c) && llvm::isHexDigit(c);
  }

  StringRef takeWhile(bool (*test)(char)) {
    const StringRef taken = rest.take_while(test);
    rest = rest.drop_front(taken.size());
    require(!taken.empty());
    return taken;
  }

  int64_t digits(unsigned radix) {
    int64_t value = 0;
    require(llvm::to_integer(
        takeWhile(radix == 16 ? isHexDigit : llvm::isDigit), value, radix));
    return value;
  }

  /// The number after `letter`, if that comes next.
  std::optional<int64_t> after(StringRef letter) {
    if (!rest.consume_front(letter))
      return std::nullopt;
    return rest.consume_front("_") ? -digits(10) : digits(10);
  }

  void readParameter() {
    if (rest.consume_front("A")) {
      name.parameters.emplace_back(readArray());
    } else if (rest.consume_front("S")) {
      name.parameters.emplace_back();
      takeWhile(isLowerOrDigit);
    } else if (rest.consume_front("B") || rest.consume_front("F") ||
               rest.consume_front("I_") || rest.consume_front("I")) {
      takeWhile(isHexDigit);
    } else if (rest.starts_with("L")) {
      name.obstacle = "a list of arrays";
    } else {
      require(false);
    }
  }

  /// A mask of axes, and what holds of those.
  void readAxes(ArrayContract &array) {
    const auto mask = static_cast<uint64_t>(digits(16));
    const auto size = after("s"), sizeMultiple = after("i"),
               stride = after("t"), strideMultiple = after("v"),
               leastStride = after("l");
    require(mask >> array.axes.size() == 0 && size.value_or(0) >= 0 &&
            sizeMultiple.value_or(1) > 0 && strideMultiple.value_or(1) > 0);
    for (auto [index, axis] : llvm::enumerate(array.axes))
      if (((mask >> index) & 1) != 0)
        axis = {size ? size : axis.size, stride ? stride : axis.stride,
                leastStride ? leastStride : axis.leastStride,
                sizeMultiple.value_or(axis.sizeMultiple),
                strideMultiple.value_or(axis.strideMultiple)};
  }

  ArrayContract readArray() {
    ArrayContract array;
    const auto rank = static_cast<size_t>(digits(10));
    require(rank <= kMostDimensions);
    array.axes.resize(std::min(rank, kMostDimensions));
    takeWhile(isLowerOrDigit);
    auto takeUnderscoreBefore = [&](bool (*test)(char)) {
      return rest.size() > 1 && test(rest[1]) && rest.consume_front("_");
    };
    while (!name.obstacle && takeUnderscoreBefore(isHexDigit))
      readAxes(array);
    if (!takeUnderscoreBefore(llvm::isLower))
      return array;
    array.alignment = after("p").value_or(1);
    require(array.alignment > 0);
    while (rest.consume_front("g"))
      array.aliasGroups.push_back(digits(16));
    array.overlapsItself = rest.consume_front("i");
    array.isUnsigned = rest.consume_front("u");
    // The types of the parameters say that they have 64 bits.
    rest.consume_front("w");
    return array;
  }

  StringRef rest;
  MangledName name;
};

} // namespace

std::optional<MangledName> memproof::cutile::demangle(StringRef name) {
  const auto [kernel, signature] = name.rsplit("_K");
  // The calling convention comes first.
  StringRef parameters = signature;
  unsigned version = 0;
  if (!parameters.consume_front("t") || parameters.consumeInteger(10, version))
    return std::nullopt;
  return Demangler(parameters).read(kernel);
}
