// As Triton 3.6.0 compiles it for gfx942. A counter that reaches 12 is taken to be below 8.

// EXPECT: refuted with --alias=none

"builtin.module"() ({
  "tt.func"() <{arg_attrs = [{tt.divisibility = 16 : i32, tt.pointer_range = 32 : i32}, {}], function_type = (!tt.ptr<i32>, i32) -> (), sym_name = "nest_count", sym_visibility = "public"}> ({
  ^bb0(%arg0: !tt.ptr<i32>, %arg1: i32):
    %0 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    %1 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %2 = "arith.constant"() <{value = 8 : i32}> : () -> i32
    %3 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %4 = "arith.constant"() <{value = 3 : i32}> : () -> i32
    %5 = "scf.for"(%0, %4, %3, %0) ({
    ^bb0(%arg2: i32, %arg3: i32):
      %8 = "scf.for"(%0, %1, %3, %arg3) ({
      ^bb0(%arg4: i32, %arg5: i32):
        %9 = "arith.addi"(%arg5, %3) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
        "scf.yield"(%9) : (i32) -> ()
      }) : (i32, i32, i32, i32) -> i32
      "scf.yield"(%8) : (i32) -> ()
    }) : (i32, i32, i32, i32) -> i32
    %6 = "arith.cmpi"(%5, %2) <{predicate = 2 : i64}> : (i32, i32) -> i1
    %7 = "arith.extui"(%6) : (i1) -> i32
    "tt.store"(%arg0, %7) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32}> : (!tt.ptr<i32>, i32) -> ()
    "tt.return"() : () -> ()
  }) {noinline = false} : () -> ()
}) {"ttg.num-ctas" = 1 : i32, "ttg.num-warps" = 4 : i32, ttg.target = "hip:gfx942", "ttg.threads-per-warp" = 64 : i32} : () -> ()
// -----
"builtin.module"() ({
  "tt.func"() <{arg_attrs = [{tt.divisibility = 16 : i32, tt.pointer_range = 32 : i32}, {}], function_type = (!tt.ptr<i32>, i32) -> (), sym_name = "nest_count", sym_visibility = "public"}> ({
  ^bb0(%arg0: !tt.ptr<i32>, %arg1: i32):
    %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    "tt.store"(%arg0, %0) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32}> : (!tt.ptr<i32>, i32) -> ()
    "tt.return"() : () -> ()
  }) {noinline = false} : () -> ()
}) {"ttg.num-ctas" = 1 : i32, "ttg.num-warps" = 4 : i32, ttg.target = "hip:gfx942", "ttg.threads-per-warp" = 64 : i32} : () -> ()
