package main

import (
	"math"

	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The kernels that count prime factors. primes/trial.go and primes/narrow.go tell their methods.

const (
	rowBytes  = 64
	groupRows = 8
	// trialBase leaves 16 bits for the fraction, and has 2 in them.
	trialBase = 0x1.8p36 + 0x2p-16
	// A candidate for a divisor has none of the clearBits.
	clearBits = 0xFFFC
)

// groupBytes is the size of a group in which so many rows of f share a row of r.
func groupBytes(sharing int) int { return rowBytes * (groupRows + groupRows/sharing) }

func (e emitter) quadwords(set instructionSet, value uint64) reg.VecVirtual {
	r := e.GP64()
	e.MOVQ(U64(value), r)
	return e.broadcast(set, r, 8)
}

func (e emitter) doubles(set instructionSet, value float64) reg.VecVirtual {
	return e.quadwords(set, math.Float64bits(value))
}

func (e emitter) doubleArgument(set instructionSet, name string) reg.VecVirtual {
	v := e.vector(set)
	address, _ := e.Param(name).Resolve()
	e.VBROADCASTSD(address.Addr, v)
	return v
}

// addClearLanes sets in mask, from the bit first on, the 64-bit lanes of v that have none of the bits.
func (e emitter) addClearLanes(set instructionSet, v, bits reg.VecVirtual, mask reg.GPVirtual, first int) {
	lanes := e.clearLanes(set, v, bits)
	e.SHLQ(U8(first), lanes)
	e.ORQ(lanes, mask)
}

// clearLanes may overwrite v.
func (e emitter) clearLanes(set instructionSet, v, bits reg.VecVirtual) reg.GPVirtual {
	lanes := e.GP64()
	if set == avx512 {
		k := e.K()
		e.VPTESTNMQ(bits, v, k)
		e.KMOVB(k, lanes.As32())
		return lanes
	}
	e.VPANDN(bits, v, v)
	e.VPCMPEQQ(bits, v, v)
	e.VMOVMSKPD(v, lanes.As32())
	return lanes
}

// trial returns the first group with a candidate, or else the last, and a bit for each candidate, row by row.
func (e emitter) trial(set instructionSet, name string, sharing int) {
	e.function("trial"+name+set.name, "func(rows *byte, groups int, whole, low float64) (group int, mask uint64)")
	rows, groups, group, mask := e.argument("rows"), e.argument("groups"), e.zeroed(), e.zeroed()
	whole, low := e.doubleArgument(set, "whole"), e.doubleArgument(set, "low")
	base, bits := e.doubles(set, trialBase), e.quadwords(set, clearBits)
	eachSum := func(use func(sum reg.VecVirtual, first int)) {
		for part := 0; part < rowBytes; part += set.bytes {
			for row := 0; row < groupRows; row += sharing {
				start := at(rows, rowBytes*(row+row/sharing)+part)
				// A copy of a register and a product with memory take fewer slots than a load and a product.
				common := e.vector(set)
				e.VMOVAPD(base, common)
				e.VFMADD231PD(start, low, common)
				for i := range sharing {
					f, sum := start.Offset(rowBytes*(1+i)), common
					if i < sharing-1 {
						sum = e.vector(set)
						e.VMOVAPD(common, sum)
					}
					e.VFMADD231PD(f, whole, sum)
					use(sum, 8*(row+i)+part/8)
				}
			}
		}
	}
	e.Label("group")
	var least []reg.VecVirtual
	sums := 0
	eachSum(func(sum reg.VecVirtual, _ int) {
		sums++
		if len(least) < 2 {
			least = append(least, sum)
		} else {
			e.VPMINUW(sum, least[sums%2], least[sums%2])
		}
	})
	lanes := e.clearLanes(set, fold(least, e.VPMINUW), bits)
	e.TESTL(lanes.As32(), lanes.As32())
	e.JNZ(LabelRef("found"))
	e.ADDQ(U32(groupBytes(sharing)), rows)
	e.INCQ(group)
	e.CMPQ(group, groups)
	e.JL(LabelRef("group"))
	e.DECQ(group)
	e.JMP(LabelRef("done"))
	e.Label("found")
	eachSum(func(sum reg.VecVirtual, first int) { e.addClearLanes(set, sum, bits, mask, first) })
	e.Label("done")
	e.Store(group, e.Return("group"))
	e.Store(mask, e.Return("mask"))
	e.leave()
}

// strip stays at a prime while it divides any lane again, which past the first few primes is seldom.
// AVX2 compares only signed numbers. So it flips their top bits, which a product with an odd number keeps flipped.
func (e emitter) strip(set instructionSet) {
	e.function("strip"+set.name, "func(numbers, found *uint32, length int, primes *byte, count int)")
	numbers, found, length := e.argument("numbers"), e.argument("found"), e.argument("length")
	var n, counts [4]reg.VecVirtual
	flip, one := e.constant(set, 1<<31, 4), e.constant(set, 1, 4)
	flipped := func(v reg.VecVirtual) reg.VecVirtual {
		e.xor(set, flip, v, v)
		return v
	}
	e.Label("lanes")
	for i := range n {
		n[i], counts[i] = flipped(e.load(set, at(numbers, set.bytes*i))), e.zeroVector(set)
	}
	primes, count, inverse, bound := e.argument("primes"), e.argument("count"), e.vector(set), e.vector(set)
	e.Label("prime")
	e.VPBROADCASTD(at(primes, 0), inverse)
	e.VPBROADCASTD(at(primes, 4), bound)
	e.VPADDD(one, flipped(bound), bound)
	e.Label("again")
	least := e.vector(set)
	for i := range n {
		quotient := e.vector(set)
		e.VPMULLD(inverse, n[i], quotient)
		if set == avx512 {
			divides := e.K()
			e.VPCMPGTD(quotient, bound, divides)
			e.VMOVDQA32(quotient, divides, n[i])
			e.VPADDD(one, counts[i], divides, counts[i])
		} else {
			divides := e.YMM()
			e.VPCMPGTD(quotient, bound, divides)
			e.VBLENDVPS(divides, quotient, n[i], n[i])
			e.VPSUBD(divides, counts[i], counts[i])
		}
		if i == 0 {
			e.VPMULLD(inverse, n[i], least)
		} else {
			e.VPMULLD(inverse, n[i], quotient)
			e.VPMINSD(quotient, least, least)
		}
	}
	if set == avx512 {
		again := e.K()
		e.VPCMPGTD(least, bound, again)
		e.KORTESTW(again, again)
	} else {
		e.VPCMPGTD(least, bound, least)
		e.VTESTPS(least, least)
	}
	e.JNZ(LabelRef("again"))
	e.ADDQ(U8(8), primes)
	e.repeatWhilePositive(count, 1, "prime")
	for i := range n {
		e.move(set, flipped(n[i]), at(numbers, set.bytes*i))
		e.move(set, counts[i], at(found, set.bytes*i))
	}
	e.ADDQ(U32(len(n)*set.bytes), numbers)
	e.ADDQ(U32(len(n)*set.bytes), found)
	e.repeatWhilePositive(length, len(n)*set.bytes/4, "lanes")
	e.leave()
}

const (
	mantissa = 52
	// The firstBits of an exponent only make a power of 2 below 2^32.
	firstBits = 5
)

// euler raises 2 to n/2 modulo eight vectors of n, in doubles. A product is split exactly into its
// rounded value and the error of that. The nearest multiple of n is taken off the former, which
// is exact too, so that a residue is a whole number of about n/2 at most, of either sign.
func (e emitter) euler(set instructionSet) {
	e.Function("euler" + set.name)
	e.SignatureExpr("func(numbers *uint32, length int) (passed uint64)")
	var x [8]reg.VecVirtual
	numbers, bit, scratch := e.argument("numbers"), e.argument("length"), e.GP64()
	e.LEAQ(e.AllocLocal((3*len(x)+1)*set.bytes).Offset(set.bytes-1), scratch)
	e.ANDQ(I8(-set.bytes), scratch)
	slot := func(i, field int) Mem { return at(scratch, (3*i+field)*set.bytes) }
	const exponent, modulus, reciprocal = 0, 1, 2

	e.SUBQ(U8(firstBits), bit)
	rounder, one, shift := e.doubles(set, 0x1.8p52), e.doubles(set, 1), e.broadcast(set, bit, 8)
	for i := range x {
		n := e.vector(set)
		x[i] = e.vector(set)
		e.VPMOVZXDQ(at(numbers, i*set.bytes/2), n)
		e.move(set, n, slot(i, exponent))
		e.VPSRLVQ(shift, n, x[i])
		e.VPSLLQ(U8(mantissa), x[i], x[i])
		e.VPADDQ(one, x[i], x[i])
		e.or(set, rounder, n, n)
		e.VSUBPD(rounder, n, n)
		e.move(set, n, slot(i, modulus))
		e.VDIVPD(n, one, n)
		e.move(set, n, slot(i, reciprocal))
	}
	e.DECQ(bit)
	doubling := e.quadwords(set, 1<<mantissa)
	e.Label("bit")
	distance := e.GP64()
	e.MOVQ(U32(mantissa), distance)
	e.SUBQ(bit, distance)
	shift = e.broadcast(set, distance, 8)
	for i := range x {
		y, product := e.load(set, slot(i, exponent)), e.vector(set)
		e.VPSLLVQ(shift, y, y)
		e.VANDPD(doubling, y, y)
		e.VPADDQ(x[i], y, y)
		e.VMULPD(x[i], y, product)
		e.VFMSUB213PD(product, y, x[i])
		quotient := e.load(set, slot(i, reciprocal))
		e.VFMADD213PD(rounder, product, quotient)
		e.VSUBPD(rounder, quotient, quotient)
		e.VFNMADD231PD(slot(i, modulus), quotient, product)
		e.VADDPD(product, x[i], x[i])
	}
	e.repeatWhilePositive(bit, 1, "bit")
	passed, magnitude := e.zeroed(), e.quadwords(set, math.MaxInt64)
	one = e.doubles(set, 1)
	for i := range x {
		e.xor(set, one, x[i], x[i])
		e.addClearLanes(set, x[i], magnitude, passed, i*set.bytes/8)
	}
	e.Store(passed, e.Return("passed"))
	e.leave()
}
