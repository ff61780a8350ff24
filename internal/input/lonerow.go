package input

import (
	"slices"
	"strings"
)

// Several rows of bare numbers are refused as ambiguous, so a table that was not
// recognised is never read whole. With one row, only the line above gives it away.

// checkLoneRow refuses a first line of data that may be a row of a table, not a position.
func (r *reader) checkLoneRow(top topRows, index int) error {
	line := top.lines[index]
	row, _, _ := strings.Cut(tidy(line.text), "#")
	if line.kind != dataLine || !startsNumber(row) {
		return nil
	}
	var title token
	for _, above := range top.lines[:index] {
		// PowerShell rules off its headers with dashes.
		if strings.ContainsFunc(above.text, isLetter) {
			title = above.token()
		}
	}
	whole, decimals, _ := strings.Cut(strings.TrimSpace(row), ",")
	inColumn := isHeapName(strings.Trim(title.text, `"`)) || top.delimiter != 0 && top.delimiter != ','
	if inColumn && isDigits(whole) && isDigits(decimals) {
		return r.failf(line.token(), "in a column this comma may be a decimal comma or a thousands separator; "+
			"write one number without it, and two with a space, in brackets or with --layout flat")
	}
	for _, above := range []token{title, line.comment} {
		if namesColumns(strings.TrimPrefix(above.text, "#"), row) {
			return r.failf(above, "this line may name the columns of a table; if so, put commas or tabs between the cells "+
				"and no # before the header; if every number is a heap, use brackets or --layout flat")
		}
	}
	return nil
}

// namesColumns reports whether the text has a name for each number of the row, and one of
// them is that of the heaps: "id height" has, but "Tower heights" and "Height in cm" are prose.
func namesColumns(text, row string) bool {
	text = strings.ToLower(tidy(text))
	names, cells := strings.Fields(text), strings.Fields(row)
	if at := strings.IndexAny(row, ",;"); at >= 0 {
		names, cells = strings.Split(text, row[at:at+1]), strings.Split(row, row[at:at+1])
	}
	if len(names) < 2 || len(names) != len(cells) || !slices.ContainsFunc(names, isHeapName) {
		return false
	}
	isProse := func(word string) bool {
		return isHeapName(word) && strings.HasSuffix(word, "s") || isOpener(rune(word[0])) ||
			slices.Contains([]string{"of", "in", "the", "each", "per", "for"}, word)
	}
	tight := strings.ContainsAny(text, ",;") && !strings.Contains(text, ", ") && !strings.Contains(text, "; ")
	return tight || !slices.ContainsFunc(strings.FieldsFunc(text, func(c rune) bool { return c == ' ' || isSeparator(c) }), isProse)
}
