#include "oracle/program/Operation.h"

#include "oracle/program/Floats.h"

using namespace memproof::oracle;

unsigned memproof::oracle::arityOf(Operation operation) {
  switch (operation.op) {
  case Op::Constant:
  case Op::Variable:
  case Op::Origin:
    return 0;
  case Op::ZExt:
  case Op::SExt:
  case Op::Extract:
  case Op::FConvert:
  case Op::SIToF:
  case Op::UIToF:
  case Op::FToSI:
  case Op::FToUI:
  case Op::IsComputed:
    return 1;
  case Op::Math:
    return mathFunctions()[operation.detail].arity;
  case Op::FMulAdd:
  case Op::Ite:
  case Op::Cell:
  case Op::Branch:
  case Op::Run:
    return 3;
  default:
    return 2;
  }
}

bool memproof::oracle::isCommutative(Op op) {
  switch (op) {
  case Op::Add:
  case Op::Mul:
  case Op::UMulHigh:
  case Op::SMulHigh:
  case Op::And:
  case Op::Or:
  case Op::Xor:
  case Op::SMin:
  case Op::SMax:
  case Op::UMin:
  case Op::UMax:
  case Op::Eq:
  case Op::SAddOverflows:
  case Op::SMulOverflows:
  case Op::UMulOverflows:
  case Op::FAdd:
  case Op::FMul:
  case Op::FMulAdd:
    return true;
  default:
    return false;
  }
}

std::optional<uint64_t> memproof::oracle::identityOf(Op op, unsigned width) {
  switch (op) {
  case Op::Add:
  case Op::Or:
  case Op::Xor:
  case Op::UMax:
    return 0;
  case Op::Mul:
    return 1;
  case Op::And:
  case Op::UMin:
    return maskOf(width);
  case Op::SMax:
    return uint64_t{1} << (width - 1);
  case Op::SMin:
    return maskOf(width) >> 1;
  default:
    return std::nullopt;
  }
}
