#include "tools/memproof/Arguments.h"

#include "oracle/check/Describe.h"
#include "support/Files.h"
#include "tools/memproof/Npy.h"

using namespace memproof;
using namespace memproof::tool;
using namespace memproof::oracle;

static constexpr uint64_t kMostCells = 1 << 26;

static std::optional<uint64_t> parseValue(llvm::StringRef text,
                                          ScalarType type) {
  text = text.trim();
  if (type.isFloat()) {
    llvm::APFloat value(semanticsOf(type.format));
    if (llvm::errorToBool(
            value.convertFromString(text, llvm::APFloat::rmNearestTiesToEven)
                .takeError()))
      return std::nullopt;
    return value.bitcastToAPInt().getZExtValue();
  }
  if (type.width == 1 && (text == "true" || text == "false"))
    return text == "true";
  const bool isNegative = text.consume_front("-");
  const unsigned radix = text.consume_front("0x") ? 16 : 10;
  uint64_t size = 0;
  if (text.getAsInteger(radix, size) ||
      size >
          (isNegative ? uint64_t{1} << (type.width - 1) : maskOf(type.width)))
    return std::nullopt;
  return (isNegative ? -size : size) & maskOf(type.width);
}

static llvm::Expected<Array> parseArray(llvm::StringRef text,
                                        ScalarType element) {
  if (text.ends_with(".npy")) {
    llvm::Expected<SourceFile> file = readFile(text.str());
    if (!file)
      return file.takeError();
    return parseNpy(file->text, element);
  }
  Array array;
  if (text.contains(':')) {
    const auto [shape, rest] = text.split(':');
    auto &sizes = array.shape.emplace();
    for (const llvm::StringRef size : llvm::split(shape, 'x'))
      if (size.getAsInteger(10, sizes.emplace_back()))
        return makeError("'" + shape + "' is no shape");
    text = rest;
  }
  if (text.trim().empty())
    return array;
  for (const llvm::StringRef part : llvm::split(text, ',')) {
    const std::optional<uint64_t> bits = parseValue(part, element);
    if (!bits)
      return makeError("'" + part + "' is no value of the element type");
    array.cells.push_back(*bits);
  }
  return array;
}

/// Gives `array` the shape of `type`, and a value for each cell.
static llvm::Error fit(Array &array, ValueType type) {
  if (type.isOpaque) {
    type.sizes = {std::nullopt};
    array.shape.reset();
  }
  if (!array.shape) {
    if (llvm::count(type.sizes, std::nullopt) > 1)
      return makeError("it needs a shape, as in 2x3:1,2,3,4,5,6");
    uint64_t fixed = 1;
    for (const Extent &size : type.sizes)
      fixed *= std::max<int64_t>(size.value_or(1), 1);
    auto &sizes = array.shape.emplace();
    for (const Extent &size : type.sizes)
      sizes.push_back(size ? *size
                           : llvm::divideCeil(array.cells.size(), fixed));
  }
  if (!std::ranges::equal(
          *array.shape, type.sizes, [](uint64_t given, Extent size) {
            return !size || given == static_cast<uint64_t>(*size);
          }))
    return makeError("the shape " + formatIndices(*array.shape) +
                     " does not fit");
  uint64_t cells = 1;
  for (const uint64_t size : *array.shape)
    cells = llvm::SaturatingMultiply(cells, size);
  if (cells > kMostCells)
    return makeError("it has more than " + llvm::Twine(kMostCells) + " cells");
  if (array.cells.size() == 1)
    array.cells.resize(cells, uint64_t{array.cells[0]});
  if (array.cells.size() != cells)
    return makeError("it needs " + llvm::Twine(cells) + " values, but has " +
                     llvm::Twine(array.cells.size()));
  return llvm::Error::success();
}

static llvm::Error overlap(Input &input, const Signature &signature,
                           llvm::StringRef text,
                           llvm::SmallDenseSet<unsigned> &placed) {
  auto find = [&](llvm::StringRef name) -> std::optional<unsigned> {
    for (const unsigned index : signature.memRefs())
      if (name == std::to_string(index) ||
          name.ltrim("%@") ==
              llvm::StringRef(signature.parameters[index].name).drop_front())
        return index;
    return std::nullopt;
  };
  const auto [name, place] = text.split('=');
  const size_t sign = std::min(place.find_first_of("+-"), place.size());
  const std::optional<unsigned> moved = find(name),
                                fixed = find(place.take_front(sign));
  int32_t distance = 0;
  if (!moved || !fixed ||
      (sign < place.size() &&
       place.substr(sign).ltrim('+').getAsInteger(10, distance)))
    return makeError(
        "--overlap takes two memrefs and a distance, as in B=A+1; got '" +
        text + "'");
  if (!placed.insert(*moved).second)
    return makeError("--overlap may be given only once for '" + name + "'");
  const ValueType &type = signature.parameters[*moved].type;
  Argument<uint64_t> &argument = input.arguments[*moved];
  argument.address += addressOf(input.arguments[*fixed],
                                signature.parameters[*fixed].type, {}) +
                      (int64_t{distance} * type.element.bytes()) -
                      addressOf(argument, type, {});
  return llvm::Error::success();
}

llvm::Expected<Input> tool::makeInput(const Signature &signature,
                                      llvm::ArrayRef<std::string> values,
                                      llvm::ArrayRef<std::string> overlaps) {
  const size_t wanted = llvm::count_if(
      signature.parameters, [](const Parameter &p) { return !p.isGlobal; });
  if (values.size() != wanted)
    return makeError("the kernel takes " + llvm::Twine(wanted) +
                     " arguments, but got " + llvm::Twine(values.size()) +
                     "; give one --arg for each");
  Input input = blankInput(signature);
  std::vector<Array> arrays(signature.parameters.size());
  for (auto [index, parameter, array] :
       llvm::enumerate(signature.parameters, arrays)) {
    if (parameter.isGlobal && parameter.initialCells.empty())
      return makeError("the global " + parameter.name +
                       " has no initial value");
    array.cells = parameter.initialCells;
    llvm::Error error =
        parameter.isGlobal
            ? llvm::Error::success()
            : parseArray(values[index], parameter.type.element).moveInto(array);
    if (!error)
      error = fit(array, parameter.type);
    if (error)
      return makeError("--arg for " + parameter.name + " : " +
                       parameter.type.spelling + ": " +
                       llvm::toString(std::move(error)));
    if (parameter.type.isMemRef() && array.shape)
      setShape(input, signature, index, *array.shape);
    else
      input.arguments[index].scalars.assign(array.cells.begin(),
                                            array.cells.end());
    if (parameter.type.isOpaque)
      input.arguments[index].sizes = {array.cells.size()};
  }

  placeApart(input, signature);
  llvm::SmallDenseSet<unsigned> placed;
  for (const std::string &text : overlaps)
    if (llvm::Error error = overlap(input, signature, text, placed))
      return error;
  if (!keepsContract(input, signature))
    return makeError(
        "the arguments overlap or are misaligned in a way that the kernel's "
        "contract rules out");
  for (const unsigned index : signature.memRefs()) {
    const ValueType &type = signature.parameters[index].type;
    auto next = arrays[index].cells.begin();
    forEachCell(input.arguments[index], type, kMostCells,
                [&](auto, uint64_t address) {
                  input.spaces[0].contents.store(address, type.element.bytes(),
                                                 {*next++, 0});
                });
  }
  return input;
}
