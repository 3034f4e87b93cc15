#include "ir/loading/Advice.h"

#include "ir/contract/Contract.h"

#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace memproof;

namespace {

/// Syntax that MLIR once printed, and what has become of it.
struct Change {
  StringLiteral pattern, advice;
};

constexpr Change kChanges[] = {
    {R"(^ *(builtin\.)?func (private )?@)", "'func' is now 'func.func'"},
    {R"((= |^ *)(std\.)?(constant|addi|addf|muli|mulf|alloc|load|store)[ (])",
     "the standard dialect is now 'arith', 'memref', 'cf' and 'func'"},
    {R"(linalg\.init_tensor)", "'linalg.init_tensor' is now 'tensor.empty'"},
    {R"(linalg\.elemwise_(un|bin)ary)", "this op is now 'linalg.elementwise'"},
    {R"(linalg\.(batch_)?matmul_transpose_[ab])",
     "a transposed matmul is now a matmul with 'indexing_maps'"},
    {R"(scf\.foreach_thread)", "'scf.foreach_thread' is now 'scf.forall'"},
    {R"(scf\.reduce\(%[^:]*\) *:)",
     "'scf.reduce' now ends the loop, and takes '(%value : type)'"},
    {R"(bufferization\.to_memref)",
     "'bufferization.to_memref' is now 'bufferization.to_buffer'"},
    {R"(bufferization\.to_tensor [^:]*: memref<.*>$)",
     "'bufferization.to_tensor' now ends in 'to' and the tensor's type"},
    {R"(memref\.tensor_store)",
     "this op is now 'bufferization.materialize_in_destination'"},
    {R"(\.expand_shape [^:]*\]\] :)",
     "'expand_shape' now needs 'output_shape [...]'"},
    {R"(tensor\.(un)?pack )", "this op is now in the 'linalg' dialect"},
    {R"(arith\.(max|min)f )",
     "'maxf' and 'minf' are now 'maximumf' and 'minimumf'"},
    {R"(vector\.splat)", "'vector.splat' is now 'vector.broadcast'"},
    {R"(vector\.(extract|insert)element)",
     "this op is now 'vector.extract' or 'vector.insert'"},
    {R"(vector\.extract [^:]*: vector<[^ ]*>$)",
     "'vector.extract' now takes ': result-type from vector-type'"},
    {R"(!llvm\.ptr<[^0-9])", "pointers no longer have element types"},
    {"operand_segment_sizes", "this is now spelt 'operandSegmentSizes'"},
};

} // namespace

std::string memproof::adviceOn(StringRef line, StringRef diagnostics) {
  constexpr size_t kLongestLine = 1000;
  line = line.take_front(kLongestLine);
  const std::string ours = "MLIR " + std::to_string(LLVM_VERSION_MAJOR);
  if (diagnostics.contains("unexpected character") && !llvm::isASCII(line))
    return "this line has a character that is not ASCII, such as a "
           "typographic quote or dash";
  for (const Change &change : kChanges)
    if (llvm::Regex(change.pattern).match(line))
      return "this is the syntax of an older MLIR, and memproof reads that "
             "of " +
             ours + ": " + change.advice.str();
  if (diagnostics.contains("' is unknown") ||
      diagnostics.contains("' not found for custom op"))
    return ours + " has no such op; the text may be from an older or a newer "
                  "MLIR, or need --load-dialect-plugin";
  return "";
}

/// In lower case, and without what separates words.
static std::string lettersOf(StringRef name) {
  std::string letters = name.lower();
  llvm::erase_if(letters, [](char c) { return !llvm::isAlnum(c); });
  return letters;
}

/// The attribute of the contract that `name` is, or was probably meant to be.
static std::optional<StringRef> meaningOf(StringRef name) {
  const std::string word = lettersOf(name.substr(name.rfind('.') + 1));
  if (word == "restrict")
    return kNoAliasAttr;
  for (const StringRef known :
       {kNoAliasAttr, kAliasGroupsAttr, kSelfOverlapAttr})
    if (StringRef(word).edit_distance(lettersOf(known.split('.').second)) <= 2)
      return known;
  return std::nullopt;
}

void memproof::warnOfNearMisses(ModuleOp module) {
  const StringRef ours = MemproofDialect::getDialectNamespace();
  module.walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
    for (const NamedAttribute attr : function->getDiscardableAttrs())
      if (meaningOf(attr.getName()) &&
          !attr.getName().strref().starts_with(ours))
        emitWarning(function.getLoc())
            << attr.getName()
            << " has no effect here: the contract's attributes belong on "
               "function arguments";
    for (unsigned index = 0; index < function.getNumArguments(); ++index)
      for (const NamedAttribute attr : function.getArgAttrs(index)) {
        const StringRef name = attr.getName();
        const auto [dialect, rest] = name.split('.');
        // Our own dialect speaks for its attributes.
        if (name == kNoAliasAttr || dialect == ours)
          continue;
        std::optional<std::string> meant;
        if (const std::optional<StringRef> known = meaningOf(name))
          meant = known->str();
        else if (dialect.edit_distance_insensitive(ours) <= 2)
          meant = (ours + "." + rest).str();
        if (meant)
          emitWarning(function.getLoc())
              << "argument " << index << " has the attribute '" << name
              << "', which is no part of the contract; did you mean '" << *meant
              << "'?";
      }
    return WalkResult::skip();
  });
}
