// The launch does not wait for its data.

// EXPECT: refuted (race)

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %in[%i] : memref<4xi32>
    %y = arith.addi %x, %x : i32
    memref.store %y, %out[%i] : memref<4xi32>
  }
  return
}

// -----

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias}) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %start = gpu.wait async
  %buffer, %made = gpu.alloc async [%start] () : memref<4xi32>
  %up = gpu.memcpy async [%made] %buffer, %in : memref<4xi32>, memref<4xi32>
  %ran = gpu.launch async [%made] blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                    threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %x = memref.load %buffer[%tx] : memref<4xi32>
    %y = arith.addi %x, %x : i32
    memref.store %y, %buffer[%tx] : memref<4xi32>
    gpu.terminator
  }
  %down = gpu.memcpy async [%ran] %out, %buffer : memref<4xi32>, memref<4xi32>
  %freed = gpu.dealloc async [%down] %buffer : memref<4xi32>
  gpu.wait [%freed]
  return
}
