package main

import (
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The sweep kernels mark the XOR of each pair as seen. They first turn the values not yet
// seen into a filter that stays in registers, and then touch memory only for the pairs
// that pass it. seen is 0xFF or 0 for each value.
//
// Which pairs pass cannot be predicted, so the filter never branches on it: it
// lists them in hits, and a second loop marks them.

// What VPTERNLOG can compute.
const (
	orAndNot = 0xF4 // destination | (second operand & ^first operand)
	not      = 0x0F // ^destination
)

// sweepAVX512 folds 16 bands of values into 1024 bits, by band and by lowest bits.
// Larger values always pass. A value times toTop has its band in the high half.
func (e emitter) sweepAVX512() {
	const signature = "func(seen *uint8, band, toTop int, lowCells, highCells *uint16, count int, hits *uint64)"
	e.function("sweepAVX512", signature)
	hits, found := e.listHits(e.wideFilter())
	e.markHits(hits, found)
	e.leave()
}

// wideFilter returns the filter, and a vector with 1 in each cell.
func (e emitter) wideFilter() (unseen []reg.VecVirtual, one reg.VecVirtual) {
	unseen = []reg.VecVirtual{e.zeroVector(avx512), e.zeroVector(avx512)}
	one, bit := e.constant(avx512, 1, 2), e.constant(avx512, 1, 2)
	seen, bands := e.argument("seen"), e.GP64()
	e.MOVQ(U32(16), bands)
	e.Label("band")
	rest := e.argument("band")
	e.Label("row")
	for i := range unseen {
		marks := e.ZMM()
		e.VPMOVSXBW(at(seen, 32*i), marks)
		e.VPTERNLOGD(U8(orAndNot), marks, bit, unseen[i])
	}
	e.ADDQ(U8(64), seen)
	e.repeatWhilePositive(rest, 64, "row")
	e.VPADDW(bit, bit, bit)
	e.repeatWhilePositive(bands, 1, "band")
	// The filter is kept the other way round, so that a shift past its end lets a value pass.
	for _, half := range unseen {
		e.VPTERNLOGD(U8(not), half, half, half)
	}
	return unseen, one
}

// listHits lists the values of the pairs that pass the filter, and returns the list and its length.
func (e emitter) listHits(unseen []reg.VecVirtual, one reg.VecVirtual) (hits, found reg.GPVirtual) {
	low, high, count, hits := e.argument("lowCells"), e.argument("highCells"), e.argument("count"), e.argument("hits")
	// A product leaves the ports that shift and shuffle to the rest.
	shifts, found := e.broadcast(avx512, e.argument("toTop"), 2), e.zeroed()
	// Where loads may not pass a store whose address is unknown, as on many virtual
	// machines, the stores of hits would stall them. So the loads run one step ahead.
	const unroll = 8
	load := func() (values [unroll]reg.VecVirtual) {
		for i := range values {
			values[i] = e.load(avx512, at(low, 64*i))
			e.VPXORD(at(high, 64*i), values[i], values[i])
		}
		e.ADDQ(U32(64*unroll), low)
		e.ADDQ(U32(64*unroll), high)
		return values
	}
	filter := func(values reg.VecVirtual) {
		top, bits, passed, number := e.ZMM(), e.ZMM(), e.K(), e.GP64()
		e.VPMULHUW(shifts, values, top)
		e.VMOVDQA64(values, bits)
		e.VPERMI2W(unseen[1], unseen[0], bits)
		e.VPSRLVW(top, bits, bits)
		e.VPTESTNMW(one, bits, passed)
		e.VPCOMPRESSW(values, passed, values)
		e.VMOVDQU64(values, indexed(hits, found, 2, 0))
		e.KMOVD(passed, number.As32())
		e.POPCNTL(number.As32(), number.As32())
		e.ADDQ(number, found)
	}
	current := load()
	e.SUBQ(U32(32*unroll), count)
	e.JLE(LabelRef("last"))
	e.Label("pairs")
	for i, next := range load() {
		filter(current[i])
		e.VMOVDQA64(next, current[i])
	}
	e.repeatWhilePositive(count, 32*unroll, "pairs")
	e.Label("last")
	for _, values := range current {
		filter(values)
	}
	return hits, found
}

// markHits marks 16 values a step, after it has padded them with the first one.
func (e emitter) markHits(hits, found reg.GPVirtual) {
	seen, padding := e.argument("seen"), e.YMM()
	e.TESTQ(found, found)
	e.JZ(LabelRef("done"))
	e.VPBROADCASTW(at(hits, 0), padding)
	e.VMOVDQU(padding, indexed(hits, found, 2, 0))
	e.Label("hits")
	var fours [4]reg.GPVirtual
	for i := range fours {
		fours[i] = e.GP64()
		e.MOVQ(at(hits, 8*i), fours[i])
	}
	for _, four := range fours {
		for range 4 {
			value := e.GP64()
			e.MOVWQZX(four.As16(), value)
			e.MOVB(U8(0xFF), indexed(seen, value, 1, 0))
			e.SHRQ(U8(16), four)
		}
	}
	e.ADDQ(U8(32), hits)
	e.repeatWhilePositive(found, 16, "hits")
	e.Label("done")
}

// A step is the 32 pairs of one vector, and a sweep has up to mostSteps.
const stepPairs, mostSteps = 32, 256

// A narrowSweep is where the phases of sweepAVX2 find their data.
type narrowSweep struct {
	emitter
	lowIndex, highIndex, lowBand, highBand reg.GPVirtual
	// stopped has for each step a bit for each pair that has not passed. steps lists those of which some have.
	stopped, steps Mem
	// packings is octal.packings.
	packings reg.GPVirtual
}

// sweepAVX2 marks only the 512 values from window on: 8 bands of 64. It reads each value's band and its index
// in the band as bytes. Where loads may not pass a store whose address is unknown, as on many virtual
// machines, a list that grows would stall the filter. So that has a phase to itself.
func (e emitter) sweepAVX2() {
	bitTable := e.data("bits", 32, func(i int) byte { return 1 << (i % 16) })
	firstSteps := e.data("firstSteps", 16, func(i int) byte { return byte(i / 2 * (1 - i%2)) })
	const signature = "func(seen *uint8, window int, lowIndex, highIndex, lowBand, highBand *uint8, " +
		"count int, hits *uint64, packings *byte)"
	e.function("sweepAVX2", signature)
	e.Attributes(0)
	s := narrowSweep{
		emitter:  e,
		lowIndex: e.argument("lowIndex"), highIndex: e.argument("highIndex"),
		lowBand: e.argument("lowBand"), highBand: e.argument("highBand"),
		stopped: e.AllocLocal(4 * mostSteps), steps: e.AllocLocal(2*mostSteps + 16),
		packings: e.argument("packings"),
	}
	s.filterSteps(bitTable)
	listed := s.listSteps(firstSteps)
	e.markHits(s.listValues(listed))
	e.leave()
}

// narrowFilter returns the filter's four tables, and the window's first value.
func (e emitter) narrowFilter() (unseen []reg.VecVirtual, window reg.GPVirtual) {
	unseen = make([]reg.VecVirtual, 4)
	for i := range unseen {
		unseen[i] = e.zeroVector(avx2)
	}
	band, window, bit, bands := e.argument("seen"), e.argument("window"), e.constant(avx2, 1, 1), e.GP64()
	e.ADDQ(window, band)
	e.MOVQ(U32(8), bands)
	e.Label("band")
	for i := range unseen {
		marks := e.YMM()
		e.VBROADCASTI128(at(band, 16*i), marks)
		e.VPANDN(bit, marks, marks)
		e.VPOR(marks, unseen[i], unseen[i])
	}
	e.ADDQ(U8(64), band)
	e.VPADDB(bit, bit, bit)
	e.repeatWhilePositive(bands, 1, "band")
	// An index is looked up in every table from the first to its own, so each table undoes the one before.
	for i := len(unseen) - 1; i > 0; i-- {
		e.VPXOR(unseen[i-1], unseen[i], unseen[i])
	}
	return unseen, window
}

// pairs returns the indexes and the bands of the values of a step, which begins so many pairs after first.
func (s narrowSweep) pairs(first reg.GPVirtual, offset int) (index, band reg.VecVirtual) {
	index, band = s.load(avx2, indexed(s.lowIndex, first, 1, offset)), s.load(avx2, indexed(s.lowBand, first, 1, offset))
	s.VPXOR(indexed(s.highIndex, first, 1, offset), index, index)
	s.VPXOR(indexed(s.highBand, first, 1, offset), band, band)
	return index, band
}

// filterSteps fills in stopped.
func (s narrowSweep) filterSteps(bitTable Mem) {
	const together = 2
	unseen, window := s.narrowFilter()
	s.SHRQ(U8(6), window)
	firstBand, zero := s.broadcast(avx2, window, 1), s.zeroVector(avx2)
	bits, eight, sixteen := s.load(avx2, bitTable), s.constant(avx2, 8, 1), s.constant(avx2, 16, 1)
	first, count, stopped := s.zeroed(), s.argument("count"), s.GP64()
	s.LEAQ(s.stopped, stopped)
	s.Label("pairs")
	for step := range together {
		index, wanted := s.pairs(first, stepPairs*step)
		// From 8 on the table has no bit to want.
		s.VPXOR(firstBand, wanted, wanted)
		s.VPMINUB(eight, wanted, wanted)
		s.VPSHUFB(wanted, bits, wanted)
		found, part, mask := s.YMM(), s.YMM(), s.GP32()
		s.VPSHUFB(index, unseen[0], found)
		for _, table := range unseen[1:] {
			s.VPSUBB(sixteen, index, index)
			s.VPSHUFB(index, table, part)
			s.VPXOR(part, found, found)
		}
		s.VPAND(wanted, found, found)
		s.VPCMPEQB(zero, found, found)
		s.VPMOVMSKB(found, mask)
		s.MOVL(mask, at(stopped, 4*step))
	}
	s.ADDQ(U8(4*together), stopped)
	s.ADDQ(U8(stepPairs*together), first)
	s.repeatWhilePositive(count, stepPairs*together, "pairs")
}

// pack stores those of eight words that have a bit in the byte passed at a list's end, which it moves on.
func (s narrowSweep) pack(words Op, passed, list, length reg.GPVirtual) {
	const shuffleBits = 4 // a shuffle has 16 bytes
	packed, count := s.XMM(), s.GP64()
	s.POPCNTL(passed.As32(), count.As32())
	s.SHLL(U8(shuffleBits), passed.As32())
	s.VPSHUFB(indexed(s.packings, passed, 1, 0), words, packed)
	s.VMOVDQU(packed, indexed(list, length, 2, 0))
	s.ADDQ(count, length)
}

// listSteps fills in steps, eight at a time, and returns their number.
func (s narrowSweep) listSteps(firstSteps Mem) (listed reg.GPVirtual) {
	stopped, steps, count := s.GP64(), s.GP64(), s.argument("count")
	s.LEAQ(s.stopped, stopped)
	s.LEAQ(s.steps, steps)
	numbers, eight, ones := s.XMM(), s.constant(avx2, 8, 2), s.constant(avx2, 0xFF, 1)
	s.VMOVDQU(firstSteps, numbers)
	listed = s.zeroed()
	s.Label("steps")
	allStopped, passed := s.YMM(), s.GP64()
	s.VPCMPEQD(at(stopped, 0), ones, allStopped)
	s.VMOVMSKPS(allStopped, passed.As32())
	s.XORL(U32(0xFF), passed.As32())
	s.pack(numbers, passed, steps, listed)
	s.VPADDW(eight.AsX(), numbers, numbers)
	s.ADDQ(U8(8*4), stopped)
	s.repeatWhilePositive(count, 8*stepPairs, "steps")
	return listed
}

// listValues lists the values of the pairs that have passed, and returns the list and its length.
func (s narrowSweep) listValues(listed reg.GPVirtual) (hits, found reg.GPVirtual) {
	const bandValues = 64
	hits, found = s.argument("hits"), s.zeroed()
	steps, weights := s.GP64(), s.constant(avx2, 1|bandValues<<8, 2)
	s.LEAQ(s.steps, steps)
	s.JMP(LabelRef("more"))
	s.Label("step")
	first, passed := s.GP64(), s.GP64()
	s.MOVWLZX(at(steps, 0), first.As32())
	s.ADDQ(U8(2), steps)
	s.MOVL(s.stopped.Idx(first, 4), passed.As32())
	s.NOTL(passed.As32())
	s.IMUL3Q(U8(stepPairs), first, first)
	index, band := s.pairs(first, 0)
	// The first has the step's first and third eight values, and the second the others.
	values := [2]reg.VecVirtual{s.YMM(), s.YMM()}
	s.VPUNPCKLBW(band, index, values[0])
	s.VPUNPCKHBW(band, index, values[1])
	for _, v := range values {
		s.VPMADDUBSW(weights, v, v)
	}
	for eighth := range stepPairs / 8 {
		words, bits := values[eighth%2].AsX(), s.GP64()
		if eighth >= 2 {
			s.VEXTRACTI128(U8(1), values[eighth%2], words)
		}
		s.MOVBLZX(passed.As8(), bits.As32())
		s.SHRL(U8(8), passed.As32())
		s.pack(words, bits, hits, found)
	}
	s.Label("more")
	s.DECQ(listed)
	s.JGE(LabelRef("step"))
	return hits, found
}
