// Package octal computes take-and-break games whose moves leave at most two heaps. It takes finite
// codes, and those whose repeating digits leave no heap, as in 0.6[1]: such a digit only adds the
// option 0.
//
// A heap of size n has about n/2 splits, so a table costs quadratic time by the definition. Three
// ways cut that down. Each time the table has grown by a quarter, the [Builder] estimates what each
// would cost and takes the cheapest (plan.go):
//
//   - dense: all splits, through a vector filter, many heaps at once (dense.go);
//   - rare: the rare-values method, heap by heap (rares.go);
//   - sparse: that method for thousands of heaps at once, by the [Engine] (engine.go).
//
// Each is exact, whatever mask and whatever kernel it is given. The Engine does not care where the
// values are kept: the Builder gives it a table, and package window a store of flat size.
//
// # Words
//
// Throughout, g is the table of values. The total of a split is the tokens that it leaves, and its sides
// are the two heaps. To sweep is to mark the values of many splits of one total (marks.go).
//
// A mask sorts heaps into common and rare ones. Below this comment, a code is never a game, but a value's number among
// those of its sort (mask.go). The Engine has these words besides:
//
//   - a term is a split with one rare side, or a move that leaves one heap, seen as a distance back (recurrence.go);
//   - the margin is how far back the Engine holds codes, and a rare heap past it is late (late.go);
//   - a witness is a move to a rare value, and the listed heaps are the sides that are tried first for one;
//   - a partner is a term or such a side, as a kernel reads it; a lane is one of the 64 heaps that it serves at once;
//   - to gather is to collect all codes that partners give (gather.go), and to hunt is to look for a few (hunt.go).
//
// # Memory
//
// The table has one byte a heap until a value passes 255, and then two. A mirror adds up to 7.5 bytes
// a heap; without room for it, or past heap 2^26, sweeps are plain Go and several times slower. The
// Engine adds up to 3 MB a thread, and up to 1.6 bytes for each heap below the last rare ones in a game
// whose rare heaps keep coming.
//
// Where the budget has no room for the cheapest way beside the table, the builder takes the next
// cheapest that fits, which may be ten times slower or more. Past heap 2^18 it refuses rather than
// take the dense way for a sparse game.
package octal
