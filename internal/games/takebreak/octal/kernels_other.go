//go:build !(amd64 || arm64) || purego

package octal

import "github.com/nimber/nimber/internal/kit/table"

func sweepMirror(*marks, int, int, int, int) { panic("octal: a mirror without kernels") }

func findVectors[T table.Cell]([]T, []T, T) (done int, found bool) { return 0, false }

func gather(sets *laneSets, groups int, codes []uint8, at int, partners []partner) {
	gatherGo(sets, groups, codes, at, partners)
}
