package shell

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/sextant/sextant/internal/app/session"
)

// isCompletion reports whether a first argument asks for a shell's completion
// script, or comes from that script.
func isCompletion(arg string) bool {
	return arg == "completion" || arg == cobra.ShellCompRequestCmd || arg == cobra.ShellCompNoDescRequestCmd
}

// complete has cobra answer such a command line, from the session's verbs.
func complete(ctx context.Context, s *session.Session, args []string) error {
	root := &cobra.Command{Use: "sextant", Version: session.Version(), SilenceErrors: true, SilenceUsage: true}
	for _, v := range s.Verbs() {
		cmd := &cobra.Command{Use: v.Name, Short: v.Short, Run: func(*cobra.Command, []string) {}}
		cmd.Flags().AddFlagSet(v.Flags)
		cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
			candidates := v.Complete(args, prefix)
			if len(candidates) == 1 && session.Unfinished(candidates[0]) {
				return candidates, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
			}
			return candidates, cobra.ShellCompDirectiveNoFileComp
		}
		// This fails, as it should, for a verb without the flag.
		_ = cmd.RegisterFlagCompletionFunc("algo", cobra.FixedCompletions(session.AlgorithmNames(), cobra.ShellCompDirectiveNoFileComp))
		if v.Name == "help" {
			root.SetHelpCommand(cmd)
		} else {
			root.AddCommand(cmd)
		}
	}
	root.SetArgs(args)
	return root.ExecuteContext(ctx)
}
