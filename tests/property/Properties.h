// RapidCheck, seeded, driving the generator.
#pragma once

#include "fuzz/generator/Generate.h"
#include "tests/Catch.h"

#include <rapidcheck.h>

namespace memproof::test {

/// For runs that are longer, or other, than those of CI.
inline int countFrom(const char *variable, int byDefault) {
  const char *text = std::getenv(variable);
  return text ? std::stoi(text) : byDefault;
}

/// Checks `property` on `count` cases. It is seeded, so a failure repeats.
template <typename Property>
void checkProperty(const std::string &name, int count, Property property) {
  rc::detail::TestParams params;
  params.seed = countFrom("MEMPROOF_SEED", 1);
  params.disableShrinking = countFrom("MEMPROOF_SHRINK", 1) == 0;
  params.maxSuccess = count;
  rc::detail::TestMetadata metadata;
  metadata.description = name;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(std::move(property), metadata, params);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  INFO(name << ": " << message.str());
  CHECK(result.is<rc::detail::SuccessResult>());
}

/// To be called inside a property. RapidCheck shrinks the bytes, and so the
/// kernel.
inline OwningModule anyKernel(mlir::MLIRContext &context,
                              const fuzz::Profile &profile) {
  const auto bytes = *rc::gen::scale(
      4, rc::gen::container<std::vector<uint8_t>>(
             rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint8_t>())));
  fuzz::Choices choices(bytes);
  OwningModule kernel = fuzz::generate(context, profile, choices);
  RC_LOG() << printModule(*kernel);
  return kernel;
}

} // namespace memproof::test
