// A front end for a dialect that is not linked in, as Triton's would be.
#include "ir/loading/Loading.h"
#include "oracle/import/CheckModules.h"
#include "oracle/import/core/Regions.h"
#include "oracle/import/core/Tiles.h"
#include "tests/Catch.h"

#include "mlir/Parser/Parser.h"

using namespace memproof;
using namespace memproof::oracle;

static void addToyFrontEnd(Registry &registry) {
  // An address is an index, alone or as the element of a tensor.
  registry.elementRules.emplace_back(
      [](mlir::Type type) -> std::optional<ScalarType> {
        auto opaque = mlir::dyn_cast<mlir::OpaqueType>(type);
        if (!opaque || opaque.getDialectNamespace() != "toy")
          return std::nullopt;
        return ScalarType{kIndexWidth};
      });
  registry.addDialect("toy", {"stride"});
  registry.add("toy.range", [](Importer &importer, mlir::Operation *op) {
    Builder &b = importer.b;
    const int64_t stride =
        mlir::cast<mlir::DictionaryAttr>(op->getPropertiesAsAttribute())
            .getAs<mlir::IntegerAttr>("stride")
            .getInt();
    define(importer, op->getResult(0),
           [&](Point point) { return b.mul(point[0], b.index(stride)); });
  });
  registry.add("toy.store", [](Importer &importer, mlir::Operation *op) {
    Builder &b = importer.b;
    const Reg addresses = importer.tile(op->getOperand(1));
    b.forEachLane(b.sizesOf(addresses), [&](Point point) {
      b.store(
          b.cell(importer.view(op->getOperand(0)), b.lane(addresses, point)),
          importer.scalar(op->getOperand(2)));
    });
  });
  registry.add("toy.if", [](Importer &importer, mlir::Operation *op) {
    importIf(importer, op, importer.scalar(op->getOperand(0)));
  });
  registry.addTerminator("toy.yield");
}

static FunctionReport compare(llvm::StringRef before, llvm::StringRef after) {
  const auto context = makeContext();
  context->allowUnregisteredDialects();
  auto parse = [&](llvm::StringRef properties) {
    const std::string text = (R"(
      !addresses = tensor<4x!toy.address>
      func.func @k(%A: memref<8xi32>, %x: i32, %c: i1) {
        %0 = "toy.if"(%c) ({
          %1 = "toy.range"() <{)" +
                              properties + R"(}> : () -> !addresses
          "toy.yield"(%1) : (!addresses) -> ()
        }, {
          %1 = "toy.range"() <{stride = 1}> : () -> !addresses
          "toy.yield"(%1) : (!addresses) -> ()
        }) : (i1) -> !addresses
        "toy.store"(%A, %0, %x) : (memref<8xi32>, !addresses, i32) -> ()
        return
      })")
                                 .str();
    return mlir::parseSourceString<mlir::ModuleOp>(text, context.get());
  };
  const auto source = parse(before), target = parse(after);
  REQUIRE((source && target));
  CheckOptions options;
  options.budget = 1000;
  return llvm::cantFail(checkModules(ModuleRef{*source}, {*target}, options))
      .functions.front();
}

TEST_CASE("a front end gives ops and types in generic form a meaning") {
  CHECK(compare("stride = 2", "stride = 2").verdict == Verdict::Unsupported);
  addToyFrontEnd(Registry::get());
  CHECK(compare("stride = 2", "stride = 2 : i32").verdict == Verdict::Proved);
  CHECK(compare("stride = 2", "stride = 1").verdict == Verdict::Refuted);
  CHECK(
      compare("stride = 2", "stride = 2, wraps").reason.value_or(Note{}).text ==
      "the attribute 'wraps' of 'toy.range' is not supported");
}
