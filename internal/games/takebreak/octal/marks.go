package octal

import (
	"bytes"
	"iter"

	"github.com/nimber/nimber/internal/kit/table"
)

// This file marks the values of a heap's splits, and looks for one value among them.
// A pair is the two sides of a split.

// marked is the byte of a value that has been seen. The others are 0.
const marked = 0xFF

const (
	// vectorPairs is how many pairs the vector kernels take in a step.
	vectorPairs = 256
	// longestSweep is the most pairs that pass one filter before it is made anew.
	longestSweep = 1 << 13
)

// marks records which values the options of one heap have.
type marks struct {
	span int
	// mirror, if there is one, is up to date.
	mirror *mirror
	// hits is the kernels' own.
	hits []uint64
	// seen has a byte for each value below a power of two, and one more that is never marked.
	seen []uint8
}

// resize makes room for the values below span, a power of two.
func (k *marks) resize(span int, m *mirror) {
	k.span, k.mirror = span, m
	if size := max(span, wideFilter) + 1; size != len(k.seen) {
		k.seen = make([]uint8, size)
	}
}

// window returns how many values, from a multiple of that number on, a sweep is sure to mark.
func (k *marks) window() int {
	if k.mirror == nil {
		return k.span
	}
	return min(k.mirror.window, k.span)
}

func (k *marks) reset() { clear(k.seen[:k.span]) }

// mex returns the least value from the given one on that is not marked.
func (k *marks) mex(from uint64) uint64 { return from + uint64(bytes.IndexByte(k.seen[from:], 0)) }

// sweeps yields growing ranges [from, to) that cover the smaller sides first up
// to end. The early ones are short, since the filter passes less as more is marked.
func (k *marks) sweeps(first, end, firstLength int) iter.Seq2[int, int] {
	longest := longestSweep
	if k.mirror != nil && k.mirror.window == narrowFilter {
		longest /= 2 // so that the pairs are still in the nearest cache when those that pass are read again
	}
	return func(yield func(from, to int) bool) {
		for from, length := first, min(firstLength, longest); from < end; from, length = from+length, min(2*length, longest) {
			// The last range starts early rather than end in a part of a step.
			whole := (min(length, end-from) + vectorPairs - 1) / vectorPairs * vectorPairs
			if !yield(max(min(from, end-whole), first), min(from+length, end)) {
				return
			}
		}
	}
}

// smallerSidesEnd returns the first size that is not the smaller of two unequal heaps that make up total.
func smallerSidesEnd(total int) int { return (total + 1) / 2 }

// sweep marks the values of the splits of total whose smaller side lies in [from, to):
// at least those of the window that begins at the given value.
func sweep[T table.Cell](k *marks, g []T, window, total, from, to int) {
	if count := min(to-from, longestSweep) &^ (vectorPairs - 1); count > 0 && k.mirror != nil {
		if k.hits == nil {
			k.hits = make([]uint64, (longestSweep+vectorPairs)/4)
		}
		sweepMirror(k, window, from, k.mirror.place(total-from), count)
		from += count
	}
	if from < to {
		sweepGo(k.seen, g[from:to], g[total-to+1:total-from+1])
	}
}

// sweepGo marks the XOR of each cell of low with the cell of high that is as far from its end.
func sweepGo[T table.Cell](seen []uint8, low, high []T) {
	high = high[:len(low)]
	// Some processors hold loads back behind a store whose address is not known yet.
	for ; len(low) >= 4 && len(high) >= 4; low, high = low[4:], high[:len(high)-4] {
		last := (*[4]T)(high[len(high)-4:])
		a, b, c, d := low[0]^last[3], low[1]^last[2], low[2]^last[1], low[3]^last[0]
		seen[a], seen[b], seen[c], seen[d] = marked, marked, marked, marked
	}
	for i, value := range low {
		seen[value^high[len(high)-1-i]] = marked
	}
}

// Find returns the first place in low whose cell, XORed with the cell of high
// that is as far from its end, is the value. If there is none, it returns -1.
func Find[T table.Cell](low, high []T, value T) int {
	// The kernels only say whether a block has such a place.
	const block = 32 * vectorPairs
	for at := 0; at < len(low); at += block {
		end := min(at+block, len(low))
		lows, highs := low[at:end], high[len(high)-end:len(high)-at]
		done, found := findVectors(lows, highs, value)
		if found {
			// Few blocks have one, so those are gone through again in small steps.
			for done = 0; ; done += vectorPairs {
				if _, found := findVectors(lows[done:done+vectorPairs], highs[:len(highs)-done], value); found {
					break
				}
			}
		}
		if i := findGo(lows[done:], highs[:len(highs)-done], value); i >= 0 {
			return at + done + i
		}
	}
	return -1
}

func findGo[T table.Cell](low, high []T, value T) int {
	high = high[:len(low)]
	for i, cell := range low {
		if cell^high[len(high)-1-i] == value {
			return i
		}
	}
	return -1
}
