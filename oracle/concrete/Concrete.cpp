#include "oracle/concrete/Concrete.h"

#include "oracle/machine/Layout.h"

using namespace memproof;
using namespace memproof::oracle;

Input oracle::blankInput(const Signature &signature) {
  Input input;
  unsigned granule = 8;
  for (const Parameter &parameter : signature.parameters) {
    Argument<uint64_t> &argument = input.arguments.emplace_back();
    if (parameter.type.isMemRef())
      granule = std::min(granule, parameter.type.element.bytes());
    else
      argument.scalars.assign(parameter.type.lanes(), 0);
  }
  input.spaces.push_back({Bytes(), granule});
  return input;
}

void oracle::setShape(Input &input, const Signature &signature, unsigned index,
                      llvm::ArrayRef<uint64_t> sizes) {
  const ValueType &type = signature.parameters[index].type;
  Argument<uint64_t> &argument = input.arguments[index];
  const size_t rank = type.sizes.size();
  argument.offset = type.offset.value_or(0);
  argument.sizes.resize(rank);
  argument.strides.resize(rank);
  // Open strides step over whatever the fixed ones reach.
  uint64_t reach = 1;
  for (size_t dim = 0; dim < rank; ++dim) {
    argument.sizes[dim] = type.sizes[dim].value_or(sizes[dim]);
    if (type.strides[dim] && !type.isDense && argument.sizes[dim] > 0)
      reach +=
          llvm::AbsoluteValue(*type.strides[dim]) * (argument.sizes[dim] - 1);
  }
  for (size_t dim = rank; dim-- > 0;) {
    argument.strides[dim] = type.strides[dim].value_or(reach);
    if (type.isDense || !type.strides[dim])
      reach *= argument.sizes[dim];
  }
}

void oracle::placeApart(Input &input, const Signature &signature) {
  constexpr uint64_t kGap = 1 << 16;
  uint64_t next = kGap;
  for (const unsigned index : signature.memRefs()) {
    Argument<uint64_t> &argument = input.arguments[index];
    const Span<uint64_t> span =
        spanOf(Concrete::get(), argument, signature.parameters[index].type);
    argument.address = llvm::alignTo(next - span.begin, kGap);
    next = argument.address + span.end + kGap;
  }
}

uint64_t oracle::addressOf(const Argument<uint64_t> &argument,
                           const ValueType &type,
                           llvm::ArrayRef<uint64_t> indices) {
  uint64_t element = argument.offset;
  for (auto [index, stride] : llvm::zip(indices, argument.strides))
    element += index * stride;
  return argument.address + (element * type.element.bytes());
}

void oracle::forEachCell(
    const Argument<uint64_t> &argument, const ValueType &type, uint64_t most,
    llvm::function_ref<void(llvm::ArrayRef<uint64_t>, uint64_t)> visit) {
  if (llvm::is_contained(argument.sizes, 0))
    return;
  llvm::SmallVector<uint64_t, 4> point(argument.sizes.size(), 0);
  for (; most > 0; --most) {
    visit(point, addressOf(argument, type, point));
    size_t dim = point.size();
    for (; dim > 0 && ++point[dim - 1] == argument.sizes[dim - 1]; --dim)
      point[dim - 1] = 0;
    if (dim == 0)
      return;
  }
}

bool oracle::keepsContract(const Input &input, const Signature &signature) {
  for (auto [parameter, argument] :
       llvm::zip(signature.parameters, input.arguments)) {
    if (parameter.type.isMemRef() &&
        argument.address % parameter.alignment != 0)
      return false;
    for (const uint64_t bits : argument.scalars) {
      const int64_t value = asSigned(bits, parameter.type.element.width);
      if (parameter.range &&
          (value < parameter.range->low || value > parameter.range->high))
        return false;
    }
  }
  for (const auto &[size, leader] : signature.leaders)
    if (input.arguments[size.parameter].sizes[size.dim] !=
        input.arguments[leader.parameter].sizes[leader.dim])
      return false;
  const auto broken = breaksContract(Concrete::get(), input, signature);
  return broken.found == 0 && broken.isExact;
}
