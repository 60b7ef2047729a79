// The fused multiply-add of whole vectors. Each function only calls the portable one of `fused.c`, and then drops a
// constant. By that mark, `compiler/binary.ts` finds the call, and replaces it where the engine has an instruction.
.macro FUSED name, portable, mark
  .functype \portable (v128, v128, v128) -> (v128)
  .section .text.\name, "", @
  .hidden \name
  .globl \name
\name:
  .functype \name (v128, v128, v128) -> (v128)
  local.get 0
  local.get 1
  local.get 2
  call \portable
  i64.const \mark
  drop
  end_function
.endm

FUSED __pagecl_fused_f32, __pagecl_portable_fused_f32, 0x2d1c6a4e19b3f720
FUSED __pagecl_fused_f64, __pagecl_portable_fused_f64, 0x2d1c6a4e19b3f740
