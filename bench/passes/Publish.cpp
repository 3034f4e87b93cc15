// Tables in the docs that a program keeps up to date.
#include "bench/passes/Modes.h"

using namespace memproof;
using namespace memproof::passbench;

Table::Table(const std::vector<std::string> &headings) {
  addRow(headings);
  text += "|---|";
  for (size_t column = 1; column < headings.size(); ++column)
    text += "---:|";
  text += "\n";
}

void Table::addRow(const std::vector<std::string> &cells) {
  text += "| " + llvm::join(cells, " | ") + " |\n";
}

/// Puts `section` into `page`, and gives what stood there.
static llvm::Expected<std::string> replace(SourceFile &page,
                                           const Section &section) {
  const std::string opening = ("<!-- " + section.name + " -->\n").str();
  const size_t begin = page.text.find(opening);
  const size_t end = page.text.find("<!-- end -->", begin);
  if (end == std::string::npos)
    return makeError(page.name + " has no place for the table of " +
                     section.name);
  const size_t first = begin + opening.size();
  std::string old = page.text.substr(first, end - first);
  page.text.replace(first, old.size(), section.text);
  return old;
}

llvm::Expected<bool> passbench::publish(const std::string &path,
                                        llvm::ArrayRef<Section> sections,
                                        Action action) {
  llvm::Expected<SourceFile> page = readFile(path);
  if (!page)
    return page.takeError();
  bool isCurrent = true;
  for (const Section &section : sections) {
    llvm::Expected<std::string> old = replace(*page, section);
    if (!old)
      return old.takeError();
    if (action == Action::Print) {
      llvm::outs() << section.text << "\n";
    } else if (action == Action::Check && *old != section.text) {
      isCurrent = false;
      llvm::errs() << page->name << " says:\n"
                   << *old << "but the figures are now:\n"
                   << section.text << "--write updates it\n";
    }
  }
  if (action == Action::Write)
    if (llvm::Error error = writeFile(page->name, page->text))
      return error;
  return isCurrent;
}
