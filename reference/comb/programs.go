package comb

import "strings"

// Each line of products is one round. The additions between rounds take no time.
// A double-and-add is a head, doubleTail and addTail. The instructions after a †
// belong to the addition, and fill multipliers that the doubling leaves idle.

// A head leaves F = 3X² + aZ⁴, G = Y², B = X·G in X, the new Z, and A = Z².
const (
	headMinus3 = `
	let D=T1 F=T1 G=T2 A=T3 B=X
	D = mul Z Z;  G = mul Y Y;  Z = mul Y Z
	Z = add Z Z
	T3 = sub X D
	T1 = add X D
	F = mul T1 T3;  B = mul X G  † A = mul Z Z
	F = triple F`

	headAnyA = `
	let D=T1 F=T1 G=T2 A=T3 B=X
	D = mul Z Z;  G = mul Y Y;  Z = mul Y Z
	Z = add Z Z
	D = mul D D;  T4 = mul X X;  B = mul X G
	T4 = triple T4
	F = mul a D  † A = mul Z Z
	F = add F T4`
)

// doubleTail finishes the doubling. For the addition it leaves H = A·x − X and R = ±A·Z·y − Y.
const doubleTail = `
	let H=T3 E=T4 R=T4
	Y = mul F F  † E = mul A Z;  H = mul A x
	T5 = add B B
	T5 = add T5 T5
	X = sub Y T5
	X = sub X T5
	T5 = sub T5 X  † H = sub H X
	F = mul F T5;  G = mul G G  † R = mul E y
	3* G = add G G
	Y = sub F G  † R = sign R s`

const addTail = `
	let J=T3 V=T1
	R = sub R Y
	T1 = mul H H;  Z = mul Z H;  T2 = mul R R
	J = mul T1 H;  V = mul X T1` + addEnd

// addition adds (x, y), negated if s is 1, in five rounds.
const addition = `
	let A=T1 H=T3 E=T4 R=T4 J=T3 V=T1
	A = mul Z Z
	E = mul A Z;  H = mul A x
	H = sub H X
	R = mul E y;  T1 = mul H H;  Z = mul Z H
	R = sign R s
	R = sub R Y
	J = mul T1 H;  V = mul X T1;  T2 = mul R R` + addEnd

// addEnd takes R, J = H³, V = X·H², and R² in T2.
const addEnd = `
	X = sub T2 J
	2* X = sub X V
	V = sub V X
	V = mul R V;  J = mul Y J
	Y = sub V J`

const load = `
	X = mov x
	Y = sign y s
	Z = mov 1`

// randomise loads (x·r², y·r³, r).
const randomise = `
	Z = mov r
	T1 = mul r r;  Y = mul y r
	X = mul x T1;  Y = mul Y T1`

// scale finishes the conversion to affine, given 1/Z in T1. The design does
// this in its single-product mode, so it takes four rounds.
const scale = `
	T2 = mul T1 T1
	X = mul X T2
	T2 = mul T2 T1
	Y = mul Y T2
	Z = mov 1`

// alone drops the instructions after each †, and fused keeps them.
func alone(text string) string { return strings.ReplaceAll(text, "†", "#") }
func fused(text string) string { return strings.ReplaceAll(text, "†", ";") }
