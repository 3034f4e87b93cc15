#include "fuzz/campaign/Input.h"

#include "fuzz/generator/mutation/Mutate.h"
#include "ir/contract/Contract.h"

using namespace memproof;
using namespace memproof::fuzz;

/// In place of a profile. Two more bytes then number the user's kernel.
static constexpr uint8_t kMutated = 255;

static uint8_t byteAt(llvm::ArrayRef<uint8_t> bytes, size_t at) {
  return at < bytes.size() ? bytes[at] : 0;
}

FuzzInput::FuzzInput(llvm::ArrayRef<Target> targets,
                     llvm::ArrayRef<uint8_t> bytes)
    : targetIndex(byteAt(bytes, 0) % targets.size()),
      target(targets[targetIndex]) {
  const uint8_t source = byteAt(bytes, 1);
  if (!target.seeds.empty() &&
      (source == kMutated || target.profiles.empty())) {
    const size_t number = byteAt(bytes, 2) + (256 * byteAt(bytes, 3));
    seed = &target.seeds[number % target.seeds.size()];
    choicesStart += 2;
  } else if (const auto all = profiles(target.language());
             source < all.size() &&
             llvm::is_contained(target.profiles, &all[source])) {
    profile = &all[source];
  } else {
    profile = target.profiles[source % target.profiles.size()];
  }
  choices = bytes.drop_front(std::min(choicesStart, bytes.size()));
}

static Bytes join(std::initializer_list<size_t> header,
                  llvm::ArrayRef<uint8_t> choices) {
  Bytes bytes(header.begin(), header.end());
  llvm::append_range(bytes, choices);
  return bytes;
}

Bytes FuzzInput::generating(size_t target, const Profile &profile,
                            llvm::ArrayRef<uint8_t> choices) {
  return join({target, static_cast<size_t>(&profile -
                                           profiles(profile.language).data())},
              choices);
}

size_t FuzzInput::profileNumber(llvm::ArrayRef<uint8_t> bytes) {
  return byteAt(bytes, 1);
}

Bytes FuzzInput::mutating(size_t target, size_t seed,
                          llvm::ArrayRef<uint8_t> choices) {
  return join({target, kMutated, seed % 256, seed / 256}, choices);
}

Language Target::language() const {
  if (kind == SubjectKind::Triton)
    return Language::Triton;
  if (kind == SubjectKind::CuTile)
    return Language::CuTile;
  if (!profiles.empty())
    return profiles.front()->language;
  // Alone, that pass needs a script in the kernel.
  return name == "transform-interpreter" ? Language::Transform : Language::Mlir;
}

OwningModule Target::makeKernel(mlir::MLIRContext &context,
                                const Profile &profile,
                                Choices &choices) const {
  OwningModule kernel = generate(context, profile, choices);
  if (hasDistinctArguments)
    markArgumentsDistinct(*kernel);
  // Builders and the parser fill in defaults differently, and that must not
  // count as a change. A server's step sees to that in a cheaper way.
  if (kind == SubjectKind::Tool)
    return llvm::cantFail(
        parseModule({"kernel", printModule(*kernel)}, context));
  return kernel;
}

static OwningModule makeMutant(const SourceFile &seed,
                               mlir::MLIRContext &context, Choices &choices) {
  OwningModule original = llvm::cantFail(parseModule(seed, context));
  OwningModule mutant = mutate(*original, choices);
  // A finding is stored as text, and not all that verifies survives that. A
  // printer that crashes does so here, in a worker.
  if (llvm::errorToBool(
          parseModule({"kernel", printModule(*mutant)}, context).takeError()))
    return original;
  return mutant;
}

OwningModule FuzzInput::makeKernel(mlir::MLIRContext &context,
                                   size_t *used) const {
  Choices source(choices);
  OwningModule kernel = profile ? target.makeKernel(context, *profile, source)
                                : makeMutant(*seed, context, source);
  if (seed && target.hasDistinctArguments)
    markArgumentsDistinct(*kernel);
  if (used)
    *used = choicesStart + source.consumed();
  return kernel;
}

std::string fuzz::seedOfChoices(llvm::ArrayRef<uint8_t> choices) {
  return "x" + llvm::toHex(choices, /*LowerCase=*/true);
}

std::optional<Bytes> fuzz::choicesOfSeed(llvm::StringRef seed) {
  if (uint64_t number = 0; !seed.getAsInteger(0, number))
    return bytesOfSeed(number);
  if (std::string bytes;
      seed.consume_front("x") && llvm::tryGetFromHex(seed, bytes))
    return Bytes(bytes.begin(), bytes.end());
  return std::nullopt;
}
