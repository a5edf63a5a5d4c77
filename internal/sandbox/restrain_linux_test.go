package sandbox

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestOnlyADryHostsProcessesAreKeptFromWriting(t *testing.T) {
	server, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	for _, host := range []Host{{}, {Dry: true}, {Dry: true, Policy: Policy{Grants: Net}}} {
		r, err := host.Restraint()
		if err != nil {
			t.Fatal(err)
		}
		dir := t.TempDir()
		cmd := exec.Command("sh", "-c", `echo a > made; echo b > /dev/null && echo c > "$0/own"`, dir)
		if cmd.Dir = dir; r != nil {
			cmd.Args[3] = r.Temp.Path
		}
		var refused error
		err = r.Start(func() error {
			var c net.Conn
			if c, refused = net.Dial("tcp", server.Addr().String()); refused == nil {
				c.Close()
			}
			return cmd.Run()
		})
		_, unmade := os.Stat(filepath.Join(dir, "made"))
		if err != nil || (unmade != nil) != (host.Dry && CanRestrain()) ||
			(refused != nil) != (host.Dry && host.Grants == 0 && landlockVersion() >= landlockForTCP) {
			t.Errorf("%+v: got %v, %v, %v", host, err, unmade, refused)
		}
		r.Close()
	}
}
