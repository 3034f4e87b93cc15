// Both arms of the branch hand on the carried tile, so the paths to a lane double with each trip.

// EXPECT: proved

"tt.func"() <{function_type = (!tt.ptr<i32>, i32) -> (), sym_name = "kernel", sym_visibility = "public"}> ({
^bb0(%out: !tt.ptr<i32>, %n: i32):
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c48 = arith.constant 48 : i32
  %lanes = "tt.make_range"() <{end = 4 : i32, start = 0 : i32}> : () -> tensor<4xi32>
  %last = scf.for %i = %c0 to %c48 step %c1 iter_args(%tile = %lanes) -> tensor<4xi32> : i32 {
    %is = arith.cmpi slt, %i, %n : i32
    %next = scf.if %is -> tensor<4xi32> {
      %sum = arith.addi %tile, %lanes : tensor<4xi32>
      scf.yield %sum : tensor<4xi32>
    } else {
      scf.yield %tile : tensor<4xi32>
    }
    scf.yield %next : tensor<4xi32>
  }
  %base = "tt.splat"(%out) : (!tt.ptr<i32>) -> tensor<4x!tt.ptr<i32>>
  %at = "tt.addptr"(%base, %lanes) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> tensor<4x!tt.ptr<i32>>
  "tt.store"(%at, %last) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> ()
  "tt.return"() : () -> ()
}) : () -> ()
// -----
"tt.func"() <{function_type = (!tt.ptr<i32>, i32) -> (), sym_name = "kernel", sym_visibility = "public"}> ({
^bb0(%out: !tt.ptr<i32>, %n: i32):
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c48 = arith.constant 48 : i32
  %lanes = "tt.make_range"() <{end = 4 : i32, start = 0 : i32}> : () -> tensor<4xi32>
  %last = scf.for %i = %c0 to %c48 step %c1 iter_args(%tile = %lanes) -> tensor<4xi32> : i32 {
    %is = arith.cmpi slt, %i, %n : i32
    %next = scf.if %is -> tensor<4xi32> {
      %sum = arith.addi %lanes, %tile : tensor<4xi32>
      scf.yield %sum : tensor<4xi32>
    } else {
      scf.yield %tile : tensor<4xi32>
    }
    scf.yield %next : tensor<4xi32>
  }
  %base = "tt.splat"(%out) : (!tt.ptr<i32>) -> tensor<4x!tt.ptr<i32>>
  %at = "tt.addptr"(%base, %lanes) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> tensor<4x!tt.ptr<i32>>
  "tt.store"(%at, %last) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> ()
  "tt.return"() : () -> ()
}) : () -> ()
