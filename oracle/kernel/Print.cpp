// A Kernel as text. Constants stand where they are used.
#include "oracle/kernel/Fields.h"
#include "oracle/kernel/Kernel.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof::oracle;

static std::string spell(ScalarType type) {
  if (type.format == FloatFormat::BF16)
    return "bf16";
  return (type.isFloat() ? "f" : "i") + std::to_string(type.width);
}

namespace {

class Printer {
public:
  explicit Printer(const Kernel &kernel) : kernel(kernel) {}

  std::string use(Reg value) {
    const ValueInfo &info = kernel.infoOf(value);
    if (info.kind == ValueInfo::Kind::Poison)
      return "poison";
    if (info.kind != ValueInfo::Kind::Constant)
      return "%" +
             std::to_string(
                 numbers.try_emplace(value, numbers.size()).first->second);
    if (info.width == 1)
      return info.bits != 0 ? "true" : "false";
    return std::to_string(asSigned(info.bits, info.width));
  }

  std::string uses(llvm::ArrayRef<Reg> values, llvm::StringRef between = ", ") {
    return list(values, &Printer::use, between);
  }

  std::string definitions(llvm::ArrayRef<Reg> values) {
    return list(values, &Printer::definition, ", ");
  }

  std::string view(const View &view) {
    std::string text = use(view.object);
    if (kernel.known(view.base) != 0)
      text += "+" + use(view.base);
    text += "<" + shape(view.sizes, view.element);
    if (!view.strides.empty())
      text += ", strides " + uses(view.strides, " ");
    if (kernel.known(view.offset) != 0)
      text += ", offset " + use(view.offset);
    return text + ">";
  }

  std::string operand(const Operand &operand, bool isDefinition) {
    if (operand.view)
      return view(*operand.view);
    return isDefinition ? definitions(operand.scalars) : uses(operand.scalars);
  }

  std::string statements(const Region &region, unsigned depth);

  const Kernel &kernel;

private:
  std::string list(llvm::ArrayRef<Reg> values,
                   std::string (Printer::*each)(Reg), llvm::StringRef between) {
    std::vector<std::string> parts;
    for (const Reg value : values)
      parts.push_back((this->*each)(value));
    return llvm::join(parts, between);
  }

  std::string shape(llvm::ArrayRef<Reg> sizes, ScalarType element) {
    return uses(sizes, " x ") + (sizes.empty() ? "" : " x ") + spell(element);
  }

  std::string definition(Reg value) {
    const ValueInfo &info = kernel.infoOf(value);
    const std::string name = use(value) + ": ";
    if (info.kind == ValueInfo::Kind::Token)
      return name + "token";
    if (info.kind != ValueInfo::Kind::Tile)
      return name + "b" + std::to_string(info.width);
    const TileType &type = kernel.typeOf(value);
    return name + "tile<" + shape(type.sizes, type.element) + ">";
  }

  /// In the order in which they are met.
  llvm::DenseMap<Reg, size_t> numbers;
};

/// Collects the text of one statement.
class Line final : public FieldVisitor {
public:
  Line(Printer &printer, unsigned depth) : printer(printer), depth(depth) {}

  void name(const llvm::Twine &name) override { text = name.str(); }
  void attribute(const llvm::Twine &more) override { text += " " + more.str(); }
  void operands(llvm::StringRef label, llvm::ArrayRef<Reg> values) override {
    // An access without a mask needs no word about it.
    if (!values.empty() &&
        (label != "if" || printer.kernel.known(values.front()) != 1))
      add(label, printer.uses(values));
  }
  void view(llvm::StringRef label, const View &view) override {
    add(label, printer.view(view));
  }
  void region(llvm::StringRef label, const Region &region,
              llvm::ArrayRef<Reg> locals) override {
    if (label == "else" && region.statements.empty() && region.yields.empty())
      return;
    Regs given(locals);
    given.append(region.arguments);
    add(label,
        given.empty() ? "{\n" : "(" + printer.definitions(given) + ") {\n");
    text += printer.statements(region, depth + 2);
    text += std::string(depth, ' ') + "}";
  }
  void results(llvm::ArrayRef<Reg> values) override {
    defined.append(values.begin(), values.end());
  }

  std::string text;
  Regs defined;

private:
  void add(llvm::StringRef label, const std::string &more) {
    text += (label.empty() ? " " : " " + label.str() + " ") + more;
  }

  Printer &printer;
  unsigned depth;
};

} // namespace

std::string Printer::statements(const Region &region, unsigned depth) {
  const std::string indent(depth, ' ');
  std::string text;
  for (const Statement &statement : region.statements) {
    Line line(*this, depth);
    visitFields(statement, line);
    text += indent;
    if (!line.defined.empty())
      text += definitions(line.defined) + " = ";
    text += line.text + "\n";
  }
  if (!region.yields.empty())
    text += indent + "yield " + uses(region.yields) + "\n";
  return text;
}

void memproof::oracle::print(const Kernel &kernel, llvm::raw_ostream &out) {
  Printer printer(kernel);
  out << "kernel @" << kernel.name << " {\n";
  for (auto [operand, parameter] :
       llvm::zip(kernel.parameters, kernel.signature.parameters))
    out << "  parameter " << parameter.name << " is "
        << printer.operand(operand, /*isDefinition=*/true) << "\n";
  for (const ConstantGlobal &global : kernel.constantGlobals)
    out << "  constant " << printer.use(global.object) << " has "
        << global.cells.size() << " x " << spell(global.element) << "\n";
  out << printer.statements(kernel.body, 2);
  for (const Operand &result : kernel.results)
    out << "  result " << printer.operand(result, /*isDefinition=*/false)
        << "\n";
  out << "}\n";
}
