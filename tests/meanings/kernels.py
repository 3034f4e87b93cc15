"""One small kernel for each op, or for each form of it that is lowered in its own way."""

import string

KERNELS = {}


def add(name, signature, *lines):
    """The arguments are %a, %b and so on. The last of `lines` gives the results."""
    arguments, results = (side.split(";") if side.strip() else [] for side in signature.split("=>"))
    names = ", ".join(f"%r#{index}" for index in range(len(results)))
    body = [*lines[:-1], f"%r:{len(results)} = {lines[-1]}" if results else lines[-1]]
    typed = ", ".join(f"%{letter}: {own}" for letter, own in zip(string.ascii_lowercase, arguments))
    assert name not in KERNELS, name
    KERNELS[name] = "\n".join(
        [
            f'func.func @"{name}"({typed}) -> ({", ".join(results)}) {{',
            *body,
            f"return {names} : {', '.join(results)}" if results else "return",
            "}",
        ]
    )


def one(signature, line, form=""):
    """A kernel of one op, which names it."""
    add(f"{line.split()[0]} {form}".strip(), signature, line)


def also_narrow(signature, line):
    """For a lowering that is wrong for a huge %a, which would hide any other difference."""
    one(signature, line)
    add(
        f"{line.split()[0]} narrow",
        signature.replace("index", "i16", 1),
        "%n = arith.index_cast %a : i16 to index",
        line.replace("%a", "%n"),
    )


def scalars(dialect, names, own, count, results=None, suffix=None):
    for name in names.split():
        operands = ", ".join(f"%{letter}" for letter in string.ascii_lowercase[:count])
        one(
            f"{';'.join([own] * count)} => {results or own}",
            f"{dialect}.{name} {operands}{f' : {own}' if suffix is None else suffix}",
        )


def add_arithmetic():
    scalars(
        "arith",
        "addi andi divsi divui maxsi maxui minsi minui muli "
        "ori remsi remui shli shrsi shrui subi xori",
        "i8",
        2,
    )
    scalars("arith", "ceildivsi ceildivui floordivsi", "i4", 2)
    scalars("arith", "addf divf maximumf maxnumf minimumf minnumf mulf remf subf", "f32", 2)
    scalars("arith", "negf", "f32", 1)
    scalars("arith", "mulsi_extended mului_extended", "i8", 2, "i8; i8")
    scalars("arith", "addui_extended", "i8", 2, "i8; i1", " : i8, i1")
    for name, before, after in [
        ("bitcast", "f32", "i32"),
        ("extf", "f16", "f32"),
        ("truncf", "f32", "bf16"),
        ("extsi", "i8", "i32"),
        ("extui", "i8", "i32"),
        ("trunci", "i32", "i8"),
        ("fptosi", "f16", "i8"),
        ("fptoui", "f16", "i8"),
        ("sitofp", "i8", "f32"),
        ("uitofp", "i8", "f32"),
        ("index_cast", "i8", "index"),
        ("index_castui", "i8", "index"),
    ]:
        one(f"{before} => {after}", f"arith.{name} %a : {before} to {after}")
    for name in ["addi", "subi", "muli", "shli"]:
        one("i8; i8 => i8", f"arith.{name} %a, %b overflow<nsw, nuw> : i8", "flags")
    for predicate in "eq ne slt sle sgt sge ult ule ugt uge".split():
        one("i8; i8 => i1", f"arith.cmpi {predicate}, %a, %b : i8", predicate)
        one("index; index => i1", f"index.cmp {predicate}(%a, %b)", predicate)
    for predicate in "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split():
        one("f32; f32 => i1", f"arith.cmpf {predicate}, %a, %b : f32", predicate)
    one("i1; f32; f32 => f32", "arith.select %a, %b, %c : f32")
    one("=> vector<2x2xindex>", "arith.constant dense<[[1, 2], [3, -4]]> : vector<2x2xindex>")
    one(
        "vector<2x3xf32> => vector<2x3xf32>",
        "arith.addf %a, %a fastmath<nnan> : vector<2x3xf32>",
        "rows",
    )

    scalars(
        "index",
        "add and divs divu maxs maxu mins minu mul or rems remu shl shrs shru sub xor",
        "index",
        2,
        suffix="",
    )
    # The solver cannot compare two ways to divide numbers of 64 bits, so these have 4.
    for name, cast in [("ceildivs", "casts"), ("floordivs", "casts"), ("ceildivu", "castu")]:
        add(
            f"index.{name}",
            "i4; i4 => index",
            f"%x = index.{cast} %a : i4 to index",
            f"%y = index.{cast} %b : i4 to index",
            f"index.{name} %x, %y",
        )
    one("=> index", "index.constant -3")
    one("=> i1", "index.bool.constant true")
    one("=> index", "index.sizeof")

    scalars(
        "math",
        "absf acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor "
        "log log10 log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc",
        "f32",
        1,
    )
    scalars("math", "atan2 copysign powf", "f32", 2)
    scalars("math", "fma", "f32", 3)
    scalars("math", "sincos", "f32", 1, "f32; f32")
    scalars("math", "isfinite isnan", "f32", 1, "i1")
    scalars("math", "absi ctlz ctpop cttz", "i8", 1)
    scalars("math", "ipowi", "i4", 2)
    one("f32; i32 => f32", "math.fpowi %a, %b : f32, i32")
    one("f32; f32; f32 => f32", "math.clampf %a to [%b, %c] : f32")
    add("ub.poison", "i1; i8 => i8", "%p = ub.poison : i8", "arith.select %a, %b, %p : i8")


ROW, GRID, OPEN = "memref<8xi32>", "memref<4x4xi32>", "memref<?x?xi32>"
COUNTS = [f"%c{number} = arith.constant {number} : index" for number in range(5)]


def add_control():
    store = f"memref.store %b, %a[%i] : {ROW}"
    add(
        "scf.for",
        f"{ROW}; i32; index => index",
        *COUNTS,
        "scf.for %i = %c1 to %c step %c2 iter_args(%s = %c0) -> index {"
        + store
        + " scf.yield %i : index }",
    )
    add(
        "scf.for unsigned",
        "i8; i8 => i8",
        "%one = arith.constant 1 : i8",
        "scf.for unsigned %i = %a to %b step %one iter_args(%s = %one) -> i8 : i8 { scf.yield "
        "%i : i8 }",
    )
    one("i1; i8; i8 => i8", "scf.if %a -> i8 { scf.yield %b : i8 } else { scf.yield %c : i8 }")
    add(
        "scf.while",
        "i4 => i4",
        "%one = arith.constant 1 : i4",
        "scf.while (%x = %a) : (i4) -> i4 { %go = arith.cmpi ugt, %x, %one : i4 "
        "scf.condition(%go) %x : i4 } "
        "do { ^bb0(%y: i4): %z = arith.shrui %y, %one : i4 scf.yield %z : i4 }",
    )
    also_narrow(
        "index; i8; i8 => i8",
        "scf.index_switch %a -> i8 case 2 { scf.yield %b : i8 } default { scf.yield %c : i8 }",
    )
    one("i8 => i8", "scf.execute_region -> i8 { scf.yield %a : i8 }")
    add("scf.forall", f"{ROW}; i32 =>", "scf.forall (%i) in (3) {" + store + "}")
    add(
        "scf.parallel",
        f"{ROW}; i32 => i32",
        *COUNTS,
        "scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%b) -> i32 { %x = memref.load "
        f"%a[%i] : {ROW} "
        "scf.reduce(%x : i32) { ^bb0(%p: i32, %q: i32): %s = arith.addi %p, %q : i32 "
        "scf.reduce.return %s : i32 } }",
    )
    add(
        "cf.switch",
        "i8; i1 => i8",
        "cf.switch %a : i8, [default: ^x, 3: ^z(%a : i8)]",
        "^x: cf.cond_br %b, ^y, ^dead",
        "^dead: ub.unreachable",
        "^y: %n = arith.muli %a, %a : i8 cf.br ^z(%n : i8)",
        "^z(%v: i8):",
        "arith.addi %v, %a : i8",
    )
    one("i1 =>", 'cf.assert %a, "no"')
    KERNELS["func.call"] = """func.func private @outside(memref<?xi32>, index) -> (i32, f32)
        func.func private @inside(%a: memref<?xi32>) -> memref<?xi32> {
          return %a : memref<?xi32> }
        func.func @"func.call"(%a: memref<?xi32>, %b: index) -> i32 {
          %m = func.call @inside(%a) : (memref<?xi32>) -> memref<?xi32>
          %r:2 = func.call @outside(%m, %b) : (memref<?xi32>, index) -> (i32, f32)
          return %r#0 : i32 }"""

    narrow = ["%x = arith.index_cast %a : i8 to index", "%y = arith.index_cast %b : i8 to index"]
    for name, expression in [
        ("sum", "d0 * 3 - d1"),
        ("mod", "d0 mod 3"),
        ("floordiv", "d0 floordiv 3"),
        ("ceildiv", "d0 ceildiv 3"),
    ]:
        add(
            f"affine.apply {name}",
            "i8; i8 => index",
            *narrow,
            f"affine.apply affine_map<(d0, d1) -> ({expression})>(%x, %y)",
        )
    for name in ["min", "max"]:
        one("index => index", f"affine.{name} affine_map<(d0) -> (d0, 4)>(%a)")
    add(
        "affine.delinearize_index",
        "i8; i8 => index; index",
        *narrow,
        "affine.delinearize_index %x into (3) : index, index",
    )
    one("index; index => index", "affine.linearize_index [%a, %b] by (4, 8) : index")
    store = f"affine.store %b, %a[%i + 1] : {ROW}"
    one(f"{ROW}; i32 =>", "affine.for %i = 0 to 5 step 2 {" + store + "}")
    one(f"{ROW}; i32 =>", "affine.parallel (%i) = (0) to (5) step (2) {" + store + "}")
    one(
        "index; i8; i8 => i8",
        "affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%a) -> i8 "
        "{ affine.yield %b : i8 } else { affine.yield %c : i8 }",
    )
    one(f"{GRID}; index => i32", f"affine.load %a[%b, 3 - %b] : {GRID}")
    one(f"{ROW}; index =>", f"affine.prefetch %a[%b], read, locality<1>, data : {ROW}")
    one(f"{ROW}; index => vector<2xi32>", f"affine.vector_load %a[%b] : {ROW}, vector<2xi32>")
    one(f"{ROW}; index; vector<2xi32> =>", f"affine.vector_store %c, %a[%b] : {ROW}, vector<2xi32>")


def add_memory():
    strided = "memref<2x2xi32, strided<[?, 1], offset: ?>>"
    for form, own in [
        ("", OPEN),
        ("rows", "memref<2x2xi32, strided<[8, 2], offset: ?>>"),
        ("strides", "memref<2xi32, strided<[?]>>"),
    ]:
        at = "%b" if form == "strides" else "%b, %c"
        one(f"{own}; index; index => i32", f"memref.load %a[{at}] : {own}", form)
    one(f"{OPEN}; index; index; i32 =>", f"memref.store %d, %a[%b, %c] : {OPEN}")
    for form, attributes in [("", ""), ("aligned", "{alignment = 64}")]:
        add(
            f"memref.alloc {form}".strip(),
            f"{ROW} => {ROW}",
            f"%m = memref.alloc() {attributes} : {ROW}",
            f"memref.copy %a, %m : {ROW} to {ROW}",
            f"memref.cast %m : {ROW} to {ROW}",
        )
    add(
        "memref.alloca",
        "i32; index => i32",
        f"%m = memref.alloca() : {ROW}",
        f"memref.store %a, %m[%b] : {ROW}",
        f"memref.load %m[%b] : {ROW}",
    )
    one(
        "i32; index => i32",
        f"memref.alloca_scope -> i32 {{ %m = memref.alloca() : {ROW} "
        f"memref.store %a, %m[%b] : {ROW} %x = memref.load %m[%b] : {ROW} "
        "memref.alloca_scope.return %x : i32 }",
    )
    one(f"{ROW} =>", f"memref.dealloc %a : {ROW}")
    one(f"{ROW} => memref<12xi32>", f"memref.realloc %a : {ROW} to memref<12xi32>")
    one(f"{GRID}; {GRID} =>", f"memref.copy %a, %b : {GRID} to {GRID}")
    one(
        f"{strided}; memref<2x2xi32> =>",
        f"memref.copy %a, %b : {strided} to memref<2x2xi32>",
        "strided",
    )
    one(
        f"{ROW} => memref<?xi32, strided<[?], offset: ?>>",
        f"memref.cast %a : {ROW} to memref<?xi32, strided<[?], offset: ?>>",
    )
    one(f"{ROW} => memref<8xi32, 1>", f"memref.memory_space_cast %a : {ROW} to memref<8xi32, 1>")
    window = "memref<2x2xi32, strided<[4, 2], offset: ?>>"
    one(
        f"{GRID}; index => {window}", f"memref.subview %a[%b, 1] [2, 2] [1, 2] : {GRID} to {window}"
    )
    one(
        f"{GRID} => memref<16xi32>",
        f"memref.collapse_shape %a [[0, 1]] : {GRID} into memref<16xi32>",
    )
    one(
        f"{ROW} => memref<2x4xi32>",
        f"memref.expand_shape %a [[0, 1]] output_shape [2, 4] : {ROW} into memref<2x4xi32>",
    )
    turned = "memref<4x2xi32, strided<[1, 4]>>"
    one(
        f"memref<2x4xi32> => {turned}",
        f"memref.transpose %a (i, j) -> (j, i) : memref<2x4xi32> to {turned}",
    )
    one(
        f"{GRID}; index => {window}",
        "memref.reinterpret_cast %a to offset: [%b], sizes: [2, 2], strides: [4, 2] : "
        f"{GRID} to {window}",
    )
    one(
        f"{ROW}; memref<2xindex> => {OPEN}",
        f"memref.reshape %a(%b) : ({ROW}, memref<2xindex>) -> {OPEN}",
    )
    one(
        "memref<16xi8>; index => memref<2xi16>",
        "memref.view %a[%b][] : memref<16xi8> to memref<2xi16>",
    )
    one(
        f"{strided} => memref<i32>; index; index; index; index; index",
        "memref.extract_strided_metadata %a : "
        f"{strided} -> memref<i32>, index, index, index, index, index",
    )
    add(
        "memref.extract_aligned_pointer_as_index",
        f"{ROW}; {ROW} => i1",
        *(
            f"%p{name} = memref.extract_aligned_pointer_as_index %{name} : {ROW} -> index"
            for name in "ab"
        ),
        "arith.cmpi eq, %pa, %pb : index",
    )
    one(f"{OPEN}; index => index", f"memref.dim %a, %b : {OPEN}")
    one(f"{OPEN} => index", f"memref.rank %a : {OPEN}")
    one(f"{ROW}; index =>", f"memref.prefetch %a[%b], write, locality<0>, data : {ROW}")
    one(f"{ROW} => {ROW}", f"memref.assume_alignment %a, 16 : {ROW}")
    for own, kinds in [
        ("i32", "addi andi assign maxs maxu mins minu ori xori"),
        ("f32", "addf maximumf maxnumf minimumf minnumf"),
    ]:
        for kind in kinds.split():
            one(
                f"memref<{own}>; {own} => {own}",
                f"memref.atomic_rmw {kind} %b, %a[] : ({own}, memref<{own}>) -> {own}",
                kind,
            )
    one(
        f"{ROW}; index => i32",
        f"memref.generic_atomic_rmw %a[%b] : {ROW} "
        "{ ^bb0(%x: i32): %y = arith.muli %x, %x : i32 memref.atomic_yield %y : i32 }",
    )
    add(
        "memref.get_global",
        "index =>",
        "%t = memref.get_global @table : memref<2xindex>",
        "%s = memref.get_global @state : memref<index>",
        "%x = memref.load %t[%a] : memref<2xindex>",
        "memref.store %x, %s[] : memref<index>",
    )
    KERNELS["memref.get_global"] += """
        memref.global "private" constant @table : memref<2xindex> = dense<[3, 5]>
        memref.global @state : memref<index> = dense<1>"""
    one(f"{ROW} => {ROW}", f"bufferization.clone %a : {ROW} to {ROW}")
    one(f"{ROW}; i1 =>", f"bufferization.dealloc (%a : {ROW}) if (%b)")


def add_vectors():
    row, grid, mask = "vector<4xi32>", "vector<2x4xi32>", "vector<4xi1>"
    one(f"{row} => vector<8xi16>", f"vector.bitcast %a : {row} to vector<8xi16>")
    one(f"{row} => {grid}", f"vector.broadcast %a : {row} to {grid}")
    one("=> vector<2x4xi1>", "vector.constant_mask [1, 3] : vector<2x4xi1>")
    also_narrow(f"index => {mask}", f"vector.create_mask %a : {mask}")
    one(
        f"{row} => vector<2xi32>; vector<2xi32>", f"vector.deinterleave %a : {row} -> vector<2xi32>"
    )
    one(f"{row}; {row} => vector<8xi32>", f"vector.interleave %a, %b : {row} -> vector<8xi32>")
    one(f"{grid}; index => i32", f"vector.extract %a[1, %b] : i32 from {grid}")
    one(f"{grid}; index; i32 => {grid}", f"vector.insert %c, %a[1, %b] : i32 into {grid}")
    one(
        f"{grid} => vector<1x2xi32>",
        "vector.extract_strided_slice %a {offsets = [1, 1], sizes = [1, 2], "
        f"strides = [1, 1]}} : {grid} to vector<1x2xi32>",
    )
    one(
        f"vector<2xi32>; {grid} => {grid}",
        f"vector.insert_strided_slice %a, %b {{offsets = [1, 1], strides = [1]}} "
        f": vector<2xi32> into {grid}",
    )
    one("i32; i32 => vector<2x1xi32>", "vector.from_elements %a, %b : vector<2x1xi32>")
    one("vector<2xi32> => i32; i32", "vector.to_elements %a : vector<2xi32>")
    one(f"{grid} => vector<4x2xi32>", f"vector.shape_cast %a : {grid} to vector<4x2xi32>")
    one(f"{grid} => vector<4x2xi32>", f"vector.transpose %a, [1, 0] : {grid} to vector<4x2xi32>")
    one(f"{row}; {row} => vector<3xi32>", f"vector.shuffle %a, %b [5, -1, 2] : {row}, {row}")
    one("=> vector<4xindex>", "vector.step : vector<4xindex>")
    one("vector<2xf32> => vector<2xf32>", "vector.fma %a, %a, %a : vector<2xf32>")
    one(
        f"vector<2xi32>; {row}; {grid} => {grid}",
        f"vector.outerproduct %a, %b, %c : vector<2xi32>, {row}",
    )
    one(
        f"{grid}; {row}; vector<2xi32> => vector<2xi32>",
        "vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, "
        "affine_map<(i, k) -> (k)>, "
        'affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} '
        f"%a, %b, %c : {grid}, {row} into vector<2xi32>",
    )
    one(f"{grid}; {row} => {row}", f"vector.multi_reduction <add>, %a, %b [0] : {grid} to {row}")
    for own, kinds in [
        ("i8", "add mul and or xor minsi minui maxsi maxui"),
        ("f32", "add mul minnumf maxnumf minimumf maximumf"),
    ]:
        for kind in kinds.split():
            reduction = f"vector.reduction <{kind}>, %a, %b : vector<2x{own}> into {own}"
            one(f"vector<2x{own}>; {own} => {own}", reduction, f"{kind} {own}")
            one(
                f"vector<2x{own}>; {own}; vector<2xi1> => {own}",
                f"vector.mask %c {{ {reduction} }} : vector<2xi1> -> {own}",
                f"{kind} {own}",
            )
    one(
        "i8; index; vector<2xf32> =>",
        "vector.print %a : i8 vector.print %b : index "
        'vector.print %c : vector<2xf32> vector.print str "end"',
    )

    at = f"{GRID}; index; {mask}; {row}"
    one(f"{at} => {row}", f"vector.load %a[%b, %b] : {GRID}, {row}")
    one(f"{at} =>", f"vector.store %d, %a[%b, %b] : {GRID}, {row}")
    for load, store in [("maskedload", "maskedstore"), ("expandload", "compressstore")]:
        one(
            f"{at} => {row}", f"vector.{load} %a[%b, %b], %c, %d : {GRID}, {mask}, {row} into {row}"
        )
        one(f"{at} =>", f"vector.{store} %a[%b, %b], %c, %d : {GRID}, {mask}, {row}")
    types = f"{ROW}, vector<4xi8>, {mask}, {row}"
    one(
        f"{types.replace(',', ';')}; index => {row}",
        f"vector.gather %a[%e][%b], %c, %d : {types} into {row}",
    )
    one(f"{types.replace(',', ';')}; index =>", f"vector.scatter %a[%e][%b], %c, %d : {types}")
    also_narrow(
        f"index; {GRID}; i32 => {grid}", f"vector.transfer_read %b[%a, %a], %c : {GRID}, {grid}"
    )
    also_narrow(
        f"index; {GRID}; {grid}; vector<2x4xi1> =>",
        f"vector.transfer_write %c, %b[%a, %a], %d : {grid}, {GRID}",
    )
    add(
        "vector.type_cast",
        f"{row} => i32",
        *COUNTS,
        "%m = memref.alloca() {alignment = 16} : memref<4xi32>",
        f"%v = vector.type_cast %m : memref<4xi32> to memref<{row}>",
        f"memref.store %a, %v[] : memref<{row}>",
        "memref.load %m[%c2] : memref<4xi32>",
    )


def add_tensors():
    row, grid, part = "tensor<8xi32>", "tensor<4x4xi32>", "tensor<2x2xi32>"
    one(f"{row} => tensor<?xi32>", f"tensor.cast %a : {row} to tensor<?xi32>")
    one(
        f"{grid} => tensor<16xi32>",
        f"tensor.collapse_shape %a [[0, 1]] : {grid} into tensor<16xi32>",
    )
    one(
        f"{row} => tensor<2x4xi32>",
        f"tensor.expand_shape %a [[0, 1]] output_shape [2, 4] : {row} into tensor<2x4xi32>",
    )
    one(
        f"{part}; {part} => tensor<2x4xi32>",
        f"tensor.concat dim(1) %a, %b : ({part}, {part}) -> tensor<2x4xi32>",
    )
    one("tensor<?x?xi32>; index => index", "tensor.dim %a, %b : tensor<?x?xi32>")
    one(f"{grid} => index", f"tensor.rank %a : {grid}")
    one(f"{row}; index => i32", f"tensor.extract %a[%b] : {row}")
    one(f"{row}; index; i32 => {row}", f"tensor.insert %c into %a[%b] : {row}")
    one(
        f"{grid}; index => {part}",
        f"tensor.extract_slice %a[%b, 1] [2, 2] [1, 2] : {grid} to {part}",
    )
    one(
        f"{grid}; index; {part} => {grid}",
        f"tensor.insert_slice %c into %a[%b, 1] [2, 2] [1, 2] : {part} into {grid}",
    )
    one("i32; i32 => tensor<2xi32>", "tensor.from_elements %a, %b : tensor<2xi32>")
    one(f"i32 => {part}", f"tensor.splat %a : {part}")
    one(
        "=> tensor<3xindex>",
        "tensor.generate { ^bb0(%i: index): tensor.yield %i : index } : tensor<3xindex>",
    )
    one(
        f"{part}; i32 => {grid}",
        "tensor.pad %a low[1, 0] high[1, 2] "
        f"{{ ^bb0(%i: index, %j: index): tensor.yield %b : i32 }} : {part} to {grid}",
    )
    one(
        f"{row}; tensor<2xindex> => tensor<?x?xi32>",
        f"tensor.reshape %a(%b) : ({row}, tensor<2xindex>) -> tensor<?x?xi32>",
    )
    add(
        "tensor.empty",
        f"i32 => {part}",
        f"%e = tensor.empty() : {part}",
        f"linalg.fill ins(%a : i32) outs(%e : {part}) -> {part}",
    )
    add(
        "tensor.parallel_insert_slice",
        f"{row}; tensor<2xi32> => {row}",
        f"scf.forall (%i) in (2) shared_outs(%o = %a) -> {row} {{ scf.forall.in_parallel {{ "
        f"tensor.parallel_insert_slice %b into %o[%i] [2] [2] : tensor<2xi32> into {row} }} }}",
    )
    one(f"{row} => {row}", f"bufferization.alloc_tensor() copy(%a) : {row}")
    one(
        f"{row}; {ROW} =>",
        f"bufferization.materialize_in_destination %a in writable %b : ({row}, {ROW}) -> ()",
    )
    add(
        "bufferization.to_tensor",
        f"{ROW}; index => i32",
        f"%t = bufferization.to_tensor %a restrict : {ROW} to {row}",
        f"tensor.extract %t[%b] : {row}",
    )
    add(
        "bufferization.to_buffer",
        f"{row}; index => i32",
        f"%m = bufferization.to_buffer %a read_only : {row} to {ROW}",
        f"memref.load %m[%b] : {ROW}",
    )


def structured(name, shapes, element="f32", before="", after="", zero_points=False):
    """`shapes` are those of the inputs, and then that of the output."""
    *inputs, output = [f"memref<{shape}x{element}>".replace("<0x", "<") for shape in shapes.split()]
    if zero_points:
        inputs = [own.replace(element, "i8") for own in inputs] + ["i32", "i32"]
    names = [f"%{letter}" for letter in string.ascii_lowercase[: len(inputs) + 1]]
    one(
        f"{';'.join([*inputs, output])} =>",
        f"linalg.{name} {before} ins({', '.join(names[:-1])} : {', '.join(inputs)}) "
        f"outs({names[-1]} : {output}) {after}",
    )


def add_windows():
    """Convolutions and poolings. The letters of their names say how their operands are laid out."""

    def shape(letters, **sizes):
        return "x".join(str(sizes.get(letter, 2)) for letter in letters)

    def add_window(name, image, window, output, **options):
        rank = sum(letter in "dhw" for letter in image)
        steps = ", ".join(
            f"{kind} = dense<{steps[-rank:]}> : tensor<{rank}xi64>"
            for kind, steps in [("strides", [1, 1, 2]), ("dilations", [1, 2, 1])]
        )
        structured(
            name,
            f"{shape(image, n=1, d=2, h=3, w=5)} {shape(window, w=3)} "
            f"{shape(output, n=1, d=1, h=1)}",
            before=f"{{{steps}}}",
            **options,
        )

    for name in """
        conv_1d_ncw_fcw conv_1d_nwc_wcf conv_2d_nchw_fchw conv_2d_nchw_fchw_q conv_2d_ngchw_fgchw
        conv_2d_ngchw_gfchw conv_2d_ngchw_gfchw_q conv_2d_nhwc_fhwc conv_2d_nhwc_fhwc_q
        conv_2d_nhwc_hwcf conv_2d_nhwc_hwcf_q conv_2d_nhwgc_gfhwc conv_2d_nhwgc_gfhwc_q
        conv_3d_ncdhw_fcdhw conv_3d_ndhwc_dhwcf conv_3d_ndhwc_dhwcf_q depthwise_conv_1d_ncw_cw
        depthwise_conv_1d_nwc_wc depthwise_conv_1d_nwc_wcm depthwise_conv_2d_nchw_chw
        depthwise_conv_2d_nhwc_hwc depthwise_conv_2d_nhwc_hwc_q depthwise_conv_2d_nhwc_hwcm
        depthwise_conv_2d_nhwc_hwcm_q depthwise_conv_3d_ncdhw_cdhw depthwise_conv_3d_ndhwc_dhwc
        depthwise_conv_3d_ndhwc_dhwcm
    """.split():
        image, window = name.removesuffix("_q").split("_")[-2:]
        add_window(
            name,
            image,
            window,
            image + "m" * ("m" in window),
            **({"element": "i32", "zero_points": True} if name.endswith("_q") else {}),
        )
    for name in """
        nchw_max nchw_sum ncw_max ncw_sum ndhwc_max ndhwc_min ndhwc_sum nhwc_max nhwc_max_unsigned
        nhwc_min nhwc_min_unsigned nhwc_sum nwc_max nwc_max_unsigned nwc_min nwc_min_unsigned
        nwc_sum
    """.split():
        image = name.split("_")[0]
        add_window(
            f"pooling_{name}", image, image.replace("n", "").replace("c", ""), image, element="i32"
        )
    for name, shapes in [("1d", "4 3 2"), ("2d", "3x4 2x3 2x2"), ("3d", "2x3x4 1x2x3 2x2x2")]:
        structured(f"conv_{name}", shapes)


def add_structured():
    for (
        name
    ) in "abs ceil copy erf exp floor log negf reciprocal round rsqrt sqrt square tanh".split():
        structured(name, "2 2")
    for name in "add div max min mul powf sub".split():
        structured(name, "2 2 2")
    structured("div_unsigned", "2 2 2", "i8")
    structured("elementwise", "2 2 2", before="kind=#linalg.elementwise_kind<sub>")
    for name, shapes in [
        ("dot", "3 3 0"),
        ("matvec", "2x3 3 2"),
        ("vecmat", "3 3x2 2"),
        ("matmul", "2x3 3x4 2x4"),
        ("batch_matvec", "2x1x3 2x3 2x1"),
        ("batch_vecmat", "2x3 2x3x1 2x1"),
        ("batch_matmul", "2x1x3 2x3x2 2x1x2"),
        ("batch_reduce_matmul", "2x1x3 2x3x2 1x2"),
        ("mmt4d", "1x2x2x3 2x2x1x3 1x2x2x1"),
        ("batch_mmt4d", "2x1x2x2x3 2x2x2x1x3 2x1x2x2x1"),
    ]:
        structured(name, shapes)
    structured("quantized_matmul", "2x3 3x2 2x2", "i32", zero_points=True)
    structured("quantized_batch_matmul", "2x1x3 2x3x2 2x1x2", "i32", zero_points=True)
    maps = "affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>"
    structured("contract", "3x2 3 2", before=f"indexing_maps = [{maps}]")
    structured(
        "generic",
        "3x2 3 2",
        "index",
        f'{{indexing_maps = [{maps}], iterator_types = ["parallel", "reduction"]}}',
        "{ ^bb0(%x: index, %y: index, %z: index): %k = linalg.index 1 : index "
        "%p = arith.subi %x, %k : index %q = arith.xori %y, %z : index "
        "%s = arith.addi %p, %q : index linalg.yield %s : index }",
    )
    structured("map", "2 2 2", before="{ arith.subf }")
    structured("reduce", "2x3 2", before="{ arith.addf }", after="dimensions = [1]")
    structured("broadcast", "2 2x3", after="dimensions = [1]")
    structured("transpose", "2x3 3x2", after="permutation = [1, 0]")
    one(
        f"memref<8xi1>; {ROW}; {ROW}; {ROW} =>",
        f"linalg.select ins(%a, %b, %c : memref<8xi1>, {ROW}, {ROW}) outs(%d : {ROW})",
    )
    one(
        "f64; f64; i32; memref<2x2xf32> =>",
        "linalg.fill_rng_2d ins(%a, %b, %c : f64, f64, i32) outs(%d : memref<2x2xf32>)",
    )
    add_windows()


for group in [add_arithmetic, add_control, add_memory, add_vectors, add_tensors, add_structured]:
    group()
