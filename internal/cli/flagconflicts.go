package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

// atMostOneFlag refuses two of the named flags together.
func atMostOneFlag(cmd *cobra.Command, names ...string) error {
	first := ""
	for _, name := range names {
		if flag := cmd.Flags().Lookup(name); !flag.Changed || flag.Value.String() == "false" {
			continue
		}
		if first != "" {
			return fmt.Errorf("--%s and --%s do not go together; drop one of them", first, name)
		}
		first = name
	}
	return nil
}
