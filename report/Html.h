// Markup that is built so that text stays text.
#pragma once

#include "llvm/Support/FormatVariadic.h"

namespace memproof::fuzz {

/// Finished markup. Only `html` makes it, from a literal and escaped values.
class Html {
public:
  Html &operator+=(const Html &more) {
    markup += more.markup;
    return *this;
  }
  bool empty() const { return markup.empty(); }
  const std::string &str() const { return markup; }

  template <typename... Values>
  friend Html html(llvm::StringLiteral format, const Values &...values);

private:
  static std::string escape(llvm::StringRef text);
  static std::string show(const Html &part) { return part.markup; }
  template <typename Value>
  static std::string show(const Value &value) {
    return escape(llvm::formatv("{0}", value).str());
  }

  std::string markup;
};

/// As `formatv`. Every value that is not `Html` itself is escaped, for an
/// element's content or a quoted attribute.
template <typename... Values>
Html html(llvm::StringLiteral format, const Values &...values) {
  Html result;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): a literal.
  result.markup = llvm::formatv(format.data(), Html::show(values)...);
  return result;
}

/// Such as "12,345".
std::string grouped(uint64_t number);
/// `text` cut to `most` bytes, with an ellipsis if it was longer.
std::string clipped(llvm::StringRef text, size_t most);

/// A pill for a verdict, a kind of failure, or the result of a case.
Html badge(llvm::StringRef word);
/// A large number over its label.
Html count(uint64_t number, llvm::StringRef label, llvm::StringRef tone = "");
/// A drawing of the given size, under a heading and above a caption.
Html figure(llvm::StringRef title, double width, double height,
            const Html &shapes, const Html &caption);

/// A whole page. It has no script, and its policy lets it load nothing.
std::string page(llvm::StringRef title, llvm::StringRef subtitle,
                 const Html &body);

} // namespace memproof::fuzz
