package web

import (
	"regexp"
	"strings"
	"sync"
)

// flagOrQuote matches quoted text too, so that a flag within what the user typed is passed over.
var flagOrQuote = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"| --[a-z-]+`) })

// withoutFlags words a message for the page, where no flag can be given: from
// the first clause that names one, it has advice that can be followed there.
func withoutFlags(message string) string {
	for _, match := range flagOrQuote().FindAllStringIndex(message, -1) {
		advice := "ask about less, or use the nimber command, whose limits can be raised"
		switch found := message[match[0]:match[1]]; {
		case found[0] == '"':
			continue
		case found == " --layout" || found == " --column":
			advice = "write one position on one line, such as 3 1 2"
		}
		before := message[:match[0]+1]
		if clause := max(strings.LastIndex(before, "; "), strings.LastIndex(before, ", and ")); clause >= 0 {
			return before[:clause] + "; " + advice
		}
		return advice
	}
	return message
}
