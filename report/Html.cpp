#include "report/Html.h"

#include "support/Files.h"

#include "llvm/ADT/StringSwitch.h"

using namespace memproof::fuzz;
using llvm::StringRef;

static constexpr llvm::StringLiteral kStyle = R"(
:root { color-scheme: light dark;
  --page: light-dark(#f6f7f9, #0e1116); --card: light-dark(#fff, #171b22);
  --ink: light-dark(#1c2128, #e2e7ee); --faint: light-dark(#5f6975, #97a1ad);
  --rule: light-dark(#d8dde3, #343b45); --tint: light-dark(#f1f3f6, #20262f);
  --bad: light-dark(#c2222e, #ff8b85); --bad-bg: light-dark(#ffe3e1, #4a1f22);
  --good: light-dark(#176f35, #6bd48a); --good-bg: light-dark(#dcf6e3, #17371f);
  --open: light-dark(#855a00, #e8bd54); --open-bg: light-dark(#fff2c7, #3b3012);
  --info: light-dark(#0b5fc4, #7db8ff); --info-bg: light-dark(#e0edff, #172d4a);
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
* { box-sizing: border-box; }
body { margin: 0; padding: 20px 24px 40px; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main, header { max-width: 1500px; margin: auto; }
h1 { font-size: 22px; margin: 0; } h2 { font-size: 18px; margin: 0 0 8px; }
h3, figure > b { display: block; font-size: 14px; font-weight: 600; margin: 18px 0 6px; }
p { margin: 6px 0; } a { color: var(--info); }
header p, .faint, figcaption, th { color: var(--faint); font-size: 13px; }
code, pre, .code { font-family: var(--mono); font-size: 12.5px; } h2 code { font-size: 17px; }
pre { margin: 6px 0; padding: 8px 12px; background: var(--tint); border-radius: 6px; white-space: pre-wrap; }
section { background: var(--card); border: 1px solid var(--rule); border-radius: 10px;
  padding: 16px 20px; margin-top: 16px; }
summary { cursor: pointer; margin-top: 12px; font-size: 14px; }
.lead { font-size: 16px; }
.badge { border-radius: 99px; padding: 2px 10px; font-size: 12.5px; font-weight: 600;
  white-space: nowrap; vertical-align: 2px; color: var(--tone); background: var(--wash); }
.bad { --tone: var(--bad); --wash: var(--bad-bg); } .good { --tone: var(--good); --wash: var(--good-bg); }
.open { --tone: var(--open); --wash: var(--open-bg); } .info { --tone: var(--info); --wash: var(--info-bg); }
.plain { --tone: var(--faint); --wash: var(--tint); }
.row { display: flex; flex-wrap: wrap; gap: 4px 40px; } .row > * { max-width: 100%; }
.count b { display: block; font-size: 26px; line-height: 1.2; color: var(--tone, inherit); }
table { border-collapse: collapse; width: 100%; }
.list td, .list th { text-align: left; padding: 5px 16px 5px 0; border-top: 1px solid var(--rule); }
.list th { border: 0; font-weight: 500; white-space: nowrap; } .list .number { text-align: right; white-space: nowrap; }
.code { table-layout: fixed; border: 1px solid var(--rule); margin-top: 12px; line-height: 1.55; }
.code th { text-align: left; padding: 4px 10px; background: var(--tint); font-family: system-ui, sans-serif; }
.code td { vertical-align: top; white-space: pre-wrap; padding: 0 8px; }
.code col:nth-child(odd) { width: 46px; }
.code .n { text-align: right; color: var(--faint); user-select: none; border-left: 1px solid var(--rule); padding-left: 0; }
.code .changed { background: var(--open-bg); } .code .gap { background: var(--tint); color: var(--faint); }
.code .marked { background: var(--wash); } .code .n.marked { color: var(--tone); font-weight: 700; box-shadow: inset 3px 0 var(--tone); }
.code small { display: block; color: var(--tone); font: 600 12.5px/1.5 system-ui, sans-serif; padding-bottom: 2px; }
figure { margin: 0; } figure div { overflow-x: auto; } svg { display: block; }
svg text { fill: var(--tone, var(--ink)); font: 12px var(--mono); white-space: pre; }
svg .mid { text-anchor: middle; } svg .end { text-anchor: end; } svg .strong { font-weight: 700; }
svg .small { font-size: 10.5px; fill: var(--faint); }
svg rect, svg circle { fill: var(--wash, var(--card)); stroke: var(--tone, var(--rule)); }
svg .band { stroke: none; } svg .dot { fill: var(--tone); }
svg path { fill: none; stroke: var(--tone, var(--rule)); stroke-width: 1.3; }
svg .thick { stroke-width: 2.2; } svg .dashed { stroke-dasharray: 5 4; }
)";

std::string Html::escape(StringRef text) {
  std::string escaped;
  llvm::raw_string_ostream out(escaped);
  std::string valid = memproof::validUTF8(text);
  std::ranges::replace_if(
      valid, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; },
      '?');
  llvm::printHTMLEscaped(valid, out);
  return escaped;
}

std::string memproof::fuzz::grouped(uint64_t number) {
  return llvm::formatv("{0:N}", number);
}

std::string memproof::fuzz::clipped(StringRef text, size_t most) {
  return text.size() <= most ? text.str()
                             : text.take_front(most - 1).str() + "…";
}

Html memproof::fuzz::badge(StringRef word) {
  const StringRef tone =
      llvm::StringSwitch<StringRef>(word)
          .Cases({"proved", "bounded", "pass"}, "good")
          .Cases({"unknown", "unsupported", "vacuous", "error"}, "open")
          .Default("bad");
  return html("<span class='badge {0}'>{1}</span>", tone, word);
}

Html memproof::fuzz::count(uint64_t number, StringRef label, StringRef tone) {
  return html(
      "<div class='count {0}'><b>{1}</b><span class='faint'>{2}</span></div>",
      number == 0 ? "" : tone, grouped(number), label);
}

Html memproof::fuzz::figure(StringRef title, double width, double height,
                            const Html &shapes, const Html &caption) {
  return html(
      "<figure><b>{0}</b><div><svg role='img' aria-label='{0}' width='{1}' "
      "height='{2}'>{3}</svg></div><figcaption>{4}</figcaption></figure>\n",
      title, width, height, shapes, caption);
}

std::string memproof::fuzz::page(StringRef title, StringRef subtitle,
                                 const Html &body) {
  return html(
             "<!doctype html>\n<html lang='en'><head><meta charset='utf-8'>\n"
             "<meta http-equiv='Content-Security-Policy' content=\"default-src "
             "'none'; style-src 'unsafe-inline'\">\n"
             "<meta name='viewport' content='width=device-width, "
             "initial-scale=1'>\n"
             "<title>{0}</title>\n<style>",
             title)
             .str() +
         kStyle.str() +
         html("</style></head>\n<body><header><h1>{0}</h1><p>{1}</p></header>\n"
              "<main>\n{2}</main></body></html>\n",
              title, subtitle, body)
             .str();
}
