#include "ir/triton/Launch.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace memproof::triton;

/// An allocation has fewer bytes than a pointer can reach.
static constexpr int64_t kMostBytes = int64_t{1} << 44;

static std::optional<Launch::Argument>
parseArgument(Attribute attribute, llvm::ArrayRef<Launch::Argument> earlier) {
  auto fields = dyn_cast<DictionaryAttr>(attribute);
  if (!fields)
    return std::nullopt;
  size_t read = 0;
  auto number = [&](StringRef name) -> std::optional<int64_t> {
    auto value = fields.getAs<IntegerAttr>(name);
    if (!value || !value.getType().isSignlessInteger(64))
      return std::nullopt;
    ++read;
    return value.getInt();
  };
  auto name = fields.getAs<StringAttr>("name");
  Launch::Argument argument{name ? name.str() : "",
                            number("value"),
                            number("offset").value_or(0),
                            number("bytes"),
                            number("within"),
                            fields.getAs<DenseIntElementsAttr>("data")};
  std::optional<int64_t> bytes = argument.bytes;
  if (argument.within) {
    if (bytes || static_cast<uint64_t>(*argument.within) >= earlier.size())
      return std::nullopt;
    bytes = earlier[*argument.within].bytes.value_or(-1);
  }
  const bool hasFittingData =
      !argument.data || (argument.data.getElementType().isInteger(8) &&
                         argument.data.getNumElements() == argument.bytes);
  if (read + (name ? 1 : 0) + (argument.data ? 1 : 0) != fields.size() ||
      !hasFittingData || bytes > kMostBytes || argument.offset < 0 ||
      argument.offset > bytes.value_or(0))
    return std::nullopt;
  return argument;
}

llvm::Expected<Launch> memproof::triton::parseLaunch(Attribute attribute) {
  auto fields = dyn_cast<DictionaryAttr>(attribute);
  auto grid = fields ? fields.getAs<DenseI64ArrayAttr>("grid") : nullptr;
  auto arguments = fields ? fields.getAs<ArrayAttr>("arguments") : nullptr;
  if (!grid || !arguments || fields.size() != 2 || grid.size() != 3 ||
      llvm::any_of(grid.asArrayRef(),
                   [](int64_t size) { return size < 1 || size > INT32_MAX; }))
    return llvm::createStringError(
        "must be {grid = array<i64: X, Y, Z>, arguments = [...]}, with sizes "
        "from 1 to 2^31 - 1");
  Launch launch;
  llvm::copy(grid.asArrayRef(), launch.grid.begin());
  for (const Attribute each : arguments) {
    std::optional<Launch::Argument> argument =
        parseArgument(each, launch.arguments);
    if (!argument)
      return llvm::createStringError(llvm::formatv(
          "has a wrong argument {0}: each may have a `name`, an integer has a "
          "`value`, and a pointer has an `offset` into its own `bytes` and "
          "`data`, or `within` those of an earlier argument",
          launch.arguments.size()));
    launch.arguments.push_back(std::move(*argument));
  }
  return launch;
}
