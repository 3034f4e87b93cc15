#include "oracle/import/core/Registry.h"

using namespace memproof::oracle;
using llvm::StringRef;

void Registry::addDialect(StringRef name,
                          std::initializer_list<StringRef> attributes,
                          Trait traits) {
  dialects[name] = {attributes, traits};
}

OpRule &Registry::add(StringRef name, OpRule::Handler handler, Trait traits) {
  return ops[name] = {std::move(handler),
                      traits | dialects[name.split('.').first].traits};
}

void Registry::intercept(
    StringRef name,
    std::function<bool(Importer &, mlir::Operation *)> handler) {
  OpRule::Handler &import = ops[name].import;
  import = [first = std::move(handler), second = std::move(import)](
               Importer &importer, mlir::Operation *op) {
    if (!first(importer, op))
      second(importer, op);
  };
}

OpRule &Registry::addTerminator(StringRef name, Trait traits) {
  return add(
      name, [](Importer &, mlir::Operation *) {},
      traits | Trait::TakesVectorCells | Trait::TakesAnyLayout);
}

const OpRule *Registry::find(mlir::Operation *op) const {
  const auto found = ops.find(op->getName().getStringRef());
  return found == ops.end() ? nullptr : &found->second;
}

bool Registry::knowsAttribute(StringRef dialect, StringRef name) const {
  const auto found = dialects.find(dialect);
  return found != dialects.end() && found->second.attributes.contains(name);
}

std::vector<StringRef> Registry::names() const {
  std::vector<StringRef> all;
  for (const auto &[name, rule] : ops)
    if (!has(rule.traits, Trait::IsInternal))
      all.push_back(name);
  llvm::sort(all);
  return all;
}

Trait memproof::oracle::traitsOf(mlir::Operation *op) {
  const OpRule *rule = Registry::get().find(op);
  return rule ? rule->traits : Trait::None;
}
