// The external call touches only the cells of its view, so the neighbouring
// buffer in the arena keeps its values.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func private @update(memref<4xi32>)
func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %passed = memref.alloc() : memref<4xi32>
  %kept = memref.alloc() : memref<4xi32>
  memref.copy %A, %passed : memref<4xi32> to memref<4xi32>
  memref.copy %A, %kept : memref<4xi32> to memref<4xi32>
  func.call @update(%passed) : (memref<4xi32>) -> ()
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %passed[%i] : memref<4xi32>
    %y = memref.load %kept[%i] : memref<4xi32>
    %d = arith.subi %x, %y : i32
    memref.store %d, %B[%i] : memref<4xi32>
  }
  memref.dealloc %passed : memref<4xi32>
  memref.dealloc %kept : memref<4xi32>
  return
}

// -----

func.func private @update(memref<4xi32>)
func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %arena = memref.alloc() {alignment = 64 : i64} : memref<32xi8>
  %passed = memref.view %arena[%c0][] : memref<32xi8> to memref<4xi32>
  %kept = memref.view %arena[%c16][] : memref<32xi8> to memref<4xi32>
  memref.copy %A, %passed : memref<4xi32> to memref<4xi32>
  memref.copy %A, %kept : memref<4xi32> to memref<4xi32>
  func.call @update(%passed) : (memref<4xi32>) -> ()
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %passed[%i] : memref<4xi32>
    %y = memref.load %kept[%i] : memref<4xi32>
    %d = arith.subi %x, %y : i32
    memref.store %d, %B[%i] : memref<4xi32>
  }
  memref.dealloc %arena : memref<32xi8>
  return
}
