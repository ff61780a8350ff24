package octal

import (
	"math/bits"
	"slices"
)

// This file plans the kernel that finishes each guess, and has its plain twin.
//
// The kernel takes a block of up to 16 heaps at a time. Terms that reach behind the block
// are collected in vectors, with one word of a set of codes in each lane. The nearest are looked up heap
// by heap, and only where the rule has one, so the processor overlaps as many heaps as
// the least distance allows: six in 0.106.

const (
	blockHeaps = 16
	// The kernel collects termGroup terms a step.
	termGroup = 4
	// A set of codes has up to mostWords words.
	wordCodes = 32
	mostWords = 6
	// The kernel looks up fewNearest or mostNearest distances.
	fewNearest, mostNearest = 4, 8
	// A vector load of codes that were stored fewer than stalledBy heaps ago must wait for them.
	stalledBy = 24
)

// nearTerms is a plan for some terms.
type nearTerms struct {
	terms []term
	// codes bounds the guesses that the plan can make, and words those that its kernel can.
	codes, words int
	// nearest holds the least offsets, of which the kernel looks up the first lookups.
	nearest [mostNearest]int
	lookups int
	// frees[word][i][code] is a word of the set of codes that no term gives when the heap at nearest[i] has that code.
	frees [mostWords][mostNearest][codeCount]uint32
	// behind holds the other terms once for each word, XORed with its first code: in whole
	// groups, and the farthest first. None is nearer than block.
	behind []term
	block  int
	// rounds is a faster plan for AVX-512, or nil.
	rounds *rounds
}

// seeded holds the codes that other terms give the lanes from the heap first on.
type seeded struct {
	sets  *laneSets
	first int
}

// plan takes terms, the nearest first, and the number of codes that are worth a plan.
func (n *nearTerms) plan(terms []term, codes int) {
	n.terms, n.codes = slices.Clone(terms), codes
	n.words = min(roundUp(codes, wordCodes)/wordCodes, mostWords)
	var offsets []int
	for _, t := range terms {
		offsets = append(offsets, int(t.offset))
		// The kernel takes NoCode for a code, so it must stay below the word of what a term makes of that.
		n.words = min(n.words, int(t.xor^NoCode)/wordCodes)
	}
	offsets = slices.Compact(offsets)
	n.lookups = mostNearest
	if len(offsets) <= fewNearest || offsets[fewNearest] <= -stalledBy {
		n.lookups = fewNearest
	}
	for i := 0; i < mostNearest && len(offsets) > 0; i++ {
		n.nearest[i] = offsets[min(i, len(offsets)-1)]
	}
	n.behind, n.block, n.rounds = n.behind[:0], blockHeaps, nil
	for word := range n.words {
		n.planWord(word)
	}
	if n.words == 1 {
		n.rounds = newRounds(terms)
	}
}

func (n *nearTerms) planWord(word int) {
	frees, first := &n.frees[word], len(n.behind)
	planned := uint32(uint64(1)<<min(n.codes-word*wordCodes, wordCodes) - 1)
	for i := range frees {
		for code := range codeCount {
			frees[i][code] = planned
		}
	}
	for _, t := range slices.Backward(n.terms) {
		t.xor ^= uint32(word * wordCodes)
		i := slices.Index(n.nearest[:n.lookups], int(t.offset))
		if i < 0 {
			n.behind = append(n.behind, t)
			n.block = min(n.block, int(-t.offset))
			continue
		}
		for code := range uint32(NoCode) {
			frees[i][code] &^= 1 << (code ^ t.xor)
		}
	}
	n.behind = padded(n.behind, first, n.terms)
}

// padded adds terms that give no code, until terms[first:] is one or more whole groups.
func padded(terms []term, first int, all []term) []term {
	idle := term{xor: codeCount}
	if len(all) > 0 {
		idle.offset = all[len(all)-1].offset
	}
	for len(terms) == first || len(terms)%termGroup != 0 {
		terms = append(terms, idle)
	}
	return terms
}

// guess sets the codes of the heaps from one on, and returns the first that it has not set: to,
// or one to which the plan and the seeds leave no code. The seeds may be nil.
func (n *nearTerms) guess(b Buffer, from, to int, seeds *seeded) int {
	for heap := from; heap < to; heap++ {
		heap += n.guessBlocks(b, heap, to, seeds)
		if heap == to {
			break
		}
		code := n.guessGo(b, heap, seeds)
		if code >= n.codes {
			return heap
		}
		b.set(heap, uint8(code))
	}
	return to
}

// guessGo is the plain twin of the kernel, for one heap. A code from n.codes on means nothing.
func (n *nearTerms) guessGo(b Buffer, heap int, seeds *seeded) (code int) {
	before := b.Range(b.Origin, heap)
	for row := 0; 64*row < n.codes; row++ {
		var given uint64
		if seeds != nil {
			given = seeds.sets[row][heap-seeds.first]
		}
		for _, t := range n.terms {
			if other := before[len(before)+int(t.offset)]; other != NoCode {
				given |= 1 << (uint32(other) ^ t.xor ^ uint32(64*row))
			}
		}
		if given != ^uint64(0) {
			return 64*row + bits.TrailingZeros64(^given)
		}
	}
	return n.codes
}
