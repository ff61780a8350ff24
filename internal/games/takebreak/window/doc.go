// Package window keeps the values of a code with few rare heaps in flat memory.
//
// It is a store for the Engine of package octal, as a table is. Past the first values, which are the head, nearly
// every heap follows from the latest ones by a recurrence. So a [Run] keeps only the head, the exceptions to the
// recurrence, and every so often a state: enough consecutive values to go on from. Any heap is computed
// again from the state before it (history.go). When a state comes again, the theorem below proves the period (cycle.go).
//
// The recurrence knows the rare heaps in the first half of the head, and the later ones are late.
// The reach is how far back it reads, and so the length of a state.
//
// # The window theorem
//
// Take a finite code whose moves leave at most two heaps and take at most t tokens. Fix a mask, and
// call a value common at heap n if it has an odd number of the mask's bits, and rare otherwise. If
// all splits take amounts of the parity e, the mask may count n + e as one more bit. A heap is
// common or rare as its own value is. Counting bits shows that a split of n has a value that is
// common at n exactly if one of its two heaps is rare and the other common.
//
// Choose a depth D, and H > 2D + t. A witness for a value at n is a move to that value which leaves one
// heap, or two of different sizes of which the smaller is at most D. If p is even, it may also leave two equal heaps.
//
// Theorem. Let p be even if the mask counts parity, and N = max(H, q + t + D) + p. Suppose that
//
//  1. no heap above D and below N is rare;
//  2. each heap n from H up to N-1 has a witness for each value below G(n) that is rare at n;
//  3. G(n+p) = G(n) for q <= n < N-p.
//
// Then G(n+p) = G(n) for all n >= q.
//
// Proof. We show by induction that all three hold with N+1 in place of N. Let m = N-p. Since m >= H
// and m - t - D >= q, heap m is common and has its witnesses, and the t + D heaps before N have the
// same values as those before m. As p is even where it matters, the same values are common at N and
// at m.
//
// Call a move short if it leaves one heap, or two with a side of at most D. Both heaps exceed 2D +
// t, so the sides of a short split differ, and no move takes a whole heap. A short move on either
// heap therefore has a twin on the other, which takes the same amount, splits off the same side,
// and has the same value. If p is even, a split into equal heaps has a twin too, of value 0. Every move that is
// not short leaves two common heaps, by 1, and so has a rare value.
//
// G(m) is common and no option of m, so it is no option of N. A common value below it is an option
// of m, by a move that must be short, and a rare one has a witness. So all are
// options of N. Hence G(N) = G(m), heap N is common, and the twins are its witnesses. ∎
//
// The induction needs 3 only for the t + D heaps before N-p. So values that agree with those p heaps
// later for so many heaps, the last of them past H, agree for ever.
//
// Guy and Smith's theorem needs about twice as many heaps, and all of them at once. Modifiers do no
// harm here. By a second-hand account, Achim Flammenkamp solved 0.106 in such a window.
package window
