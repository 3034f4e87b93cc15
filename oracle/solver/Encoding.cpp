#include "oracle/solver/Encoding.h"

#include "llvm/Support/FormatVariadic.h"

using namespace memproof::oracle;

z3::expr
Encoding::uninterpreted(const TermNode &node, const z3::sort &result,
                        llvm::function_ref<z3::expr(Term)> encodeOperand) {
  const Operation &operation = node.operation;
  z3::sort_vector sorts(z);
  z3::expr_vector operands(z);
  for (unsigned i = 0; i < arityOf(operation); ++i) {
    operands.push_back(encodeOperand(node.operands[i]));
    sorts.push_back(operands.back().get_sort());
  }
  // SMT-LIB wants one name for each signature.
  const std::string name = llvm::formatv(
      "op{0}_{1}_{2}_{3}_{4}_{5}_{6}_{7}", int(operation.op),
      int(operation.width), int(operation.operandWidth), int(operation.detail),
      int(operation.format), int(operation.operandFormat),
      int(sorts[0].sort_kind()), int(result.sort_kind()));
  const z3::func_decl function = z.function(name.c_str(), sorts, result);
  z3::expr value = function(operands);
  if (!isCommutative(operation.op))
    return value;
  // Equal operands can be sorted differently as terms.
  z3::expr_vector swapped(z);
  for (unsigned i = 0; i < operands.size(); ++i)
    swapped.push_back(operands[static_cast<int>(i < 2 ? 1 - i : i)]);
  axioms.push_back(value == function(swapped));
  return value;
}
