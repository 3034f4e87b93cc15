#include "findings/Signature.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;
namespace json = llvm::json;

static std::string withoutOptions(StringRef name) {
  const StringRef pass = name.split('{').first;
  // A tool's command may have braces too.
  return (name.ends_with("}") && !pass.contains(' ') ? pass : name).str();
}

BugSignature BugSignature::ofMiscompile(llvm::StringRef pass, ModuleOp before,
                                        ModuleOp after) {
  return {withoutOptions(pass), "miscompile", "", traitsOf(before, after)};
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
         llvm::all_of(needs, [&](const std::string &trait) {
           return isOfWholeKernel(trait) || other.needs.contains(trait);
         });
}

bool BugSignature::isSameBug(const BugSignature &reduced) const {
  // Earlier releases and --ungrouped store fewer traits than they have seen.
  const bool isComplete = isBroad() && llvm::any_of(needs, isOfWholeKernel);
  return explains(reduced) && (!isComplete || needs == reduced.needs);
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
