// A quotient and a remainder by zero need not be equal.

// EXPECT: refuted (value) with --alias=none

"builtin.module"() ({
  "tt.func"() <{function_type = (!tt.ptr<i32>, !tt.ptr<i32>, !tt.ptr<i32>, i32, i32) -> (), sym_name = "w_div_two", sym_visibility = "public"}> ({
  ^bb0(%x: !tt.ptr<i32>, %y: !tt.ptr<i32>, %z: !tt.ptr<i32>, %n: i32, %m: i32):
    %0 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    %a = "arith.cmpi"(%m, %0) <{predicate = 0 : i64}> : (i32, i32) -> i1
    %a_0 = "arith.divsi"(%n, %m) : (i32, i32) -> i32
    %a_1 = "arith.remsi"(%n, %m) : (i32, i32) -> i32
    %a_2 = "arith.subi"(%a_0, %a_1) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %a_3 = "arith.select"(%a, %0, %a_2) : (i1, i32, i32) -> i32
    "tt.store"(%y, %a_3) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32}> : (!tt.ptr<i32>, i32) -> ()
    "tt.return"() : () -> ()
  }) {noinline = false} : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "tt.func"() <{function_type = (!tt.ptr<i32>, !tt.ptr<i32>, !tt.ptr<i32>, i32, i32) -> (), sym_name = "w_div_two", sym_visibility = "public"}> ({
  ^bb0(%x: !tt.ptr<i32>, %y: !tt.ptr<i32>, %z: !tt.ptr<i32>, %n: i32, %m: i32):
    %a = "arith.divsi"(%n, %m) : (i32, i32) -> i32
    %a_0 = "arith.remsi"(%n, %m) : (i32, i32) -> i32
    %a_1 = "arith.subi"(%a, %a_0) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "tt.store"(%y, %a_1) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32}> : (!tt.ptr<i32>, i32) -> ()
    "tt.return"() : () -> ()
  }) {noinline = false} : () -> ()
}) : () -> ()
