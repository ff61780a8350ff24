// Package octal tabulates take-and-break games whose moves leave at most two heaps.
package octal

// A Rule lists, in ascending order, the amounts that a move may take, by what it then leaves.
type Rule struct {
	// Nothing is left.
	Nothing []int
	// One heap is left.
	One []int
	// Unequal leaves two heaps of different sizes.
	Unequal []int
	// Equal leaves two heaps of one size.
	Equal []int
}
