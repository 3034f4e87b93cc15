// Terms as bytes, for another process of this same program.
#include "oracle/symbolic/Terms.h"

#include "support/Wire.h"

using namespace memproof;
using namespace memproof::oracle;

static llvm::MutableArrayRef<Term> operandsOf(TermNode &node) {
  // The operand of a large constant is its bits, which may look like a node.
  return llvm::MutableArrayRef<Term>(node.operands)
      .take_front(node.op() == Op::Constant ? 0 : 3);
}

void Terms::pack(llvm::ArrayRef<Term> roots, std::string &bytes) const {
  std::vector<uint32_t> ids;
  llvm::DenseMap<uint32_t, uint32_t> renamed;
  auto reach = [&](Term term) {
    if (term.isNode() && renamed.try_emplace(term.id()).second)
      ids.push_back(term.id());
  };
  llvm::for_each(roots, reach);
  // NOLINTNEXTLINE(modernize-loop-convert): it grows.
  for (size_t next = 0; next < ids.size(); ++next) {
    TermNode copy = nodeAt(ids[next]);
    llvm::for_each(operandsOf(copy), reach);
  }
  // Normal forms rest on the order of ids, so that is kept.
  llvm::sort(ids);
  for (auto [index, id] : llvm::enumerate(ids))
    renamed[id] = index;
  auto rename = [&](Term term) {
    return term.isNode() ? Term::node(term.width(), renamed[term.id()]) : term;
  };

  put(bytes, variableCount);
  put(bytes, ids.size());
  for (const uint32_t id : ids) {
    TermNode copy = nodeAt(id);
    for (Term &operand : operandsOf(copy))
      operand = rename(operand);
    copy.firstUser = 0;
    put(bytes, copy);
  }
  for (const Term root : roots)
    put(bytes, rename(root));
}

std::vector<Term> Terms::unpack(llvm::StringRef bytes) {
  variableCount = take<uint32_t>(bytes);
  for (size_t count = take<size_t>(bytes); count != 0; --count)
    store(take<TermNode>(bytes));
  std::vector<Term> roots;
  while (!bytes.empty())
    roots.push_back(take<Term>(bytes));
  return roots;
}
