#include "textflag.h"

TEXT ·branch(SB), NOSPLIT, $0-8
	MOVD x+0(FP), R0
	LDP  (R0), (R1, R2)
	CBZ  R2, done       // want jump
	TBNZ $3, R1, done   // want jump
	CMP  $0, R1
	BEQ  done           // want jump
	ADD  $1, R1
	CBNZ R1, done       // want jump

done:
	RET

TEXT ·index(SB), NOSPLIT, $0-16
	MOVD   z+0(FP), R0
	MOVD   x+8(FP), R1
	MOVD   (R1), R2
	AND    $3, R2, R2
	MOVD   (R0)(R2<<3), R3        // want address
	ADD    R2<<3, R0, R4
	FMOVQ  F0, 16(R4)             // want address
	VLD1.P (R0)(R2), [V0.B16]     // want address
	MOVD   (R0), R3               // want address
	RET

TEXT ·argument(SB), NOSPLIT, $0-16
	MOVD bit+8(FP), R0
	CBZ  R0, done // want jump

done:
	RET

TEXT ·division(SB), NOSPLIT, $0-8
	UDIV R0, R1, R2 // want division
	UREM R0, R1, R2 // want division
	RET

TEXT ·throughFlags(SB), NOSPLIT, $0-16
	MOVD z+0(FP), R0
	MOVD x+8(FP), R1
	MOVD (R1), R2
	ADDS R2, R2, R2
	ADC  ZR, R0, R3
	MOVD (R3), R4       // want address
	CSEL EQ, R0, R1, R3
	MOVD (R3), R4       // want address
	RET

TEXT ·throughVector(SB), NOSPLIT, $0-16
	MOVD   x+8(FP), R0
	VLD1   (R0), [V0.D2, V1.D2]
	VPMULL V0.D1, V1.D1, V2.Q1
	VMOV   V2.D[1], R0
	MOVD   (R0), R1 // want address
	RET

TEXT ·overwrittenSlot(SB), NOSPLIT, $40-16
	MOVD  z+0(FP), R0
	MOVD  R0, 24(RSP)
	FMOVQ F0, 16(RSP)
	MOVD  24(RSP), R1
	MOVD  (R1), R2 // want address
	RET

TEXT ·secondRound(SB), NOSPLIT, $0-24
	MOVD x+8(FP), R0
	MOVD n+16(FP), R1

loop:
	MOVD (R0), R0 // want address
	SUB  $1, R1
	CBNZ R1, loop
	RET

TEXT ·unknown(SB), NOSPLIT, $0-16
	WORD $0xd503201f // want unknown
	BL   ·branch(SB) // want unknown
	B    (R0)        // want unknown

TEXT ·clean(SB), NOSPLIT, $40-48
	MOVD table_base+8(FP), R0
	MOVD count+32(FP), R1
	MOVD bit+40(FP), R2

loop:
	MOVD.P 8(R0), R3
	MOVD   R0, 32(RSP)
	FMOVQ  F0, 16(RSP)
	UMULH  R2, R3, R0
	ADCS   R0, R2, R2
	MOVD   32(RSP), R0
	SUB    $1, R1
	CBNZ   R1, loop
	MOVD   z+0(FP), R0
	STP    (R2, ZR), (R0)
	RET
