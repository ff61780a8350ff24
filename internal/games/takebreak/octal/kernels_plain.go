//go:build !amd64 || purego

package octal

// Only amd64 has these kernels.

func (*nearTerms) guessBlocks(Buffer, int, int, *seeded) int { return 0 }

func hunt(list *shortlist, groups int, codes []uint8, at int, partners []partner, gathered int) {
	huntGo(list, groups, codes, at, partners, gathered)
}

func mark(marks, codes []uint8, xor uint8, least [2]uint8) bool {
	return markGo(marks, codes, xor, least)
}

func skipUnequal(a, b []uint8, xor uint8) int { return skipUnequalGo(a, b, xor) }

func cover(needy *strip, planes []uint8, shifts []int32) bool { return coverGo(needy, planes, shifts) }
