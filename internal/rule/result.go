package rule

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/nimber/nimber/internal/engine"
)

const optionHint = "an option is a heap size, copies(count, size), or a list or tuple of those"

// A misfit is a value that the rule should not have returned.
type misfit struct{ problem, hint string }

// readOptions appends what moves returned for a heap.
func (g *Game) readOptions(listing engine.Listing, heap uint64, result starlark.Value) (engine.Listing, error) {
	options, bad := optionsIn(result)
	if bad != nil {
		return nil, g.resultFault(g.moves, heap, bad)
	}
	count, most := options.Len(), len(listing)+engine.MaxListedPiles
	if count < 0 || count > engine.MaxListedPiles/2 {
		return nil, engine.TooManyMoves(g, heap)
	}
	if bytes := uint64(count) * 2 * bytesPerElement; bytes > smallAllocation && bytes > g.host.Memory.Free() {
		return nil, g.host.Memory.Exceeded(fmt.Sprintf("the list of the moves of heap %d of %s", heap, g))
	}
	listing = slices.Grow(listing, 2*count)
	for i := range count {
		if listing, bad = appendOption(listing, options.Index(i)); bad != nil {
			return nil, g.resultFault(g.moves, heap, bad)
		}
		if len(listing) > most {
			return nil, engine.TooManyMoves(g, heap)
		}
	}
	return listing, nil
}

func optionsIn(result starlark.Value) (starlark.Indexable, *misfit) {
	switch result := result.(type) {
	case *starlark.List:
		return result, nil
	case starlark.NoneType:
		return nil, &misfit{"returned None", "every path must end in a return; where there is no move, write return []"}
	case *starlark.Set:
		return starlark.Tuple(slices.Collect(result.Elements())), nil
	case starlark.String, starlark.Bytes:
	case starlark.Indexable:
		return result, nil
	}
	return nil, &misfit{"returned " + describe(result) + ", not a list of options", "for a single option, write return [option]"}
}

func appendOption(listing engine.Listing, option starlark.Value) (engine.Listing, *misfit) {
	var heaps starlark.Indexable
	switch parts := option.(type) {
	case *starlark.List:
		heaps = parts
	case starlark.Tuple:
		heaps = option.(starlark.Indexable) // converting parts would allocate
	default:
		pile, bad := pileOf(option)
		return listing.Add(pile).Close(), bad
	}
	for i := range heaps.Len() {
		pile, bad := pileOf(heaps.Index(i))
		if bad != nil {
			return nil, bad
		}
		listing = listing.Add(pile)
	}
	return listing.Close(), nil
}

func pileOf(value starlark.Value) (engine.Pile, *misfit) {
	switch value := value.(type) {
	case starlark.Int:
		if size, ok := value.Uint64(); ok {
			return engine.Pile{Size: size, Count: 1}, nil
		}
		if value.Sign() < 0 {
			return engine.Pile{}, &misfit{"an option leaves a heap of " + shorten(value.String()), "leave out the moves that take too much, as in [n - s for s in (1, 3, 4) if s <= n]"}
		}
		return engine.Pile{}, &misfit{"an option leaves a heap of " + shorten(value.String()), "the largest heap is 2^64-1"}
	case copies:
		return engine.Pile(value), nil
	}
	bad := &misfit{"an option holds " + describe(value), optionHint}
	switch value.Type() {
	case "float":
		bad.hint = floatHint
	case "range":
		bad.hint = "for one option that leaves all those heaps, write list(range(...))"
	}
	return engine.Pile{}, bad
}

// describe names a value and its type, in a few words.
func describe(value starlark.Value) string {
	switch {
	case value == starlark.None:
		return "None"
	case starlark.Len(value) > 8:
		return "a " + value.Type()
	}
	return "the " + value.Type() + " " + shorten(value.String())
}

// resultFault blames the function's return statement if it has only one, and otherwise its def.
func (g *Game) resultFault(function *starlark.Function, heap uint64, bad *misfit) error {
	position := function.Position()
	if def := g.source.definition(function.Name()); def != nil && def.Def == position {
		var returns []syntax.Position
		walk(def, func(node syntax.Node) {
			if statement, ok := node.(*syntax.ReturnStmt); ok {
				returns = append(returns, statement.Return)
			}
		})
		if len(returns) == 1 {
			position = returns[0]
		}
	}
	return g.source.fault(position, g.asked(function, heap)+": "+bad.problem, bad.hint)
}
