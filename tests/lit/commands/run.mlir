// RUN: split-file %s %t && cd %t

// RUN: memproof run ab.mlir --arg 1,1 --arg 1 | FileCheck %s --check-prefix=APART
// APART:      ok
// APART-NEXT: %A = [2, 2]
// APART-NEXT: %B = [3, 3]
// APART-NEXT: global_loads 4, global_stores 4
// RUN: memproof run ab.mlir --arg 1,5 --arg 5,7 --overlap B=A+1 | FileCheck %s --check-prefix=SHIFTED
// SHIFTED:      %A = [6, 7]
// SHIFTED-NEXT: %B = [7, 17]
// RUN: memproof run ab.mlir --arg 1,1 --arg 1,1 --json | tr -d ' \n' | FileCheck %s --check-prefix=JSON
// JSON: {"args":{{\[\[}}2,2],[3,3]],"counts":{"barriers":0,{{.*}}"format":1,{{.*}}"status":"ok"}

// RUN: memproof run pick.mlir --arg 2x3:1,2,3,4,5,-6.5 --arg 1 --arg 2 | FileCheck %s --check-prefix=PICK
// RUN: python3 write-npy.py
// RUN: memproof run pick.mlir --arg rows.npy --arg 1 --arg 2 | FileCheck %s --check-prefix=PICK
// RUN: memproof run pick.mlir --arg columns.npy --arg 1 --arg 2 | FileCheck %s --check-prefix=PICK
// PICK:      result 0 = -6.5
// PICK-NEXT: %A = [1.0, 2.0, 3.0, 4.0, 5.0, -6.5]
// RUN: %exits-1 memproof run pick.mlir --arg 2x3:0 --arg 0 --arg -1 | FileCheck %s --check-prefix=OUTSIDE
// OUTSIDE:      undefined
// OUTSIDE-NEXT: pick.mlir:2:8: error: index out of bounds: index -1 in dimension 1, of size 3

// RUN: %exits-2 memproof run ab.mlir --arg 1,2,3 --arg 1 2>&1 | FileCheck %s --check-prefix=COUNT
// COUNT: --arg for %A : memref<2xi32>: it needs 2 values, but has 3
// RUN: %exits-2 memproof run ab.mlir --arg 1
// RUN: %exits-2 memproof run ab.mlir --arg 1 --arg 4294967296
// RUN: %exits-2 memproof run ab.mlir --arg rows.npy --arg 1
// RUN: %exits-2 memproof run pick.mlir --arg short.npy --arg 0 --arg 0
// RUN: %exits-2 memproof run ab.mlir --arg 1 --arg 1 --overlap B=A --alias=none

//--- ab.mlir
func.func @k(%A: memref<2xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %t1 = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  %t2 = tile.load %B[%c0] : memref<2xi32> -> tensor<2xi32>
  %t3 = arith.addi %t1, %t2 : tensor<2xi32>
  tile.store %t3, %A[%c0] : tensor<2xi32>, memref<2xi32>
  %t4 = arith.addi %t1, %t3 : tensor<2xi32>
  tile.store %t4, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
//--- pick.mlir
func.func @k(%A: memref<?x?xf32>, %i: index, %j: index) -> f32 {
  %x = memref.load %A[%i, %j] : memref<?x?xf32>
  return %x : f32
}
//--- write-npy.py
import struct

for name, order, fortran, values in [
    ("rows", "<", False, [1, 2, 3, 4, 5, -6.5]),
    ("columns", ">", True, [1, 4, 2, 5, 3, -6.5]),
    ("short", "<", False, [1, 2]),
]:
    header = str({"descr": order + "f4", "fortran_order": fortran, "shape": (2, 3)}).encode()
    with open(name + ".npy", "wb") as file:
        file.write(b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header)
        file.write(struct.pack(f"{order}{len(values)}f", *values))
