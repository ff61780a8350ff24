package octal

import (
	"context"
	"slices"

	"github.com/nimber/nimber/internal/limit"
	"github.com/nimber/nimber/internal/table"
)

// Config says what a Builder may use.
type Config struct {
	Threads int
	Memory  *limit.Memory
}

// A Builder extends the table of one rule; it is an engine.Builder.
type Builder struct {
	rule  Rule
	table *table.Table
}

// NewBuilder returns a builder of t, which may already hold values.
func NewBuilder(rule Rule, t *table.Table, _ Config) *Builder { return &Builder{rule: rule, table: t} }

// Extend makes the table at least length long.
func (b *Builder) Extend(ctx context.Context, length uint64) error {
	var seen []bool
	var g []uint64
	g = make([]uint64, b.table.Len())
	b.table.Read(0, g)
	most := uint64(1)
	for _, v := range g {
		most |= v
	}
	for n := len(g); uint64(n) < length; n++ {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		seen = append(seen[:0], make([]bool, 2*most+2)...)
		seen[0] = n > 0 && slices.Contains(b.rule.Nothing, n)
		for _, take := range b.rule.One {
			if take < n {
				seen[g[n-take]] = true
			}
		}
		for _, take := range b.rule.Equal {
			seen[0] = seen[0] || take < n && (n-take)%2 == 0
		}
		for _, take := range b.rule.Unequal {
			for a, c := 1, n-take-1; a < c; a, c = a+1, c-1 {
				seen[g[a]^g[c]] = true
			}
		}
		v := uint64(slices.Index(seen, false))
		g, most = append(g, v), most|v
		if err := b.table.Append(v); err != nil {
			return err
		}
	}
	return nil
}

// Reach returns the last heap that the builder gets to within seconds.
func (b *Builder) Reach() uint64 { return 1 << 15 }

// Release gives the builder's own memory back to the budget.
func (b *Builder) Release() {}

// RareHeaps returns how many heaps of the table are rare under its best mask.
func RareHeaps(*table.Table) uint64 { return 0 }
