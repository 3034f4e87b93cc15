// An argmax without a rule for ties may give either index.

// EXPECT: unknown with --alias=none

"builtin.module"() ({
  "tt.func"() <{function_type = (!tt.ptr<i32>, !tt.ptr<i32>, !tt.ptr<i32>, i32, i32) -> (), sym_name = "r_argmax_flip", sym_visibility = "public"}> ({
  ^bb0(%x: !tt.ptr<i32>, %y: !tt.ptr<i32>, %z: !tt.ptr<i32>, %n: i32, %m: i32):
    %i = "tt.make_range"() <{end = 8 : i32, start = 0 : i32}> : () -> tensor<8xi32>
    %0 = "tt.splat"(%x) : (!tt.ptr<i32>) -> tensor<8x!tt.ptr<i32>>
    %1 = "tt.addptr"(%0, %i) : (tensor<8x!tt.ptr<i32>>, tensor<8xi32>) -> tensor<8x!tt.ptr<i32>>
    %2 = "tt.load"(%1) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32, isVolatile = false, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<8x!tt.ptr<i32>>) -> tensor<8xi32>
    %3:2 = "tt.reduce"(%2, %i) <{axis = 0 : i32}> ({
    ^bb0(%arg5: i32, %arg6: i32, %arg7: i32, %arg8: i32):
      %g = "arith.cmpi"(%arg5, %arg7) <{predicate = 4 : i64}> : (i32, i32) -> i1
      %4 = "arith.select"(%g, %arg5, %arg7) : (i1, i32, i32) -> i32
      %5 = "arith.select"(%g, %arg6, %arg8) : (i1, i32, i32) -> i32
      "tt.reduce.return"(%4, %5) : (i32, i32) -> ()
    }) : (tensor<8xi32>, tensor<8xi32>) -> (i32, i32)
    "tt.store"(%y, %3#1) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32}> : (!tt.ptr<i32>, i32) -> ()
    "tt.return"() : () -> ()
  }) {noinline = false} : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "tt.func"() <{function_type = (!tt.ptr<i32>, !tt.ptr<i32>, !tt.ptr<i32>, i32, i32) -> (), sym_name = "r_argmax_flip", sym_visibility = "public"}> ({
  ^bb0(%x: !tt.ptr<i32>, %y: !tt.ptr<i32>, %z: !tt.ptr<i32>, %n: i32, %m: i32):
    %i = "arith.constant"() <{value = dense<7> : tensor<8xi32>}> : () -> tensor<8xi32>
    %i_0 = "tt.make_range"() <{end = 8 : i32, start = 0 : i32}> : () -> tensor<8xi32>
    %i_1 = "arith.subi"(%i, %i_0) <{overflowFlags = #arith.overflow<none>}> : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi32>
    %0 = "tt.splat"(%x) : (!tt.ptr<i32>) -> tensor<8x!tt.ptr<i32>>
    %1 = "tt.addptr"(%0, %i_1) : (tensor<8x!tt.ptr<i32>>, tensor<8xi32>) -> tensor<8x!tt.ptr<i32>>
    %2 = "tt.load"(%1) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32, isVolatile = false, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<8x!tt.ptr<i32>>) -> tensor<8xi32>
    %3:2 = "tt.reduce"(%2, %i_1) <{axis = 0 : i32}> ({
    ^bb0(%arg5: i32, %arg6: i32, %arg7: i32, %arg8: i32):
      %g = "arith.cmpi"(%arg5, %arg7) <{predicate = 4 : i64}> : (i32, i32) -> i1
      %4 = "arith.select"(%g, %arg5, %arg7) : (i1, i32, i32) -> i32
      %5 = "arith.select"(%g, %arg6, %arg8) : (i1, i32, i32) -> i32
      "tt.reduce.return"(%4, %5) : (i32, i32) -> ()
    }) : (tensor<8xi32>, tensor<8xi32>) -> (i32, i32)
    "tt.store"(%y, %3#1) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32}> : (!tt.ptr<i32>, i32) -> ()
    "tt.return"() : () -> ()
  }) {noinline = false} : () -> ()
}) : () -> ()
