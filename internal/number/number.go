// Package number reads sizes, such as 10^18, exactly.
package number

import (
	"errors"
	"strconv"
)

// Parse reads a size from 0 to 2^64-1. The error says what is wrong, without repeating the text.
func Parse(text string) (uint64, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, errors.New("not a whole number from 0 to 2^64-1")
	}
	return n, nil
}
