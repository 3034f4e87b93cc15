#include "oracle/check/InputLimits.h"

#include "support/Files.h"

using namespace memproof;
using namespace memproof::oracle;

static llvm::Error applyShape(Parameter &parameter, const Extents &sizes) {
  ValueType &type = parameter.type;
  auto misfit = [&] {
    return makeError("--shape does not fit " + parameter.name + " : " +
                     type.spelling);
  };
  if (!type.isMemRef() || type.sizes.size() != sizes.size())
    return misfit();
  uint64_t cells = 1;
  for (auto [size, given] : llvm::zip(type.sizes, sizes)) {
    if (size && given && size != given)
      return misfit();
    if (given)
      size = given;
    cells = llvm::SaturatingMultiply<uint64_t>(cells, size.value_or(1));
  }
  return cells > (uint64_t{1} << kReachBits) ? misfit()
                                             : llvm::Error::success();
}

static llvm::Error applyRange(Parameter &parameter, ValueRange range) {
  const ScalarType element = parameter.type.element;
  // A user writes an i1 as 0 or 1, but ranges are signed, where it is 0 or -1.
  if (element.width == 1 && range.low >= 0 && range.high <= 1)
    range = {-range.high, -range.low};
  if (parameter.type.isMemRef() || element.isFloat() ||
      !fitsSigned(range.low, element.width) ||
      !fitsSigned(range.high, element.width))
    return makeError("--range does not fit " + parameter.name + " : " +
                     parameter.type.spelling);
  parameter.range = range;
  return llvm::Error::success();
}

llvm::Expected<Signature> oracle::applyLimits(Signature signature,
                                              const InputLimits &limits) {
  auto lookUp = [&](unsigned argument) {
    return argument < signature.parameters.size()
               ? &signature.parameters[argument]
               : nullptr;
  };
  for (Parameter &parameter : signature.parameters) {
    if (!limits.followsUpstream || parameter.isGlobal)
      continue;
    parameter.hasSmallLayout = parameter.type.isMemRef();
    parameter.isAscending |=
        parameter.type.isMemRef() && !parameter.selfOverlap;
    if (!parameter.type.isMemRef() && parameter.type.element.isIndex &&
        !parameter.range)
      parameter.range = {-kHuge, kHuge - 1};
  }
  for (const InputLimits::Shape &shape : limits.shapes)
    if (Parameter *parameter = lookUp(shape.argument))
      if (llvm::Error error = applyShape(*parameter, shape.sizes))
        return error;
  for (const InputLimits::Range &range : limits.ranges)
    if (Parameter *parameter = lookUp(range.argument))
      if (llvm::Error error = applyRange(*parameter, range.range))
        return error;
  return signature;
}
