// A constant mask, a splat and a part all grow with vscale.

// EXPECT: bounded

func.func @k(%v: vector<[4]xi32>) -> vector<[2]xi32> {
  %zero = arith.constant dense<0> : vector<[4]xi32>
  %all = vector.constant_mask [4] : vector<[4]xi1>
  %kept = arith.select %all, %v, %zero : vector<[4]xi1>, vector<[4]xi32>
  %high = vector.scalable.extract %kept[2] : vector<[2]xi32> from vector<[4]xi32>
  return %high : vector<[2]xi32>
}

// -----

func.func @k(%v: vector<[4]xi32>) -> vector<[2]xi32> {
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %scale = vector.vscale
  %half = arith.muli %scale, %c2 : index
  %size = arith.addi %half, %half : index
  %buffer = memref.alloca(%size) : memref<?xi32>
  vector.store %v, %buffer[%c0] : memref<?xi32>, vector<[4]xi32>
  %high = vector.load %buffer[%half] : memref<?xi32>, vector<[2]xi32>
  return %high : vector<[2]xi32>
}
