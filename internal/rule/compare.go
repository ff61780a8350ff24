package rule

import (
	"errors"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// True == 1 holds in Python and not in Starlark. Either answer would silently be wrong for somebody.
var errTruthAsNumber = errors.New("a truth value is compared with a number")

// checkEqual is x == y.
func checkEqual(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	equal, err := starlark.Equal(args[0], args[1])
	if err == nil && !equal && equalInPython(args[0], args[1], starlark.CompareLimit) {
		err = errTruthAsNumber
	}
	return starlark.Bool(equal), err
}

func equalInPython(x, y starlark.Value, depth int) bool {
	switch x.(type) {
	case *starlark.List, starlark.Tuple:
		if depth == 0 || x.Type() != y.Type() || starlark.Len(x) != starlark.Len(y) {
			return false
		}
		for i := range starlark.Len(x) {
			if !equalInPython(x.(starlark.Indexable).Index(i), y.(starlark.Indexable).Index(i), depth-1) {
				return false
			}
		}
		return true
	}
	equal, err := starlark.Equal(counted(x), counted(y))
	return err == nil && equal
}

// counted returns a truth value as 1 or 0, and any other value as it is.
func counted(value starlark.Value) starlark.Value {
	switch value {
	case starlark.True:
		return starlark.MakeInt(1)
	case starlark.False:
		return starlark.MakeInt(0)
	}
	return value
}

// checkMember is x in y.
func checkMember(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	x, container := args[0], args[1]
	if _, isTruth := x.(starlark.Bool); !isTruth && container.Type() == "range" {
		return starlark.Bool(inRange(x, container.(starlark.Indexable))), nil
	}
	found, err := starlark.Binary(syntax.IN, x, container)
	if err != nil {
		return nil, err
	}
	if twin := twinOf(x); twin != nil && found == starlark.False {
		if found, _ := starlark.Binary(syntax.IN, twin, container); found == starlark.True {
			return nil, errTruthAsNumber
		}
	}
	return found, nil
}

// twinOf returns True for 1, 1 for True, and likewise for 0 and False; otherwise nil.
func twinOf(value starlark.Value) starlark.Value {
	if _, ok := value.(starlark.Bool); ok {
		return counted(value)
	}
	if integer, ok := value.(starlark.Int); ok {
		if n, ok := integer.Int64(); ok && (n == 0 || n == 1) {
			return starlark.Bool(n == 1)
		}
	}
	return nil
}

// inRange stands in for Starlark's own test, which finds no number past 32 bits, and finds 2.5 in range(3).
func inRange(x starlark.Value, numbers starlark.Indexable) bool {
	n, err := starlark.NumberToInt(x)
	if err != nil || numbers.Len() <= 0 {
		return false
	}
	if whole, _ := starlark.Equal(n, x); !whole {
		return false
	}
	first := numbers.Index(0).(starlark.Int)
	distance := n.Sub(first)
	if numbers.Len() == 1 {
		return distance.Sign() == 0
	}
	step := numbers.Index(1).(starlark.Int).Sub(first)
	index, ok := distance.Div(step).Int64()
	return ok && 0 <= index && index < int64(numbers.Len()) && distance.Mod(step).Sign() == 0
}
