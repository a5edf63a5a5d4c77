//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// SPLAT fills a vector with a byte.
#define SPLAT(c, x, y) \
	MOVL         $c, AX; \
	VMOVD        AX, x;  \
	VPBROADCASTB x, y

// func takeAVX2(rows *group, data string, st *step, members *member) uint32
//
// CX counts the records. For each, BX is where the value starts, AX becomes its size and DX its kind.
TEXT ·takeAVX2(SB), NOSPLIT, $0-44
	MOVQ    rows+0(FP), R8
	MOVQ    data_base+8(FP), SI
	MOVQ    st+24(FP), BX
	MOVQ    members+32(FP), DI
	VMOVDQU step_bytes(BX), Y8
	MOVQ    (step_lead+8)(BX), R9
	MOVQ    group_width(R8), R10
	IMULQ   $member__size, R10
	SPLAT(0x22, X9, Y9)
	SPLAT(0x5C, X10, Y10)
	SPLAT(0x1F, X11, Y11)
	SPLAT(0x2F, X12, Y12)
	SPLAT(0x39, X13, Y13)
	XORL    R11, R11
	XORL    CX, CX

record:
	MOVQ      group_at(R8)(CX*8), AX
	TESTQ     AX, AX
	JS        next
	LEAQ      (AX)(R9*1), BX
	CMPQ      BX, group_end(R8)(CX*8)
	JGE       left
	VPCMPEQB  (SI)(AX*1), Y8, Y0
	VPMOVMSKB Y0, AX
	NOTL      AX
	BZHIL     R9, AX, AX
	JNZ       left
	LEAQ      (SI)(BX*1), R12
	CMPB      (R12), $0x22
	JNE       number

	XORL AX, AX

	// A string is searched a vector at a time for a quote, a backslash or a control.
string:
	VMOVDQU   1(R12)(AX*1), Y0
	VPCMPEQB  Y0, Y9, Y1
	VPCMPEQB  Y0, Y10, Y2
	VPMINUB   Y0, Y11, Y3
	VPCMPEQB  Y0, Y3, Y3
	VPOR      Y1, Y2, Y1
	VPOR      Y1, Y3, Y1
	VPMOVMSKB Y1, DX
	TZCNTL    DX, DX
	JCS       longer
	ADDL      DX, AX
	CMPB      1(R12)(AX*1), $0x22
	JNE       left
	ADDL      $2, AX
	MOVL      $const_plain, DX

taken:
	ADDQ BX, AX
	MOVQ AX, group_at(R8)(CX*8)
	MOVQ group_first(R8)(CX*8), R12
	SUBQ R12, BX
	SUBQ R12, AX
	MOVL BX, member_start(DI)
	MOVL AX, member_end(DI)
	MOVW DX, member_kind(DI)

next:
	ADDQ R10, DI
	INCQ CX
	CMPQ CX, $const_groupRows
	JLT  record
	VZEROUPPER
	MOVL R11, ret+40(FP)
	RET

left:
	BTSL CX, R11
	JMP  next

longer:
	ADDL $32, AX
	LEAQ (BX)(AX*1), DX
	CMPQ DX, group_end(R8)(CX*8)
	JLT  string
	JMP  left

word:
	MOVL $4, AX
	MOVL $const_null, DX
	CMPL (R12), $0x6C6C756E // null
	JEQ  ended

	// Which of true and false it is can't be foreseen, so there is no jump between them.
	MOVL    $const_boolean, DX
	MOVQ    $0x65736C6166, R13 // false
	MOVL    $5, R14
	MOVL    $0x65757274, R15   // true
	CMPB    (R12), $0x74
	CMOVQEQ R15, R13
	CMOVQNE R14, AX
	XORQ    (R12), R13
	LEAL    (AX*8), R14
	BZHIQ   R14, R13, R13
	JZ      ended
	JMP     left

	// R13 gets a bit for each byte that isn't a digit, and for all past the vector.
number:
	CMPB      (R12), $0x39
	JA        word
	VMOVDQU   (R12), Y0
	VPCMPGTB  Y12, Y0, Y1
	VPCMPGTB  Y13, Y0, Y2
	VPANDN    Y1, Y2, Y1
	VPMOVMSKB Y1, R13
	NOTQ      R13
	TZCNTQ    R13, AX
	LEAL      -1(AX), DX
	CMPL      DX, $const_safeDigits
	JCC       left
	CMPB      (R12), $0x30
	JNE       point
	TESTL     DX, DX
	JNZ       left

point:
	MOVL   $const_whole, DX
	CMPB   (R12)(AX*1), $0x2E
	JNE    ended
	INCL   AX
	SHRXQ  AX, R13, R13
	TZCNTQ R13, R13
	JZ     left
	ADDL   R13, AX
	MOVL   $const_fraction, DX

ended:
	CMPB (R12)(AX*1), $0x2C
	JEQ  taken
	CMPB (R12)(AX*1), $0x7D
	JEQ  taken
	JMP  left
