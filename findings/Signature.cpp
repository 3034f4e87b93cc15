#include "findings/Signature.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/Regex.h"

#include <map>

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;
namespace json = llvm::json;

static bool hasMemRef(TypeRange types) {
  return llvm::any_of(types, llvm::IsaPred<BaseMemRefType>);
}

/// The construct that `op` is one spelling of. Plain accesses and arithmetic,
/// which every kernel has, are none.
static StringRef constructOf(Operation *op) {
  const StringRef name = op->getName().stripDialect();
  if (name == "parallel" || name == "forall" || name.starts_with("launch"))
    return "threads";
  if (name.contains("atomic"))
    return "atomic";
  if (isa<CallOpInterface>(op))
    return "call";
  if (isa<LoopLikeOpInterface>(op))
    return "loop";
  if (name == "if" || name == "index_switch" || name == "cond_br")
    return "branch";
  if (hasMemRef(op->getResultTypes()) && hasMemRef(op->getOperandTypes()))
    return "view";
  return "";
}

/// What a pass does to an op matters more than which of several it is.
static std::string roleOf(Operation *op) {
  if (const StringRef construct = constructOf(op); !construct.empty())
    return construct.str();
  if (hasEffect<MemoryEffects::Write>(op))
    return "write";
  if (hasEffect<MemoryEffects::Read>(op))
    return "read";
  if (hasEffect<MemoryEffects::Allocate>(op) ||
      hasEffect<MemoryEffects::Free>(op))
    return "allocation";
  return op->getName().getStringRef().str();
}

static std::string withoutOptions(StringRef name) {
  const StringRef pass = name.split('{').first;
  // A tool's command may have braces too.
  return (name.ends_with("}") && !pass.contains(' ') ? pass : name).str();
}

BugSignature BugSignature::ofMiscompile(llvm::StringRef pass, ModuleOp before,
                                        ModuleOp after) {
  BugSignature signature{withoutOptions(pass), "miscompile", "", {}};
  std::map<std::string, int> surplus;
  auto count = [&](Operation *op, int weight) {
    // What only tiles are computed with goes wherever the tiles go.
    if (!op->hasTrait<OpTrait::ConstantLike>() &&
        !op->hasTrait<OpTrait::IsTerminator>() &&
        (!isPure(op) ||
         llvm::none_of(op->getResultTypes(), llvm::IsaPred<TensorType>)))
      surplus[roleOf(op)] += weight;
  };
  before.walk([&](Operation *op) {
    if (const StringRef construct = constructOf(op); !construct.empty())
      signature.needs.insert(construct.str());
    count(op, 1);
  });
  after.walk([&](Operation *op) { count(op, -1); });
  for (const auto &[role, lost] : surplus)
    if (lost > 0)
      signature.needs.insert("-" + role);
  return signature;
}

BugSignature BugSignature::ofRefutation(StringRef pass, StringRef cause) {
  return {withoutOptions(pass), "miscompile", validUTF8(cause), {}};
}

static std::string replaceAll(StringRef text, StringRef pattern,
                              StringRef replacement) {
  const llvm::Regex regex(pattern);
  std::string result;
  for (SmallVector<StringRef> match; regex.match(text, &match);) {
    result += text.take_front(match[0].begin() - text.begin());
    result += replacement;
    text = text.drop_front(match[0].end() - text.begin());
  }
  return result += text;
}

/// The line that says most: an error or an assertion, else the innermost
/// frame of a stack trace that is MLIR's, else the first.
static StringRef tellingLine(StringRef message) {
  const auto lines = llvm::to_vector(llvm::split(message, '\n'));
  for (const StringRef clue : {"Assertion", "UNREACHABLE", "error:", "ERROR:"})
    for (const StringRef line : lines)
      if (const size_t at = line.find(clue); at != StringRef::npos)
        return line.substr(at);
  for (const StringRef line : lines)
    if (line.ltrim().starts_with("#") && line.contains(" mlir::"))
      return line.substr(line.find(" mlir::") + 1).split('(').first;
  return lines.front();
}

BugSignature BugSignature::ofFailure(llvm::StringRef pass,
                                     const StepFailure &failure) {
  BugSignature signature{
      withoutOptions(pass), toString(failure.kind).str(), "", {}};
  if (failure.kind == StepFailure::Kind::Hang)
    return signature;
  std::string &cause = signature.cause;
  cause = replaceAll(tellingLine(failure.message), "[^ ]*:[0-9]+:[0-9]+: ", "");
  cause = replaceAll(cause, "^error: ", "");
  // Of what is quoted, only the names of ops stay.
  cause = replaceAll(cause, "'[^'. ]*([<(][^']*)?'", "_");
  cause = replaceAll(cause, "[a-z]+<.*>", "_");
  // An op that is printed whole.
  cause = replaceAll(cause, " (%[^ ]+ = |\"[a-z_]+\\.[a-z_.]+\"\\().*", "");
  cause = replaceAll(cause, "%[-_a-zA-Z0-9#]+", "_");
  cause = replaceAll(cause, "-?(0x[0-9a-f]+|[0-9]+)", "N");
  cause = validUTF8(cause);
  return signature;
}

void BugSignature::narrowTo(StringRef symptom, ModuleOp reduced) {
  std::set<StringRef> structure, arithmetic;
  reduced.getBody()->walk([&](Operation *op) {
    if (op->hasTrait<OpTrait::ConstantLike>() ||
        op->hasTrait<OpTrait::IsTerminator>() || isa<FunctionOpInterface>(op))
      return;
    const bool isArithmetic =
        op->getNumRegions() == 0 && isMemoryEffectFree(op) &&
        llvm::none_of(op->getResultTypes(), llvm::IsaPred<ShapedType>);
    (isArithmetic ? arithmetic : structure)
        .insert(op->getName().getStringRef());
  });
  // Among other ops, arithmetic only makes the values that show the bug.
  cause = symptom.str() + " with " +
          llvm::join(structure.empty() ? arithmetic : structure, " ");
}

bool BugSignature::explains(const BugSignature &other) const {
  return pass == other.pass && kind == other.kind &&
         (isBroad() || cause == other.cause) &&
         llvm::includes(other.needs, needs);
}

json::Value fuzz::toJSON(const BugSignature &signature) {
  json::Object object{{"pass", jsonText(signature.pass)},
                      {"kind", signature.kind}};
  if (!signature.cause.empty())
    object["cause"] = signature.cause;
  if (!signature.needs.empty())
    object["needs"] = json::Array(signature.needs);
  return object;
}

bool fuzz::fromJSON(const json::Value &value, BugSignature &signature,
                    json::Path path) {
  json::ObjectMapper mapper(value, path);
  std::vector<std::string> needs;
  if (!mapper || !mapper.map("pass", signature.pass) ||
      !mapper.map("kind", signature.kind) ||
      !mapper.mapOptional("cause", signature.cause) ||
      !mapper.mapOptional("needs", needs))
    return false;
  signature.needs = {needs.begin(), needs.end()};
  return true;
}
