// The scope of the atomic goes from the system to the device.

// EXPECT: unsupported with --alias=none

"builtin.module"() ({
  "tt.func"() <{function_type = (!tt.ptr<i32>, !tt.ptr<i32>, !tt.ptr<i32>, i32, i32) -> (), sym_name = "w_atom_scope", sym_visibility = "public"}> ({
  ^bb0(%x: !tt.ptr<i32>, %y: !tt.ptr<i32>, %z: !tt.ptr<i32>, %n: i32, %m: i32):
    %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %1 = "arith.constant"() <{value = true}> : () -> i1
    %2 = "tt.atomic_rmw"(%z, %0, %1) <{atomic_rmw_op = 4 : i32, scope = 3 : i32, sem = 4 : i32}> : (!tt.ptr<i32>, i32, i1) -> i32
    "tt.return"() : () -> ()
  }) {noinline = false} : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "tt.func"() <{function_type = (!tt.ptr<i32>, !tt.ptr<i32>, !tt.ptr<i32>, i32, i32) -> (), sym_name = "w_atom_scope", sym_visibility = "public"}> ({
  ^bb0(%x: !tt.ptr<i32>, %y: !tt.ptr<i32>, %z: !tt.ptr<i32>, %n: i32, %m: i32):
    %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %1 = "arith.constant"() <{value = true}> : () -> i1
    %2 = "tt.atomic_rmw"(%z, %0, %1) <{atomic_rmw_op = 4 : i32, scope = 1 : i32, sem = 4 : i32}> : (!tt.ptr<i32>, i32, i1) -> i32
    "tt.return"() : () -> ()
  }) {noinline = false} : () -> ()
}) : () -> ()
