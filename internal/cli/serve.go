package cli

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/rowsmith/rowsmith/internal/designer"
)

type serveCommand struct {
	scriptFlags
	port              int
	noBrowser, worker bool
}

func newServe() *cobra.Command {
	var s serveCommand
	cmd := &cobra.Command{
		Use:   "serve [DIR]",
		Short: "Open the designer in a browser",
		Long: `Edit, preview and run the flows, jobs and scripts of a folder in a browser.
The server listens on this machine only, and reaches only that folder. Whoever
has the address that it prints can do all that the page can.`,
		Example: "  rowsmith serve examples/kettle",
		Args:    between(0, 1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveFilterDirs
		},
		RunE: s.run,
	}
	cmd.Flags().IntVar(&s.port, "port", 0, "listen on `PORT` (default any free one)")
	cmd.Flags().BoolVar(&s.noBrowser, "no-browser", false, "only print the address")
	cmd.Flags().BoolVar(&s.worker, "worker", false, "do one task for a server")
	_ = cmd.Flags().MarkHidden("worker")
	s.register(cmd)
	return cmd
}

func (s *serveCommand) run(cmd *cobra.Command, args []string) error {
	if s.worker {
		// Ctrl-C reaches the workers too, but it is for the server to stop them, so that they leave no drafts.
		signal.Notify(make(chan os.Signal, 1), os.Interrupt, syscall.SIGHUP)
		return designer.Work(os.Stdin, os.Stdout)
	}
	params, err := s.resolve(cmd)
	if err != nil {
		return err
	}
	if s.port < 0 || s.port > 65535 {
		return fmt.Errorf("--port takes a number from 1 to 65535, not %d", s.port)
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	server, err := designer.Listen(designer.Options{
		Dir: append(args, ".")[0], Port: s.port, Worker: []string{self, "serve", "--worker"}, Params: params, Policy: s.policy, Workers: s.workers,
	})
	if err != nil {
		return err
	}
	ctx, stop := untilSignalled(cmd.Context())
	defer stop()
	fmt.Fprintln(os.Stderr, "The designer is at this address. Ctrl-C stops it.")
	if err := show(server.URL() + "\n"); err != nil {
		return err
	}
	if !s.noBrowser && isTerminal(os.Stdout) {
		go openBrowser(server.Ticket())
	}
	if err := server.Serve(ctx); err != nil {
		return failure{err}
	}
	return nil
}

// openBrowser says nothing if it fails, as the address is on the screen.
func openBrowser(url string) {
	switch {
	case runtime.GOOS == "darwin":
		_ = exec.Command("open", url).Run()
	case runtime.GOOS == "windows":
		_ = exec.Command("rundll32", "url.dll,FileProtocolHandler", url).Run()
	case os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != "":
		_ = exec.Command("xdg-open", url).Run()
	}
}
