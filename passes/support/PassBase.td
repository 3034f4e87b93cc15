#ifndef MEMPROOF_PASSES_SUPPORT_PASSBASE_TD
#define MEMPROOF_PASSES_SUPPORT_PASSBASE_TD

include "mlir/Pass/PassBase.td"

// A pass that runs on any op, and treats each function under it on its own.
class Memproof_Pass<string name, list<Option> own = []> : Pass<name> {
  let options = own # [
    Option<"remarks", "remarks", "bool", "false",
           "Say what was left alone, and why">,
    Option<"printsStatistics", "statistics", "bool", "false",
           "Give each function's statistics as a remark">
  ];
}

#endif
